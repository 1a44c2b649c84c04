import { refusalOf } from '../../log/journal.fixture.js';
import { protocolSchema } from '../../protocols/index.js';
import { Scenario, task } from '../scenario.fixture.js';
import { builtInTeam } from '../../team/built-in-teams.js';
import { checksOfTask } from './required-checks.js';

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
    [
      'rewriting a candidate',
      (mission) => mission.plan([task('a', { brief: 'Other' })]),
      /stage that is over/,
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

  it.each([
    ['build', { alternative: 'way' }, /no later stage picks one/],
    ['review', { scope: ['notes.md'] }, /changes no file/],
  ])('in %s, do not include %j', (name, fields, refusal) => {
    expect(refusalOf(() => under(name, [task('a', fields), task('b', fields)]))).toMatch(refusal);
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

it('makes a thousand tasks from a plan of one, and stops them in a few events', () => {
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
  expect(mission.person({ type: 'stop' }).length).toBeLessThan(50);
  expect(new Set(Object.values(mission.taskStates))).toEqual(new Set(['cancelled']));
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

function judge(mission, id, candidate) {
  const pick = 'AB'[mission.task(id).compares.indexOf(candidate)];
  mission.agent(mission.worker(id), { type: 'submitWork', summary: 'Best', snapshot: 'any', pick });
  mission.judge(id, 'pass');
}

describe('a judge', () => {
  const compared = () => {
    const mission = under('compare', sides);
    for (const id of ['a', 'b']) mission.complete(id);
    return mission;
  };

  it('cannot hand its task to a maker, and is not sent back once its pick is merged', () => {
    const mission = compared();
    const handOver = { type: 'handOver', agent: 'ann', note: 'Yours', snapshot: 'any' };
    expect(refusalOf(() => mission.agent(mission.worker('judge'), handOver))).toMatch(/no hand in the work/);
    judge(mission, 'judge', 'a');
    expect(
      refusalOf(() => mission.person({ type: 'override', task: 'judge', verdict: 'fail', note: 'No' })),
    ).toMatch(/has picked/);
  });

  it('is a new member in a follow-up, in which the earlier winner is a candidate like any other', () => {
    const mission = compared();
    judge(mission, 'judge', 'a');
    mission.finish();
    mission.judge(undefined, 'pass');
    mission.person({ type: 'prompt', to: 'leader', text: 'Again' });
    mission.plan(sides, { protocol: { name: 'compare' } });
    for (const id of ['a', 'b']) mission.complete(id);
    expect(mission.task('judge.2')).toMatchObject({ worker: 'judge-agent.2', dependsOn: [] });
    judge(mission, 'judge.2', 'b');
    expect(mission.taskStates).toMatchObject({ a: 'cancelled', b: 'done' });
  });
});

describe("the engine's tasks on a team of specialists", () => {
  const team = { ...builtInTeam('default'), planApproval: 'auto' };
  const madeBy = (name, worker, ids = ['a']) => {
    const mission = under(
      name,
      ids.map((id) => task(id, { worker })),
      { team },
    );
    for (const id of ids) {
      mission.agent(mission.worker(id), {
        type: 'submitWork',
        summary: 'Why\nWhat could break\nHow to check',
        snapshot: id,
      });
      mission.person({ type: 'override', task: id, verdict: 'pass', note: 'Good' });
    }
    return mission;
  };

  it.each([
    ['developer', 'tester'],
    ['writer', 'writer'],
    ['worker', 'worker'],
  ])("after a %s's work, go to the %s", (maker, worker) => {
    expect(madeBy('build', maker).task('test').worker).toBe(worker);
  });

  it('need not cite, though a researcher does them', () => {
    const mission = madeBy('review', 'researcher', ['a', 'b']);
    expect(checksOfTask(mission.state, mission.task('findings'))).toEqual(['@citations --if-cited']);
  });
});

describe('a batch', () => {
  const cases = [1, 2].map((row) => ({ label: `row ${row}`, text: 'Text' }));
  const send = (mission, check) =>
    mission.leader({
      type: 'submitPlan',
      rates: {},
      cases,
      plan: { protocol: { name: 'batch' }, criteria: ['All'], tasks: [task('each', { checks: [check] })] },
    });

  it('is refused with a placeholder that nothing fills, and replaced by a corrected one', () => {
    const mission = new Scenario();
    expect(refusalOf(() => send(mission, 'test -s {{row}}'))).toMatch(/only \{\{id\}\}/);
    send(mission, 'wrong');
    expect(refusalOf(() => send(mission, 'wrong'))).toMatch(/begun already/);
    send(mission, 'right');
    expect(mission.taskStates).toEqual({
      'case-1': 'cancelled',
      'case-2': 'cancelled',
      'case-1.2': 'producing',
      'case-2.2': 'producing',
    });
    expect(mission.state.exposed).toBe(true);
  });

  it('goes to the member who took the place of its Worker while it waited for approval', () => {
    const mission = new Scenario({ approvePlans: false });
    send(mission, 'check');
    mission.person({
      type: 'addMember',
      replaces: 'ann',
      member: { ...mission.state.spec.team.members[1], id: 'eve' },
    });
    mission.person({ type: 'approve' });
    expect(mission.task('case-1').worker).toBe('eve');
  });
});
