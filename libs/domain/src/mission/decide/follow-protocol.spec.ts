import { refusalOf } from '../../log/journal.fixture.js';
import { protocolSchema } from '../../protocols/index.js';
import { Scenario, task } from '../scenario.fixture.js';

function under(name, tasks, request = {}) {
  const mission = new Scenario(request);
  mission.plan(tasks, { protocol: { name } });
  mission.endTurn(mission.state.leader);
  return mission;
}
const sides = [task('a'), task('b')];

describe("a Leader's ways around its protocol", () => {
  it.each([
    [
      'another protocol',
      (mission) => mission.plan([task('c')], { protocol: { name: 'plan' } }),
      /cannot be left/,
    ],
    ['a task outside the stages', (mission) => mission.plan([task('c')]), /in no stage of "compare"/],
    ['changing the judge', (mission) => mission.plan([task('judge', { worker: 'ann' })]), /the engine's own/],
    ['dropping the judge', (mission) => mission.decide('judge', 'drop'), /cannot go on without/],
    [
      'choosing by itself',
      (mission) => mission.leader({ type: 'chooseApproach', task: 'a', note: 'Mine' }),
      /judge picks/,
    ],
    ['finishing', (mission) => mission.finish(), /not done: judge/],
  ])('are refused: %s', (_, move, refusal) => {
    const mission = under('compare', sides);
    for (const id of ['a', 'b']) mission.complete(id);
    expect(refusalOf(() => move(mission))).toMatch(refusal);
  });

  it('do not let one side of a debate build on the other', () => {
    expect(refusalOf(() => under('debate', [task('a'), task('b', { dependsOn: ['a'] })]))).toMatch(
      /must not see/,
    );
  });

  it('do not make a debate of one side, which waits for another', () => {
    const mission = under('debate', sides);
    mission.complete('a');
    mission.decide('b', 'drop');
    expect(refusalOf(() => mission.finish())).toMatch(/too few results/);
    mission.plan([task('c')]);
    mission.complete('c');
    expect(mission.taskStates).toMatchObject({ 'a.reply-1': 'producing', 'c.reply-1': 'producing' });
  });

  it("do not renew Persist's attempts by starting under another id", () => {
    const checked = (id) => task(id, { checks: ['test'] });
    expect(refusalOf(() => under('persist', [task('a')]))).toMatch(/needs a check/);
    const mission = under('persist', [checked('a')]);
    const fail = (id, times) => {
      for (let count = 0; count < times; count++)
        mission.engine({
          type: 'recordChecks',
          review: mission.submit(id)[0].review,
          results: [{ name: 'test', passed: false, output: '' }],
        });
    };
    fail('a', 9);
    mission.decide('a', 'drop');
    mission.plan([checked('b')]);
    fail('b', 1);
    expect(mission.state.stopping).toMatchObject({ outcome: 'failed' });
  });
});

it('takes a whole plan that is sent again as no change', () => {
  const mission = under('review', sides);
  expect(refusalOf(() => mission.plan(sides, { protocol: { name: 'Review' } }))).toMatch(/changes nothing/);
});

it("asks approval for a protocol's stages, however few tasks the Leader wrote, and counts them in the estimate", () => {
  const estimateOf = (name, tasks) =>
    under(name, tasks, { team: { planApproval: 'always' }, approvePlans: false }).requests[0].plan.estimate
      .tokens;
  expect(under('pipeline', [], { approvePlans: false }).requests).toMatchObject([{ kind: 'plan' }]);
  expect(estimateOf('debate', sides)).toBeGreaterThan(3 * estimateOf('plan', sides));
});

it('shows candidates in an order that differs between missions', () => {
  const firsts = Array.from({ length: 12 }, (_, index) => {
    const mission = new Scenario({}, `m-${index}`);
    mission.plan(sides, { protocol: { name: 'compare' } });
    for (const id of ['a', 'b']) mission.complete(id);
    return mission.task('judge').compares[0];
  });
  expect(new Set(firsts)).toEqual(new Set(['a', 'b']));
});

it('makes a thousand tasks from a plan of one', () => {
  const mission = new Scenario({ limits: { maxCases: 1000 } });
  const cases = Array.from({ length: 1000 }, (_, index) => ({
    label: `row ${index}`,
    text: '{{id}}; rm -r',
  }));
  const plan = {
    protocol: { name: 'batch' },
    criteria: ['All'],
    tasks: [task('each', { checks: ['test -s {{ id }}'] })],
  };
  mission.leader({ type: 'submitPlan', rates: {}, plan, cases });
  expect(Object.values(mission.taskStates).filter((state) => state === 'producing')).toHaveLength(8);
  expect(mission.task('case-1000')).toMatchObject({ checks: ['test -s case-1000'], case: '{{id}}; rm -r' });
});

it.each([
  [[{ tasks: 'cases' }], /followed by a stage with "tasks: merge"/],
  [[{ tasks: 'replies' }], /must follow a stage of planned tasks/],
  [[{ tasks: 'angles' }], /go together/],
  [[{ ifFindings: true }], /needs a stage before it/],
  [[{ id: 'same' }, { id: 'same' }], /used twice/],
  [[{ isolate: true }], /isolate/],
])('refuses a protocol with the stages %j', (changes, fault) => {
  const stages = changes.map((change, index) => ({
    id: `s${index}`,
    title: 'T',
    brief: 'B',
    criteria: ['C'],
    ...change,
  }));
  const { error } = protocolSchema.safeParse({ name: 'own', suits: 'All', prompt: 'Go', stages });
  expect(error.issues.map(({ message }) => message).join()).toMatch(fault);
});
