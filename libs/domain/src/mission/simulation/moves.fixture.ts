import { DAY_MS, nextAlarm, standingOf } from '../../index.js';
import { ENGINE, PERSON } from '../../log/journal.fixture.js';
import { anyAddress } from './agents.fixture.js';
import { step } from './runner.fixture.js';

function anySettings(dice) {
  return dice.pick([
    { criteria: ['Fast', 'Small'].slice(dice.below(3)) },
    { qualitySignals: ['Be brief'] },
    { budgetTokens: dice.pick([20_000, 60_000, 500_000]) },
    { budgetUsd: dice.pick([0.05, 0.2, 2]) },
    { limits: { membersAtOnce: 1 + dice.below(3), retries: dice.below(3) } },
    { runSeconds: 200_000 },
  ]);
}

/** What a person who wants the mission to go on would send, if it waits for one. */
function helpfulCommand({ mission }, dice?) {
  const [request] = mission.requests.values();
  if (request?.kind === 'plan' || request?.kind === 'action') {
    const comment = dice?.pick(['No', 'No', undefined]);
    return { type: dice?.percent(20) ? 'reject' : 'approve', request: request.id, comment };
  }
  if (request) return { type: 'answer', request: request.id, text: 'Go on' };
  if (standingOf(mission).waitingFor !== 'budget') return { type: 'resume' };
  const { tokens, microUsd } = mission.spec.budget;
  return { type: 'changeSettings', settings: { budgetTokens: tokens * 2, budgetUsd: microUsd / 5e5 } };
}

function anyCommand(world, dice) {
  const task = dice.pick([undefined, ...world.mission.tasks.keys()]);
  return dice.weighted([
    [12, () => ({ type: 'prompt', to: anyAddress(world, dice), text: 'Hello', interrupt: dice.percent(30) })],
    [14, () => ({ type: 'override', task, verdict: dice.pick(['pass', 'fail']), note: 'I looked' })],
    [8, () => ({ type: 'changeSettings', settings: anySettings(dice) })],
    [6, () => ({ type: 'pause' })],
    [6, () => ({ type: 'changeLead', agent: dice.pick(['lead', 'deputy', 'ann', 'val']) })],
    [6, () => ({ type: 'abort', target: anyAddress(world, dice) })],
    [4, () => ({ type: 'kill', target: anyAddress(world, dice) })],
    [3, () => ({ type: 'spawn', brief: 'Look into it' })],
    [2, () => ({ type: 'signal', name: 'push' })],
    [1, () => ({ type: 'stop' })],
  ]);
}

function tick(world, now) {
  world.clock.now = Math.max(world.clock.now, now);
  world.toMission({ type: 'tick' }, ENGINE);
}

export function randomMove(world, dice) {
  const chores = world.chores();
  const runner = dice.pick(world.runners);
  const idle = chores.length === 0 && !runner;
  const { ended } = world.mission;
  dice.weighted([
    [chores.length > 0 ? 120 : 0, () => dice.pick(chores)(dice)],
    [runner ? 160 : 0, () => step(world, runner, dice)],
    [idle ? 40 : 4, () => world.toMission(helpfulCommand(world, dice), PERSON)],
    [12, () => world.toMission(anyCommand(world, dice), PERSON)],
    [ended ? 3 : 0, () => world.toMission({ type: 'prompt', to: 'leader', text: 'More' }, PERSON)],
    [8, () => dice.pick(world.echoes.slice(-12))?.()],
    [3, () => tick(world, world.clock.now + dice.pick([1000, 1000, 70_000, DAY_MS]))],
    // A runner dies; or it freezes, is replaced, and goes on later as if nothing had happened.
    [runner ? 2 : 0, () => (world.runners = world.runners.filter((other) => other !== runner))],
    [runner ? 3 : 0, () => world.claim(runner.view)],
    [runner && !runner.view.call ? 1 : 0, () => release(world, runner)],
  ]);
}

function release(world, runner) {
  if (runner.view.batch?.some(({ started, result }) => started && !result)) return;
  world.toThread(runner.view.id, { type: 'release', epoch: runner.view.epoch });
  world.runners = world.runners.filter((other) => other !== runner);
}

/** Lets the engine and honest agents do all that they can with no person and no clock. */
export function runUntilQuiet(world) {
  for (let moves = 0; moves < 3000; moves++) {
    const [chore] = world.chores();
    if (chore) chore();
    else if (world.runners.length > 0) step(world, world.runners[0]);
    else return;
  }
  throw new Error('G8: the mission never comes to rest');
}

/** Takes the mission to its end. Wherever it rests, it must say why, and curing that must move it on. */
export function cooperate(world) {
  const { cycle } = world.mission;
  for (let rests = 0; rests < 60; rests++) {
    runUntilQuiet(world);
    const { mission } = world;
    const { status, reason } = standingOf(mission);
    if (mission.ended) return;
    if (!['waiting', 'paused', 'sleeping'].includes(status) || !reason)
      throw new Error(`G7: the mission is ${status}, and nothing is going to happen`);
    if (mission.cycle > cycle) world.toMission({ type: 'stop' }, PERSON);
    else if (status === 'sleeping' && mission.sleep.until !== null) tick(world, nextAlarm(mission));
    else world.toMission(helpfulCommand(world), PERSON);
  }
  throw new Error(`G7: no help ends the wait: ${standingOf(world.mission).reason}`);
}
