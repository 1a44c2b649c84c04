import { BUILT_IN_PROTOCOLS, stageToPlan } from '../../index.js';

const task = (id) => ({ id, title: id, brief: 'Do it', criteria: ['One'], checks: ['check'] });
const submitPlan = (tasks, more = {}, cases?) => ({
  type: 'submitPlan',
  rates: {},
  cases,
  plan: { criteria: ['Good'], tasks, ...more },
});

export const SIMULATED = {
  population: { segments: [{ name: 'All' }] },
  environment: {
    state: { count: 0 },
    events: [1, 60, 3600].map((afterSeconds) => ({ name: 'Tick', afterSeconds })),
  },
};

export function planUnderProtocol(dice) {
  const { name, stages } = dice.pick(BUILT_IN_PROTOCOLS.filter((protocol) => protocol.stages.length > 0));
  const [{ tasks, least }] = stages;
  const cases =
    tasks === 'cases' ? Array(dice.pick([2, 11])).fill({ label: 'row', text: 'Text' }) : undefined;
  return submitPlan(
    ['a', 'b'].slice(0, tasks === 'one' ? 0 : least).map(task),
    { protocol: { name } },
    cases,
  );
}

/** What a Leader must do when its protocol cannot go on by itself. */
export function moveForProtocol(mission) {
  const stage = stageToPlan(mission);
  if (!stage || mission.tally.rounds >= mission.spec.team.limits.maxRounds)
    return { type: 'giveUp', reason: 'No way on' };
  const kept = [...mission.tasks.values()].filter(
    (one) => one.stage === stage.id && one.state !== 'cancelled',
  );
  const missing = Array.from({ length: Math.max(1, stage.least - kept.length) }, (_, index) =>
    task(`t${mission.version}-${index}`),
  );
  return submitPlan(missing);
}

export function simulationCall(dice) {
  return dice.pick([
    { type: 'askPopulation', questions: [{ text: 'Why?' }], sample: 3 },
    { type: 'act', action: 'Count', changes: [{ op: 'add', path: '/count', value: 1 }] },
  ]);
}
