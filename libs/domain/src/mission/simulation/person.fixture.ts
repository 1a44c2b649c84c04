import { standingOf } from '../../index.js';
import { anyAddress } from './agents.fixture.js';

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
export function helpfulCommand({ mission }, dice?) {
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

export function anyCommand(world, dice) {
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
