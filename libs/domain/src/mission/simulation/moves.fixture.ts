import { DAY_MS, nextAlarm, standingOf } from '../../index.js';
import { ENGINE, PERSON } from '../../log/journal.fixture.js';
import { anyCommand, helpfulCommand } from './person.fixture.js';
import { step } from './runner.fixture.js';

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
