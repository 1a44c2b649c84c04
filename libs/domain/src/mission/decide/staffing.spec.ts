import { resolveMember } from '../../index.js';
import { refusalOf } from '../../log/journal.fixture.js';
import { running, Scenario, task } from '../scenario.fixture.js';

const member = (id, role, more = {}) => ({ id, role, ...more });
const join = (mission, id, fields = {}, role = 'worker') =>
  mission.person({ type: 'addMember', member: resolveMember({ id, role }, 'test/other'), ...fields });
const agentOn = (mission, id) => mission.seat(mission.worker(id)).agent;

describe('a change to the team of a running mission', () => {
  it('applies from the next task, and lets the old member finish its own', () => {
    const mission = running([task('a'), task('b', { dependsOn: ['a'] })]);
    join(mission, 'cy', { replaces: 'ann' });
    join(mission, 'viv', { replaces: 'vic' });
    mission.submit('a');
    expect([agentOn(mission, 'a'), mission.review('a').verifiers]).toEqual(['ann', ['vic']]);
    mission.judge('a', 'pass');
    mission.submit('b');
    expect([agentOn(mission, 'b'), mission.review('b').verifiers]).toEqual(['cy', ['viv']]);
    expect(mission.state.spec.team.members.map(({ id }) => id)).toEqual(['lead', 'cy', 'bob', 'viv', 'val']);
  });

  it('reaches a plan that waits for approval', () => {
    const mission = running([task('a'), task('b')], { approvePlans: false });
    join(mission, 'cy', { replaces: 'ann' });
    mission.person({ type: 'approve' });
    expect(agentOn(mission, 'a')).toBe('cy');
  });

  it('never turns a producer into a Verifier, and never doubles an address', () => {
    const mission = running();
    join(mission, 'cy', { replaces: 'ann' });
    expect(refusalOf(() => join(mission, 'ann', {}, 'verifier'))).toContain('can only return as one');
    expect(refusalOf(() => join(mission, 'ann', { replaces: 'vic' }))).toContain('can only return as one');
    expect(refusalOf(() => join(mission, 'a'))).toContain('already has');
    expect(refusalOf(() => join(mission, 'bob'))).toContain('already has');
    expect(refusalOf(() => join(mission, 'dee', { replaces: 'lead' }))).toContain('cannot be swapped');
  });
});

describe("a team's links", () => {
  const members = [
    member('lead', 'leader'),
    member('ann', 'worker', { reportsTo: 'vic', trusts: 'cy' }),
    member('bob', 'worker', { reportsTo: 'lead', trusts: 'vic' }),
    member('cy', 'worker'),
    member('vic', 'verifier', { reportsTo: 'bob' }),
  ];

  it('take blocked work, with its files, to the nearest Worker above, and then to the Leader', () => {
    const mission = running([task('a')], { team: { members } });
    const block = () =>
      mission.agent(mission.worker('a'), { type: 'reportBlocked', reason: 'Stuck', snapshot: 'so-far' });
    block();
    expect(mission.seat(mission.worker('a'))).toMatchObject({ agent: 'bob', snapshot: 'so-far' });
    block();
    expect(mission.taskStates).toEqual({ a: 'blocked' });
  });

  it('put a question to the most trusted member, but never to a Verifier', () => {
    const mission = running([task('a'), task('b', { worker: 'bob' })], { team: { members } });
    const asked = (id) => mission.seat(mission.spawn(mission.worker(id), { consult: true })).agent;
    expect([asked('a'), asked('b')]).toEqual(['cy', 'ann']);
  });

  it('never let a lead whose role is Verifier judge a task', () => {
    const mission = new Scenario({ team: { lead: 'val' } });
    expect(refusalOf(() => mission.plan([task('a', { verifiers: ['val'] })]))).toContain(
      'the verifiers are: vic',
    );
  });
});

describe('with the team runtime off', () => {
  const team = { runtime: false };

  it("there is no plan, and the lead's own files are an unverified result", () => {
    const mission = new Scenario({ team });
    expect(refusalOf(() => mission.plan([task('a')]))).toContain('You work alone');
    mission.finish({ snapshot: 'mine' });
    expect(mission.state).toMatchObject({ snapshot: 'mine', result: { verification: 'unverified' } });
  });

  it.each([{ checks: ['test'] }, { protect: ['test/'] }])('%j still holds the result back', (request) => {
    const mission = new Scenario({ team, ...request });
    mission.finish({ snapshot: 'mine' });
    expect([mission.state.result, mission.review().snapshot]).toEqual([undefined, 'mine']);
  });

  it("a person can override the verdict on the lead's own files", () => {
    const mission = new Scenario({ team, criteria: ['Good'] });
    mission.finish({ snapshot: 'mine' });
    mission.judge(undefined, 'fail');
    mission.person({ type: 'override', verdict: 'pass', note: 'I looked' });
    expect(mission.state.result).toMatchObject({ snapshot: 'mine', verification: 'overridden' });
  });
});

it("a team's Leader cannot deliver files of its own", () => {
  const mission = new Scenario();
  mission.finish({ snapshot: 'mine' });
  expect(mission.state.result.snapshot).toBe('empty');
});

it("under Strict safety, the Leader's checks need a person where there is no sandbox", () => {
  const mission = running([task('a', { checks: ['make'] })], { team: { safety: 'strict' } });
  mission.agent(mission.worker('a'), {
    type: 'submitWork',
    summary: 'Done',
    snapshot: 'a',
    unsandboxed: true,
  });
  expect(mission.requests).toMatchObject([{ kind: 'action', risk: 'high' }]);
});
