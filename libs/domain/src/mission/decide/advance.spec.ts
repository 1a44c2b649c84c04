import { committed, DAY_MS, nextAlarm } from '../../index.js';
import { refusalOf, typesOf } from '../../log/journal.fixture.js';
import { delivering, running, Scenario, task } from '../scenario.fixture.js';

const tokens = (count) => ({ microUsd: 0, tokens: count });
const quote = (full, least = full) => ({ full: tokens(full), least: tokens(least) });
const tasks = (...ids) => ids.map((id) => task(id));

function borrow(mission, thread, full, { least = full, used = 0 } = {}) {
  const turn = mission.seat(thread).reportedTurn + 1;
  return mission.agent(thread, { type: 'borrow', turn, used: tokens(used), quote: quote(full, least) });
}

describe('the budget', () => {
  it('lends no more than the cap, less a tenth that only the final Verifier may use', () => {
    const mission = running(tasks('a', 'b'), { budgetTokens: 1000 });
    borrow(mission, mission.worker('a'), 500);
    expect(refusalOf(() => borrow(mission, mission.worker('b'), 401))).toMatch(/^budget/);
    borrow(mission, mission.worker('b'), 400);
    expect(committed(mission.state).tokens).toBe(900);
    const last = delivering({ budgetTokens: 1000 });
    expect(borrow(last, last.verifier(), 1000)[0].total.tokens).toBe(1000);
  });

  it('lends for a lowered output limit only when no other loan is out', () => {
    const mission = running(tasks('a', 'b'), { budgetTokens: 1000 });
    const short = () => borrow(mission, mission.worker('b'), 2000, { least: 100 });
    borrow(mission, mission.worker('a'), 300);
    expect(refusalOf(short)).toMatch(/^budget/);
    mission.endTurn(mission.worker('a'), undefined, { spent: tokens(200) });
    expect(short()[0].total.tokens).toBe(700);
  });

  it("never shrinks a loan on a stale runner's figures, and lends nothing to a turn that is over", () => {
    const mission = running(tasks('a'), { budgetTokens: 1000 });
    const thread = mission.worker('a');
    borrow(mission, thread, 300, { used: 400 });
    expect(borrow(mission, thread, 300)).toEqual([]);
    mission.endTurn(thread);
    const late = { type: 'borrow', turn: 1, used: tokens(0), quote: quote(1) };
    expect(refusalOf(() => mission.agent(thread, late))).toMatch(/^fenced/);
  });

  it.each([
    [1_000_000, [400, 400, 400]],
    // 3,600 are free, and after one loan a ninth of the rest is under 400.
    [4000, [400]],
    [3000, []],
  ])('with a cap of %d, lends new threads %j before they ask', (budgetTokens, totals) => {
    const mission = new Scenario({ budgetTokens, team: { limits: { membersAtOnce: 8 } } });
    borrow(mission, mission.state.leader, budgetTokens < 5000 ? 400 : 100);
    mission.endTurn(mission.state.leader);
    const loans = mission.plan(tasks('a', 'b', 'c')).filter(({ type }) => type === 'loanGranted');
    expect(loans.map(({ total }) => total.tokens)).toEqual(totals);
    mission.person({ type: 'stop' });
    mission.closeKilled();
    expect(mission.state.loans.size).toBe(0);
  });

  it('waits at the cap, and wakes as many threads as a raise can fund', () => {
    const mission = running(tasks('a', 'b', 'c'), { budgetTokens: 100 });
    for (const id of ['a', 'b', 'c'])
      mission.endTurn(mission.worker(id), { kind: 'short', quote: quote(400) });
    expect(mission.standing).toMatchObject({ status: 'waiting', waitingFor: 'budget' });
    const events = mission.person({ type: 'changeSettings', settings: { budgetTokens: 1000 } });
    expect(events.filter(({ type }) => type === 'threadResumed')).toHaveLength(2);
    mission.person({ type: 'stop' });
    mission.closeKilled();
    expect(mission.state.loans.size).toBe(0);
  });

  it('cannot be lowered below what is spent and lent', () => {
    const mission = running();
    borrow(mission, mission.worker('a'), 500);
    const lower = { type: 'changeSettings', settings: { budgetTokens: 499 } };
    expect(refusalOf(() => mission.person(lower))).toMatch(/^conflict/);
  });

  it('renews daily, at the same hour however late the alarm', () => {
    const mission = running(tasks('a'), { budgetTokens: 1000, renewBudgetDaily: true });
    mission.endTurn(mission.worker('a'), { kind: 'short', quote: quote(400) }, { spent: tokens(800) });
    expect(typesOf(mission.after(2.5 * DAY_MS))).toEqual(['budgetRenewed', 'loanGranted', 'threadResumed']);
    expect(nextAlarm(mission.state)).toBe(mission.state.startedAt + 3 * DAY_MS);
  });
});

describe('the clock', () => {
  const sleep = (mission, until) => mission.leader({ type: 'sleep', until, reason: 'Rest' });

  it('wakes a sleeping mission once, and marks a late wake', () => {
    const mission = new Scenario();
    sleep(mission, mission.clock.now + 60_000);
    mission.endTurn(mission.state.leader);
    expect(mission.standing.status).toBe('sleeping');
    expect(mission.after(59_999)).toEqual([]);
    expect(mission.after(10_001)).toMatchObject([{ type: 'missionWoke', lateMs: 10_000 }]);
    expect(mission.after(0)).toEqual([]);
  });

  it.each([
    { type: 'signal', name: 'push' },
    { type: 'prompt', to: 'leader', text: 'Up' },
    { type: 'resume' },
  ])('ends a sleep on $type', (command) => {
    const mission = new Scenario();
    sleep(mission, null);
    mission.person(command);
    expect(mission.state.sleep).toBeUndefined();
  });

  it.each([0, NaN, 9e15])('refuses to sleep until %d', (until) => {
    expect(refusalOf(() => sleep(new Scenario(), until))).toMatch(/^invalid/);
  });

  it('times a round out, not counting a pause', () => {
    const mission = running(tasks('a'), { limits: { roundTimeoutSeconds: 60 } });
    mission.person({ type: 'pause' });
    mission.after(600_000);
    mission.person({ type: 'resume' });
    expect(mission.after(59_000)).toEqual([]);
    mission.after(1000);
    expect(mission.task('a').obstacle.cause).toBe('timeout');
  });

  it('stops at the deadline, even while paused', () => {
    const mission = running(tasks('a'), { runSeconds: 60 });
    mission.person({ type: 'pause' });
    expect(mission.after(60_000)[0]).toMatchObject({ type: 'stopRequested', outcome: 'stopped' });
  });

  it('tries a provider again after ever longer waits, and then leaves it to a person', () => {
    const mission = running();
    const fail = () =>
      mission.endTurn(
        mission.worker('a'),
        { kind: 'provider', cause: 'outage', reason: 'Down.' },
        { answered: false },
      );
    for (let outage = 0; outage < 8; outage++) {
      fail();
      expect(nextAlarm(mission.state)).toBe(mission.clock.now + 15_000 * 2 ** outage);
      mission.after(15_000 * 2 ** outage);
    }
    fail();
    expect(nextAlarm(mission.state)).toBeNull();
    expect(mission.standing.reason).toContain('Resume the mission');
  });

  describe('in a mission that runs until it is stopped', () => {
    function cycle(mission, unchanged) {
      mission.plan(tasks('a', 'b').map((each) => ({ ...each, dependsOn: each.id === 'b' ? ['a'] : [] })));
      if (mission.state.cycle === 1) mission.person({ type: 'approve' });
      for (const id of ['a', 'b']) {
        mission.agent(mission.worker(id), { type: 'submitWork', summary: 'Same', snapshot: 'empty' });
        mission.judge(id, 'pass');
      }
      mission.finish({ unchanged });
      return mission.judge(undefined, 'pass');
    }
    const watching = () =>
      new Scenario({ untilStopped: true, approvePlans: false, limits: { maxRounds: 1 } });

    it('runs 30 cycles on one approval, reports only news, and does not grow', () => {
      const mission = watching();
      for (let count = 1; count <= 30; count++) {
        expect(typesOf(cycle(mission, true)).includes('reportIssued')).toBe(count === 1);
        sleep(mission, mission.clock.now + DAY_MS);
        for (const { thread, status } of mission.state.seats.values())
          if (status !== 'closed') mission.endTurn(thread);
        mission.after(DAY_MS);
      }
      expect(mission.state).toMatchObject({
        cycle: 31,
        result: { unchanged: true, verification: 'verified' },
      });
      expect(mission.state.seats.size).toBeLessThan(10);
    });

    it('begins no cycle until the Leader has slept or a person has written', () => {
      const mission = watching();
      cycle(mission, false);
      expect(refusalOf(() => mission.finish())).toContain('Call sleep');
      expect(refusalOf(() => mission.plan(tasks('a')))).toContain('Call sleep');
      mission.person({ type: 'prompt', to: 'leader', text: 'Look again' });
      expect(mission.finish()[0].type).toBe('reviewOpened');
    });
  });
});
