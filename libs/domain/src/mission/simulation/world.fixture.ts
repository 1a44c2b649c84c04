import assert from 'node:assert/strict';
import { missionDecider, NOTHING, ruleChainOf, specOf, threadDecider } from '../../index.js';
import { ENGINE, Journal, PERSON } from '../../log/journal.fixture.js';
import { checkEnd, checkMissionCommit, checkThreadCommit } from './invariants.fixture.js';
import { SIMULATED } from './protocols.fixture.js';

const MEMBERS = [
  { id: 'lead', role: 'leader' },
  { id: 'deputy', role: 'leader' },
  { id: 'ann', role: 'worker' },
  { id: 'bob', role: 'worker', permissions: [{ effect: 'ask', tool: 'run_command' }] },
  { id: 'vic', role: 'verifier' },
  { id: 'val', role: 'verifier' },
];

function deliveryOf(mission, seat, notice) {
  const { kind, version, wakes } = notice;
  if (['pause', 'resume', 'abort', 'close'].includes(kind)) return { version, wakes, control: kind };
  if (kind === 'ruling') return { version, wakes, ruling: { key: notice.call, approved: notice.approved } };
  if (kind === 'pollClosed' && !mission.polls.has(notice.poll))
    throw new Error(`${notice.poll} is forgotten`);
  if (kind === 'proceed') return { version, wakes };
  // A brief is written from the state at the time of its delivery.
  if (['brief', 'attempt'].includes(kind) && seat.role === 'worker' && !mission.tasks.has(seat.task))
    throw new Error(`${seat.thread} is to be briefed on a task that the mission has forgotten`);
  const mail = { from: ENGINE, text: kind === 'message' ? `<${notice.message.id}>` : kind };
  return { version, wakes, mail, merge: kind === 'helperEnded' ? notice.snapshot : undefined };
}

/** One mission and its threads on the real deciders, with the messages between them carried by hand. */
export class World {
  clock = { now: Date.UTC(2027, 0, 1) };
  journal = new Journal(missionDecider, 'm-1', this.clock);
  threads = new Map();
  runners = [];
  /** Deliveries and reports that have been sent before, and may arrive again at any time. */
  echoes = [];
  /** What the provider has charged, and what the mission had spent in the days that are over. */
  bill = NOTHING;
  renewed = NOTHING;
  overrun = NOTHING;
  withdrawn = 0;
  /** The unsafe tool calls that have had their effect. */
  effects = new Set();
  reached = new Set();
  #snapshots = 0;

  /** `staged`: its Leader works under protocols, and it has the simulations. */
  constructor(
    { team, ...request },
    readonly staged = false,
  ) {
    if (staged) Object.assign(request, SIMULATED);
    const definition = { name: 'test', members: MEMBERS, ...team };
    const spec = specOf({ goal: 'Do it', team: definition, ...request }, 'test/model', this.clock.now);
    this.journal.send({ type: 'start', spec }, PERSON);
  }

  get mission() {
    return this.journal.state;
  }

  threadOf(id) {
    return this.threads.get(id)?.state;
  }

  eventsOf(id) {
    return (id === this.journal.id ? this.journal : this.threads.get(id))?.events ?? [];
  }

  carries(mail, message) {
    return mail.text === `<${message.id}>`;
  }

  newSnapshot() {
    return `snapshot-${++this.#snapshots}`;
  }

  toMission(command, actor, commandId?) {
    const before = this.mission;
    const result = this.journal.attempt(command, actor, commandId);
    if (result.refusal) this.reached.add(`${command.type} refused as ${result.refusal.code}`);
    for (const event of result.events) {
      const detail = event.outcome ?? event.wait?.kind ?? event.result?.verification ?? event.answer;
      this.reached.add(detail ? `${event.type} ${detail}` : event.type);
    }
    if (result.events.length > 0) checkMissionCommit(this, before, this.journal.commits.at(-1));
    return result;
  }

  toThread(id, command) {
    if (!this.threads.has(id)) this.threads.set(id, new Journal(threadDecider, id, this.clock));
    const journal = this.threads.get(id);
    const before = journal.state;
    const result = journal.attempt(command, ENGINE);
    if (result.refusal) this.reached.add(`thread refused as ${result.refusal.code}`);
    for (const event of result.events) this.reached.add(event.takeover ? 'takeover' : event.type);
    if (result.events.length === 0) return result;
    if ('epoch' in command)
      assert.ok(command.epoch === before.epoch && before.turn?.runner, 'G5: a stale runner wrote');
    checkThreadCommit(this, before, journal.state, result.events);
    for (const { type, key } of result.events)
      if (type === 'toolStarted') this.#checkApproval(journal.state, key);
    return result;
  }

  #checkApproval(thread, key) {
    if (thread.batch.find((pending) => pending.key === key).call.name !== 'risky') return;
    const all = this.journal.events;
    const asked = all.findLast(
      ({ request }) => request?.thread === thread.id && request.call === key,
    )?.request;
    assert.ok(
      all.some(({ request, answer }) => request === asked?.id && answer === 'approved'),
      'G11: not approved',
    );
    assert.equal(asked.snapshot, thread.snapshot, 'G11: approved for other files');
  }

  checkEnd() {
    checkEnd(this);
    for (const echo of this.echoes) assert.deepEqual(echo().events, [], 'G1: a repeat had an effect');
    for (const each of [this.journal, ...this.threads.values()])
      assert.deepEqual(each.replay(), each.state, 'G12');
  }

  /** What the engine owes at this moment, as actions that can be taken in any order. */
  chores() {
    const { mission } = this;
    const chores = [];
    for (const seat of mission.seats.values()) {
      const thread = this.threads.get(seat.thread)?.state;
      if ((seat.notices.at(-1)?.version ?? 0) > (thread?.syncedThrough ?? 0))
        chores.push(() => this.#deliver(mission, seat));
      if (thread?.reports.length > seat.reportedTurn || (thread?.closed && seat.status !== 'closed'))
        chores.push(() => this.#report(thread));
    }
    for (const { state } of this.threads.values()) {
      const attended = this.runners.some(({ view }) => view.id === state.id && view.epoch === state.epoch);
      if (state.turn && !(attended && state.turn.runner)) chores.push(() => this.claim(state));
    }
    for (const job of mission.jobs.values()) {
      if (job.stalled === undefined) chores.push((dice) => this.#runJob(job, dice));
    }
    return chores;
  }

  claim({ id, turnNumber }) {
    const { refusal } = this.toThread(id, { type: 'claim', turn: turnNumber, runner: 'r', takeOver: true });
    if (!refusal) this.runners.push({ view: this.threads.get(id).state });
  }

  #echoing(action) {
    this.echoes.push(action);
    action();
  }

  #deliver(mission, seat) {
    const { role, agent, task, snapshot, purpose } = seat;
    const rules = ruleChainOf(mission, seat);
    const profile = { role, agent, task, rules, system: '', tools: [], contextTokens: 1500 };
    const deliveries = seat.notices.map((notice) => deliveryOf(mission, seat, notice));
    const { limits } = mission.spec.team;
    const sync = { type: 'sync', open: { profile, snapshot }, purpose, limits, deliveries };
    this.#echoing(() => this.toThread(seat.thread, sync));
  }

  #report({ id, reports, closed, readThrough }) {
    const command = {
      type: 'reportThread',
      thread: id,
      reports,
      closed: closed ? { readThrough } : undefined,
    };
    this.#echoing(() => this.toMission(command, ENGINE));
  }

  /** With no dice, the job goes well. */
  #runJob({ id, kind }, dice) {
    const trouble = dice?.percent(25) ?? false;
    const merge = { snapshot: this.newSnapshot(), conflicts: trouble ? ['a.txt'] : [] };
    const results = [{ name: 'check', passed: !trouble, output: '' }];
    const done =
      kind === 'merge'
        ? { type: 'recordMerge', job: id, merge }
        : { type: 'recordChecks', review: id, results };
    const command = dice?.percent(5) ? { type: 'stallJob', job: id, reason: 'The disk is full.' } : done;
    this.#echoing(() => this.toMission(command, ENGINE));
  }
}
