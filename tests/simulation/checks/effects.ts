import { setTimeout as delay } from 'node:timers/promises';
import { covers, NOTHING, spawnChainOf, sum } from '#domain';
import { currentProcess } from '../machine/scheduler.ts';

/** A runner trusts what it heard from the log half a second ago, and hearing it takes time too. */
const STALE_START_MS = 2000;
/** With no nudge, a runner looks at the log every two seconds. */
const STALE_RUN_MS = 6000;

const markIn = (text) => /#\d+#/.exec(text)?.[0];

/**
 * What really happened outside the log, held against what was asked and allowed: requests, bills, commands and
 * approvals. Each text that asks for an effect bears a mark of its own, and may have that effect once.
 */
export class Effects {
  bill = NOTHING;
  #world;
  #owners = new Map();
  /** By thread and process: the reservation that it may use, and when it lost the turn. */
  #reservations = new Map();
  #lostAt = new Map();
  #answered = new Set();
  /** By mark: the thread that asked, the tool's committed start, the approval, and the commit of its effect. */
  #asked = new Map();
  #approvals = new Set();

  constructor(world) {
    this.#world = world;
  }

  ownerOf(thread) {
    return this.#owners.get(thread);
  }

  changeOwner(thread, process) {
    const former = this.#owners.get(thread);
    if (former) this.#lostAt.set(`${thread} ${former.name}`, Date.now());
    if (process) this.#lostAt.delete(`${thread} ${process.name}`);
    if (former && process && !former.dead && former !== process) this.#world.reach('two owners');
    this.#owners.set(thread, process);
  }

  reserved(thread, writer) {
    const key = `${thread.id} ${writer.name}`;
    this.#reservations.set(key, [...(this.#reservations.get(key) ?? []), thread]);
  }

  requested(id, { transcript, tools, maxOutputTokens }) {
    const world = this.#world;
    const process = currentProcess();
    this.#checkStart(id, 'a model was called');
    const open = this.#reservations.get(`${id} ${process.name}`) ?? [];
    const fits = ({ call, transcript: stored, profile }) =>
      call.maxOutputTokens === maxOutputTokens &&
      (call.kind === 'summary' ? tools !== profile.tools : stored.length === transcript.length);
    const [thread] = open.splice(open.findLastIndex(fits) >>> 0, 1);
    world.must('G6', thread, 'a request was sent with no reservation of its own');
    if (thread?.call.kind !== 'step') return;
    const whole = thread.transcript.every(({ text }, index) => text === transcript[index].text);
    const again = this.#answered.has(`${id} ${thread.replies + 1}`) && this.ownerOf(id) === process;
    world.must('G9', whole, 'a request has other mail than the log');
    world.must(
      'G5',
      !again || world.threads.get(id).epoch !== thread.epoch,
      'a committed reply was paid for again',
    );
  }

  billed(amount) {
    const world = this.#world;
    this.bill = sum(this.bill, amount);
    world.must(
      'G6',
      covers(sum(world.mission.spec.budget, world.renewed), this.bill),
      "the provider's bill passed the cap",
    );
  }

  replied(thread, { toolCalls }) {
    this.#answered.add(`${thread.id} ${thread.replies}`);
    for (const call of toolCalls) this.#asked.set(markIn(call.arguments), { thread: thread.id });
  }

  personSent(command, commandId) {
    const mark = markIn(command.text ?? command.brief ?? command.name);
    if (!this.#asked.has(mark)) this.#asked.set(mark, {});
    if (command.type === 'approve') this.#approvals.add(`${commandId} ${command.request}`);
  }

  /** For a message or a spawn. A broadcast is several events of one commit. */
  tookEffect(text, { version }) {
    const asked = markIn(text) && this.#asked.get(markIn(text));
    if (asked)
      this.#world.must('G1', (asked.version ??= version) === version, 'one command had its effect twice');
  }

  approved(request, { commandId }) {
    const given = this.#approvals.has(`${commandId} ${request.id}`);
    this.#world.must('G11', given, 'an approval is not from the person, or is for another request');
    if (request.thread) this.#asked.get(markIn(request.arguments)).approval = request;
  }

  toolStarted(thread, key, writer) {
    const { call } = thread.batch.find((pending) => pending.key === key);
    const asked = this.#asked.get(markIn(call.arguments));
    if (asked) asked.start = { writer, call, snapshot: thread.snapshot };
  }

  toolRan(text) {
    const world = this.#world;
    const { mission } = world;
    const asked = this.#asked.get(markIn(text));
    const { thread, start, approval } = asked ?? {};
    world.must('G5', start?.writer === currentProcess(), 'an unsafe tool ran before its start was committed');
    if (!start) return;
    world.must('G5', !asked.ran, 'an unsafe tool ran twice');
    asked.ran = true;
    world.reach('unsafe tool');
    this.#checkStart(thread, 'an unsafe tool was started');
    const seat = mission.seats.get(thread);
    const underBob = seat !== undefined && spawnChainOf(mission, seat).some(({ id }) => id === 'bob');
    world.must('G11', !(underBob && text.startsWith('wipe')), 'a denied command ran');
    if (!text.startsWith('publish') && !(underBob && text.startsWith('deploy'))) return;
    const exact = approval?.arguments === start.call.arguments && approval.snapshot === start.snapshot;
    world.must('G11', exact, 'an action ran with no approval of just that action');
    world.reach('approved action');
  }

  /** Takes as long as a model call or a command does. Resolves with false if it was cancelled. */
  async lasting(threadOrCommand, ms, signal) {
    const world = this.#world;
    const process = currentProcess();
    const began = Date.now();
    const ended = await delay(ms, true, { signal }).catch(() => false);
    const thread = this.#asked.get(markIn(threadOrCommand) ?? '')?.thread ?? threadOrCommand;
    const lostAt = this.#lostAt.get(`${thread} ${process.name}`);
    if (lostAt === undefined) return ended;
    if (!ended) world.reach(thread === threadOrCommand ? 'call cancelled' : 'command cancelled');
    const couldKnow = Math.max(lostAt, began, process.troubledUntil, world.network.downUntil);
    world.must('G10', Date.now() - couldKnow < STALE_RUN_MS, 'work went on after its turn had ended');
    return ended;
  }

  #checkStart(thread, what) {
    const { name, misledAt } = currentProcess();
    const now = Date.now();
    const late = now - (this.#lostAt.get(`${thread} ${name}`) ?? now) > STALE_START_MS;
    this.#world.must(
      'G10',
      !late || now - misledAt < STALE_START_MS,
      `${what} long after its turn had ended`,
    );
  }
}
