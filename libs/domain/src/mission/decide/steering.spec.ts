import { ruleChainOf } from '../../index.js';
import { refusalOf, typesOf } from '../../log/journal.fixture.js';
import { delivering, running, Scenario, task } from '../scenario.fixture.js';

const say = (to, fields = {}) => ({ type: 'prompt', to, text: 'Hello', ...fields });
const pair = (team = {}, limits = {}) => running([task('a'), task('b', { worker: 'bob' })], { team, limits });
const ask = (call) => ({
  type: 'requestApproval',
  call,
  tool: 'deploy',
  arguments: '{}',
  risk: 'critical',
  snapshot: 's',
});
const YIELDED = { kind: 'yielded', text: 'Well' };

describe('messages', () => {
  it.each([
    [{}, 'b', /^accepted/],
    [{}, 'all', /^accepted/],
    [{}, 'a', /your own/],
    [{}, 'nobody', /^notFound/],
    [{ teamCommunication: false }, 'b', /only to the leader/],
    [{ teamCommunication: false }, 'all', /only to the leader/],
    [{ teamCommunication: false }, 'leader', /^accepted/],
    [{ membersStartConversations: false }, 'b', /only reply/],
    [{ safety: 'strict' }, 'all', /forbids broadcasts/],
  ])('in a team with %j, from a Worker to %s: %s', (team, to, result) => {
    const mission = pair(team);
    expect(refusalOf(() => mission.agent(mission.worker('a'), say(to)))).toMatch(result);
  });

  it('are bounded for agents, and not for people', () => {
    const mission = pair({}, { maxMessages: 1 });
    mission.leader(say('a'));
    expect(refusalOf(() => mission.leader(say('b')))).toMatch(/^limit/);
    expect(typesOf(mission.person(say('b')))).toEqual(['messageSent']);
  });

  it('must be read before a hand-in', () => {
    const mission = running();
    const seen = mission.state.version;
    mission.person(say('a'));
    const submit = { type: 'submitWork', summary: 'Done', snapshot: 's', seen };
    expect(refusalOf(() => mission.agent(mission.worker('a'), submit))).toMatch(/^unread/);
  });

  it('interrupt, unless a producer writes to its Verifier', () => {
    const mission = running();
    mission.submit('a');
    const urgent = say('a', { interrupt: true });
    expect(typesOf(mission.agent(mission.worker('a'), urgent))).toEqual(['messageSent']);
    expect(typesOf(mission.person(urgent))).toEqual(['turnAbortRequested', 'messageSent']);
  });

  it('come back to the sender when the thread ends first', () => {
    const mission = running();
    mission.leader(say('a'));
    mission.person({ type: 'kill', target: 'a' });
    expect(typesOf(mission.closeKilled())).toContain('messageBounced');
    expect(mission.seat(mission.state.leader).notices.at(-1).kind).toBe('bounced');
  });
});

describe('spawning', () => {
  it('is bounded in depth and in number', () => {
    const mission = running([task('a')], { limits: { spawnDepth: 2, maxSpawns: 3 } });
    const child = mission.spawn(mission.worker('a'));
    expect(refusalOf(() => mission.spawn(mission.spawn(child)))).toContain('only 2 deep');
    mission.spawn(child);
    expect(refusalOf(() => mission.spawn(child))).toContain('all 3 of its helpers');
  });

  it('passes down the rules of every agent above', () => {
    const ban = [{ effect: 'deny', tool: 'edit' }];
    const mission = running([task('a')], { rules: { ann: ban } });
    const grandchild = mission.spawn(mission.spawn(mission.worker('a'), { agent: 'bob' }), { agent: 'bob' });
    expect(ruleChainOf(mission.state, mission.seat(grandchild))).toEqual([[], [], ban]);
  });

  it('lets an agent end only what it spawned, with all below that', () => {
    const mission = pair();
    const child = mission.spawn(mission.worker('a'));
    const grandchild = mission.spawn(child);
    const kill = { type: 'kill', target: child };
    expect(refusalOf(() => mission.agent(mission.worker('b'), kill))).toMatch(/^forbidden/);
    mission.agent(mission.worker('a'), kill);
    expect(mission.seat(grandchild).status).toBe('killed');
  });
});

describe('approvals', () => {
  it("are a person's, name one call, and are used once", () => {
    const mission = pair();
    mission.agent(mission.worker('a'), ask('1.1'));
    mission.agent(mission.worker('b'), ask('2.1'));
    const approve = { type: 'approve', request: 'request-2' };
    expect(refusalOf(() => mission.leader(approve))).toMatch(/^forbidden/);
    expect(refusalOf(() => mission.engine(approve))).toMatch(/^forbidden/);
    expect(refusalOf(() => mission.person({ type: 'approve' }))).toContain('Several are open');
    expect(typesOf(mission.person(say('leader', { text: 'I approve' })))).toEqual(['messageSent']);
    mission.person(approve);
    expect(mission.seat(mission.worker('b')).notices.at(-1)).toMatchObject({ call: '2.1', approved: true });
    expect(mission.requests).toMatchObject([{ call: '1.1' }]);
    expect(refusalOf(() => mission.person(approve))).toMatch(/^conflict/);
  });

  it.each(['abort', 'kill'])('are withdrawn by %s', (type) => {
    const mission = running();
    mission.agent(mission.worker('a'), ask('1.1'));
    mission.endTurn(mission.worker('a'), { kind: 'approval' });
    mission.person({ type, target: 'a' });
    expect(mission.requests).toEqual([]);
  });

  it("are withdrawn when a checkpoint changes the Leader's files", () => {
    const mission = running();
    mission.leader(ask('1.1'));
    mission.endTurn(mission.state.leader, { kind: 'approval' });
    expect(mission.requests).toHaveLength(1);
    mission.complete('a');
    expect(mission.requests).toEqual([]);
  });

  it('leave no thread waiting for a ruling once its part is over', () => {
    const mission = delivering();
    const { leader } = mission.state;
    mission.leader(ask('1.1'));
    mission.agent(mission.verifier(), say('leader'));
    mission.judge(undefined, 'pass');
    mission.closeKilled();
    expect(mission.seat(leader).status).toBe('closed');
  });
});

describe('an agent that does not go on', () => {
  it('is reminded three times, and then loses the move', () => {
    const mission = running();
    const rest = () => typesOf(mission.endTurn(mission.worker('a'), YIELDED));
    for (let count = 0; count < 3; count++) expect(rest()).toContain('threadReminded');
    expect(rest()).toContain('taskStuck');
  });

  it('goes to the Leader after one loop, and to a person after two', () => {
    const mission = running();
    const loop = () =>
      mission.endTurn(mission.worker('a'), { kind: 'fault', cause: 'loop', reason: 'Again.' });
    loop();
    expect(mission.requests).toEqual([]);
    mission.decide('a', 'retry');
    loop();
    expect(mission.requests).toMatchObject([{ kind: 'escalation', task: 'a' }]);
    expect(refusalOf(() => mission.decide('a', 'retry'))).toContain('waiting for a person');
  });

  it('cannot hand in, from a frozen runner, after its thread has had a later turn', () => {
    const mission = running();
    const seen = mission.state.version;
    mission.person(say('a', { interrupt: true }));
    mission.endTurn(mission.worker('a'), YIELDED);
    const stale = { type: 'submitWork', summary: 'Old', snapshot: 's', seen };
    expect(refusalOf(() => mission.agent(mission.worker('a'), stale))).toMatch(/^fenced/);
  });
});

describe('pausing and stopping', () => {
  it('starts nothing while paused, and lets the default Worker take the lead and still plan', () => {
    const mission = running([task('a'), task('b', { dependsOn: ['a'] })]);
    const handOver = (agent) => mission.person({ type: 'changeLead', agent });
    expect(refusalOf(() => handOver('ann'))).toContain('Pause the mission');
    mission.submit('a');
    mission.person({ type: 'pause' });
    mission.judge('a', 'pass');
    expect(mission.task('b').state).toBe('pending');
    expect(refusalOf(() => handOver('vic'))).toContain('judging its own');
    handOver('ann');
    mission.person({ type: 'resume' });
    mission.plan([task('c')]);
    expect(mission.taskStates).toEqual({ a: 'done', b: 'producing', c: 'producing' });
  });

  it('resumes a thread that was retired during the pause, so that it can close', () => {
    const mission = running();
    mission.submit('a');
    mission.person({ type: 'pause' });
    mission.judge('a', 'pass');
    mission.person({ type: 'resume' });
    expect(mission.seat(mission.verifier('a')).notices.at(-1).kind).toBe('resume');
  });

  it('ends once every thread is closed, and for good', () => {
    const mission = running();
    const child = mission.spawn(mission.worker('a'));
    mission.person({ type: 'stop' });
    expect(mission.state.ended).toBeUndefined();
    expect(refusalOf(() => mission.spawn(child))).toContain('is stopping');
    mission.closeKilled();
    expect(mission.standing).toEqual({ status: 'stopped', reason: 'Stopped by admin.' });
    expect(mission.person({ type: 'stop' })).toEqual([]);
    expect(refusalOf(() => mission.person(say('leader')))).toContain('has ended as stopped');
  });

  it('gives a follow-up to a new Leader, on the delivered files', () => {
    const mission = delivering();
    mission.judge(undefined, 'pass');
    const events = mission.person(say('leader'));
    expect(events).toMatchObject([
      { type: 'missionReopened' },
      { admission: { snapshot: 'a-1' } },
      { type: 'messageSent' },
    ]);
  });
});

describe('settings', () => {
  it('refuses an end date that has passed, rather than stop the mission', () => {
    const settings = { endsAt: '2026-01-01T00:00:00Z' };
    expect(refusalOf(() => running().person({ type: 'changeSettings', settings }))).toMatch(/^invalid/);
  });

  it('leaves a limit alone that is named with no value', () => {
    const mission = new Scenario({ limits: { retries: undefined } });
    expect(mission.state.spec.team.limits.retries).toBe(2);
  });
});
