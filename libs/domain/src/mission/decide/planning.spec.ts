import { refusalOf, typesOf } from '../../log/journal.fixture.js';
import { delivering, running, Scenario, task } from '../scenario.fixture.js';

const DENY_RM = [{ effect: 'deny', tool: 'run_command', pattern: 'rm *' }];

describe('validating a plan', () => {
  it.each([
    ['no task', [], {}, 'needs at least one task'],
    ['a cycle', [task('a', { dependsOn: ['b'] }), task('b', { dependsOn: ['a'] })], {}, 'a → b → a'],
    ['a task that waits for itself', [task('a', { dependsOn: ['a'] })], {}, 'a → a'],
    ['an unknown dependency', [task('a', { dependsOn: ['x'] })], {}, '"x", which is not a task'],
    ['an id used twice', [task('a'), task('a')], {}, '"a" is used twice'],
    ["a member's id for a task", [task('ann')], {}, '"ann" is used twice'],
    ['a Verifier as Worker', [task('a', { worker: 'vic' })], {}, 'the workers are: ann, bob'],
    ['a Worker as Verifier', [task('a', { verifiers: ['ann'] })], {}, 'the verifiers are: vic, val'],
    ['no criteria', [task('a')], { criteria: [] }, 'no criteria yet'],
    ['too many tasks', ['a', 'b', 'c'].map((id) => task(id)), {}, 'its limit is 2'],
    ['a forbidden check', [task('a', { checks: ['rm -r x'] })], {}, 'permissions forbid'],
    [
      'a forbidden check by way of a specialist',
      [task('a', { worker: 'sam', checks: ['rm -r x'] })],
      { specialists: [{ id: 'sam', role: 'worker' }] },
      'permissions forbid',
    ],
  ])('refuses %s', (_, tasks, fields, fault) => {
    const mission = new Scenario({ limits: { maxCases: 2 }, rules: { ann: DENY_RM } });
    expect(refusalOf(() => mission.plan(tasks, fields))).toContain(fault);
  });

  it('names every fault at once', () => {
    const refusal = refusalOf(() => new Scenario().plan([task('a', { dependsOn: ['x'], worker: 'y' })]));
    expect(refusal).toMatch(/"x"[\s\S]*"y"/);
  });

  it('leaves alone what a later plan repeats, and refuses one that changes nothing', () => {
    const mission = running();
    expect(refusalOf(() => mission.plan([task('a')]))).toContain('changes nothing');
    expect(mission.plan([task('a'), task('b')])[0].plan.tasks.map(({ id }) => id)).toEqual(['b']);
  });

  it('bounds the rounds', () => {
    const mission = running([task('a')], { limits: { maxRounds: 1 } });
    expect(refusalOf(() => mission.plan([task('b')]))).toMatch(/^limit/);
  });

  it("keeps the user's criteria, first", () => {
    const mission = running([task('a')], { criteria: ['Fast'] });
    mission.plan([], { criteria: ['Other'] });
    expect(mission.state.criteria.map(({ text }) => text)).toEqual(['Fast', 'Other']);
  });
});

describe('approving a plan', () => {
  const specialists = [{ id: 'sam', role: 'worker' }];

  it.each([
    ['auto', [task('a')], {}, 'running'],
    ['auto', [task('a'), task('b')], {}, 'waiting'],
    ['auto', [task('a')], { specialists }, 'waiting'],
    ['always', [task('a')], {}, 'waiting'],
    ['never', [task('a'), task('b')], {}, 'running'],
  ])('follows the setting %s (case %#)', (planApproval, tasks, fields, status) => {
    const mission = new Scenario({ approvePlans: false, team: { planApproval } });
    mission.plan(tasks, fields);
    expect(mission.standing.status).toBe(status);
  });

  it("adds a specialist only once approved, with the default Worker's rules", () => {
    const mission = new Scenario({ approvePlans: false, rules: { ann: DENY_RM } });
    const sam = () => mission.state.spec.team.members.find(({ id }) => id === 'sam');
    mission.plan([task('a', { worker: 'sam' })], { specialists });
    expect(sam()).toBeUndefined();
    mission.person({ type: 'approve' });
    expect(sam().permissions).toEqual(DENY_RM);
  });

  it('sends a plan back with a comment, and cancels without one', () => {
    const mission = new Scenario({ approvePlans: false });
    mission.plan([task('a'), task('b')]);
    expect(typesOf(mission.person({ type: 'reject', comment: 'Fewer' }))).toEqual(['requestClosed']);
    mission.plan([task('a'), task('c')]);
    expect(typesOf(mission.person({ type: 'reject' }))).toContain('stopRequested');
  });

  it('asks before a failed criterion is struck out, even after another deliverable', () => {
    const mission = delivering({ approvePlans: false });
    mission.judge(undefined, 'fail');
    mission.finish();
    mission.plan([], { criteria: ['Something easier'] });
    expect(mission.requests).toMatchObject([{ kind: 'plan' }]);
  });

  it('withdraws the deliverable while a person reads a new plan', () => {
    const mission = delivering({ approvePlans: false });
    mission.plan([task('b'), task('c')]);
    expect(refusalOf(() => mission.judge(undefined, 'pass'))).toMatch(/^forbidden/);
    expect(mission.standing.status).toBe('waiting');
  });
});

describe('scheduling', () => {
  it('starts a task on the result of its own dependency, whatever else still runs', () => {
    const mission = running([task('a'), task('b'), task('c', { dependsOn: ['a'] })]);
    mission.submit('a');
    expect(mission.task('c').state).toBe('pending');
    mission.judge('a', 'pass');
    expect(mission.taskStates).toEqual({ a: 'done', b: 'producing', c: 'producing' });
    expect(mission.task('c').base).toBe('a-1');
  });

  it('counts tasks under review against the members at once', () => {
    const mission = running([task('a'), task('b')], { limits: { membersAtOnce: 1 } });
    mission.submit('a');
    expect(mission.task('b').state).toBe('pending');
    mission.judge('a', 'pass');
    expect(mission.task('b').state).toBe('producing');
  });

  it('merges parallel work, and makes a conflict a task that cannot be dropped', () => {
    const mission = running([task('a'), task('b')]);
    mission.complete('a');
    const { job, sources } = mission.complete('b').at(-1);
    expect(sources).toEqual(['a-1', 'b-1']);
    expect(refusalOf(() => mission.finish())).toContain('still being merged');
    mission.engine({ type: 'recordMerge', job, merge: { snapshot: 'both', conflicts: ['x.txt'] } });
    expect(refusalOf(() => mission.decide('conflict-1', 'drop'))).toMatch(/^conflict/);
    const { review } = mission.submit('conflict-1')[0];
    mission.engine({ type: 'recordChecks', review, results: [] });
    expect(mission.judge('conflict-1', 'pass').at(-1)).toMatchObject({
      type: 'checkpointReached',
      snapshot: 'conflict-1-1',
    });
  });

  it('blocks what depends on a dropped task, and asks nobody about it once that is back', () => {
    const mission = running([task('a'), task('b', { dependsOn: ['a'] })]);
    mission.decide('a', 'drop');
    expect(mission.taskStates).toEqual({ a: 'cancelled', b: 'blocked' });
    mission.decide('b', 'escalate');
    mission.plan([task('a')]);
    expect(mission.taskStates).toEqual({ a: 'producing', b: 'pending' });
    expect(mission.requests).toEqual([]);
  });

  it('gives a changed task the new result of a dependency that was changed with it', () => {
    const mission = running([task('a'), task('b', { dependsOn: ['a'] })]);
    mission.complete('a');
    mission.plan([task('a', { brief: 'New' }), task('b', { brief: 'New', dependsOn: ['a'] })]);
    mission.complete('a');
    expect(mission.seat(mission.worker('b')).snapshot).toBe('a-2');
  });

  it('keeps the verified work of a task that is changed twice before it starts again', () => {
    const mission = running([task('a'), task('b')], { limits: { membersAtOnce: 1 } });
    mission.complete('a');
    for (const brief of ['Second', 'Third']) mission.plan([task('a', { brief })]);
    mission.complete('b');
    expect(mission.task('a').base).toBe('a-1');
  });
});
