import { refusalOf, typesOf } from '../../log/journal.fixture.js';
import { delivering, running, Scenario, task } from '../scenario.fixture.js';

const override = (verdict, id?) => ({ type: 'override', task: id, verdict, note: 'I looked' });
const YIELDED = { kind: 'yielded', text: 'Noted' };

describe("a task's review", () => {
  it('rejects on a failed check, with no Verifier', () => {
    const mission = running([task('a', { checks: ['test'] })]);
    const { review } = mission.submit('a')[0];
    const results = [{ name: 'test', passed: false, output: '' }];
    const events = mission.engine({ type: 'recordChecks', review, results });
    expect(typesOf(events)).toEqual(['checksFinished', 'reviewClosed', 'attemptStarted']);
  });

  it('goes back to the same thread until the retries are used, then to the Leader, then to a person', () => {
    const mission = running([task('a')], { limits: { retries: 1 } });
    const thread = mission.worker('a');
    const reject = () => mission.submit('a') && mission.judge('a', 'fail');
    for (let decisions = 0; decisions <= 3; decisions++) {
      if (decisions > 0) mission.decide('a', 'retry');
      expect(reject().at(-1)).toMatchObject({ type: 'attemptStarted', thread, reason: 'rejected' });
      reject();
      expect(mission.task('a').state).toBe('failed');
    }
    expect(refusalOf(() => mission.decide('a', 'retry'))).toMatch(/^limit/);
    mission.decide('a', 'escalate');
    mission.person({ type: 'answer', text: 'Once more' });
    expect(typesOf(mission.decide('a', 'retry'))).toContain('attemptStarted');
  });

  it.each([
    ['pass', 'pass', 'done'],
    ['fail', 'pass', 'producing'],
    ['inconclusive', 'fail', 'producing'],
    ['pass', 'inconclusive', 'blocked'],
  ])('hears every Verifier: %s and %s leave the task %s', (first, second, state) => {
    const mission = running([task('a', { verifiers: ['vic', 'val'] })]);
    mission.submit('a');
    mission.judge('a', first);
    expect(mission.task('a').state).toBe('verifying');
    mission.verdict(mission.verifier('a', 1), second);
    expect(mission.task('a').state).toBe(state);
  });

  it('judges the whole change when a new thread takes up rejected work', () => {
    const mission = running();
    mission.submit('a');
    mission.person({ type: 'kill', target: mission.worker('a') });
    mission.judge('a', 'fail');
    mission.submit('a');
    expect(mission.seat(mission.worker('a')).snapshot).toBe('a-1');
    expect(mission.review('a')).toMatchObject({ base: 'empty', snapshot: 'a-2' });
  });

  it('holds checks that the rules ask about until a person allows them', () => {
    const rules = { lead: [{ effect: 'ask', tool: 'run_command' }] };
    const mission = running([task('a', { checks: ['deploy'] })], { rules });
    expect(typesOf(mission.submit('a'))).not.toContain('checksRequested');
    expect(typesOf(mission.person({ type: 'approve' }))).toContain('checksRequested');
  });

  it('asks nobody about checks that the new Worker is denied', () => {
    const rules = { bob: [{ effect: 'deny', tool: 'run_command' }] };
    const mission = running([task('a', { checks: ['deploy'] })], { rules });
    mission.agent(mission.worker('a'), { type: 'handOver', agent: 'bob', note: 'Yours', snapshot: 'half' });
    mission.submit('a');
    expect(mission.requests).toEqual([]);
    expect(mission.task('a').obstacle.reason).toContain('did not allow its checks');
  });
});

describe('the deliverable', () => {
  it('is refused while a task is open, and is delivered only on a pass of the merged work', () => {
    expect(refusalOf(() => running().finish())).toContain('a (producing)');
    const mission = delivering();
    expect(mission.standing.status).toBe('running');
    mission.judge(undefined, 'pass');
    expect(mission.standing).toEqual({ status: 'delivered', reason: null });
    expect(mission.state.result).toMatchObject({ snapshot: 'a-1', verification: 'verified' });
  });

  it('fails the mission, with the reason, once the repairs are used', () => {
    const mission = delivering({ limits: { repairs: 1 } });
    expect(typesOf(mission.judge(undefined, 'fail'))).toContain('deliveryReturned');
    mission.finish();
    mission.judge(undefined, 'fail');
    mission.closeKilled();
    expect(mission.standing).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('in 2 tries'),
    });
  });

  it('cannot be handed in again and again to be rid of a fail', () => {
    const mission = delivering({ limits: { repairs: 1 }, team: { defaultVerifiers: ['vic', 'val'] } });
    mission.judge(undefined, 'fail');
    mission.finish();
    mission.judge(undefined, 'fail');
    expect(refusalOf(() => mission.finish())).toMatch(/^limit/);
  });

  it('is judged anew when the criteria change, at no cost in repairs', () => {
    const mission = delivering({ limits: { repairs: 0 } });
    const old = mission.verifier();
    mission.person({ type: 'changeSettings', settings: { criteria: ['Fast'] } });
    expect(refusalOf(() => mission.verdict(old, 'pass'))).toMatch(/^forbidden/);
    expect(mission.finish()[0].submission).toMatchObject({ attempt: 1, criteria: [{ text: 'Fast' }, {}] });
  });

  it('waits until the Leader has dealt with what the user wrote during its review', () => {
    const mission = delivering();
    mission.person({ type: 'prompt', to: 'leader', text: 'One more thing' });
    mission.judge(undefined, 'pass');
    expect(mission.standing.status).toBe('running');
    mission.endTurn(mission.state.leader, YIELDED);
    expect(mission.standing.status).toBe('delivered');
  });

  it('is a direct answer, labelled unverified, only with no plan, criteria or checks', () => {
    const mission = new Scenario();
    mission.finish();
    expect(mission.standing).toMatchObject({
      status: 'answered',
      reason: expect.stringContaining('unverified'),
    });
    for (const request of [{ criteria: ['True'] }, { checks: ['test'] }]) {
      expect(new Scenario(request).finish()[0].type).toBe('reviewOpened');
    }
  });
});

describe('an override', () => {
  it("is a person's alone", () => {
    const mission = delivering();
    expect(refusalOf(() => mission.leader(override('pass')))).toMatch(/^forbidden/);
  });

  it('shows in the result, even if the task is dropped once its files are merged', () => {
    const mission = running();
    mission.submit('a');
    mission.person(override('pass', 'a'));
    mission.plan([task('a', { brief: 'New' })]);
    mission.decide('a', 'drop');
    mission.finish();
    mission.judge(undefined, 'pass');
    expect(mission.state.result).toMatchObject({ snapshot: 'a-1', verification: 'overridden' });
  });

  it('takes back a pass, and the work is done again from where it was', () => {
    const mission = delivering();
    mission.person(override('fail', 'a'));
    expect(mission.review().outcome).toBe('void');
    expect(mission.task('a')).toMatchObject({ state: 'producing', base: 'a-1' });
  });

  it('that withdraws the last try at the deliverable leaves one more, and no further', () => {
    const mission = delivering({ limits: { repairs: 0 }, team: { defaultVerifiers: ['vic', 'val'] } });
    mission.judge(undefined, 'fail');
    mission.person(override('fail', 'a'));
    mission.complete('a');
    expect(mission.finish()[0].submission.attempt).toBe(2);
    mission.judge(undefined, 'fail');
    mission.verdict(mission.verifier(undefined, 1), 'pass');
    expect(mission.state.stopping.outcome).toBe('failed');
  });

  it('delivers a mission that failed its last verification', () => {
    const mission = delivering({ limits: { repairs: 0 } });
    mission.judge(undefined, 'fail');
    mission.closeKilled();
    expect(refusalOf(() => mission.person(override('fail')))).toContain('has ended as failed');
    mission.person(override('pass'));
    expect(mission.standing).toMatchObject({
      status: 'delivered',
      reason: expect.stringContaining('overrode'),
    });
  });

  it('takes up a failed mission at the task that it passes', () => {
    const mission = running([task('a')], { limits: { retries: 0 } });
    mission.submit('a');
    mission.judge('a', 'fail');
    mission.leader({ type: 'giveUp', reason: 'No way' });
    mission.closeKilled();
    mission.person(override('pass', 'a'));
    expect(mission.finish()[0].submission.snapshot).toBe('a-1');
  });
});
