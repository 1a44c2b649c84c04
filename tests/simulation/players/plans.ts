import { BUILT_IN_PROTOCOLS, stageToPlan } from '#domain';
import { CHECK } from '../ports/workspaces.ts';

export const TASKS = ['a', 'b', 'c', 'd'];

const task = (id) => ({ id, title: id, brief: 'Do it', criteria: ['One'], checks: [CHECK] });
const submit = (tasks, more = {}) => ['submit_plan', { criteria: ['Good'], tasks, ...more }];

/** A careless one may have cycles, unknown tasks, and Workers who verify. */
export function anyPlan(dice, careless = false) {
  const ids = TASKS.filter((id) => id === 'a' || dice.percent(45));
  const tasks = ids.map((id, index) => ({
    ...task(id),
    brief: `Version ${dice.below(3)}`,
    criteria: ['One', 'Two'].slice(dice.below(2)),
    dependsOn: (careless ? TASKS : ids.slice(0, index)).filter(() => dice.percent(35)),
    checks: dice.percent(35) ? [CHECK] : [],
    worker: dice.pick(['ann', 'bob', ...(careless ? ['vic'] : [])]),
    verifiers: dice.pick([['vic'], ['vic'], ['val'], ['vic', 'val'], ...(careless ? [['ann']] : [])]),
  }));
  return submit(tasks, { criteria: [dice.pick(['Good', 'Better'])] });
}

/** Two tasks side by side, and one that builds on both. */
export const PLAIN_PLAN = submit([
  task('a'),
  { ...task('b'), worker: 'bob' },
  { ...task('c'), dependsOn: ['a', 'b'] },
]);

export function planUnderProtocol(dice) {
  const { name, stages } = dice.pick(BUILT_IN_PROTOCOLS.filter((protocol) => protocol.stages.length > 0));
  const [{ tasks, least }] = stages;
  const cases = tasks === 'cases' ? { files: 'cases' } : undefined;
  return submit(['a', 'b'].slice(0, tasks === 'one' ? 0 : least).map(task), { protocol: { name }, cases });
}

/** What a Leader must do when its protocol cannot go on by itself. */
export function moveForProtocol(mission) {
  const stage = stageToPlan(mission);
  if (!stage || mission.tally.rounds >= mission.spec.team.limits.maxRounds)
    return ['fail_mission', { reason: 'No way on' }];
  const kept = [...mission.tasks.values()].filter(
    (one) => one.stage === stage.id && one.state !== 'cancelled',
  );
  const length = Math.max(1, stage.least - kept.length);
  return submit(Array.from({ length }, (_, index) => task(`t${mission.version}-${index}`)));
}
