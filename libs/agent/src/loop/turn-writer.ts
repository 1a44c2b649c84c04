import type { Aggregates } from '#core';
import {
  foresee,
  ownsTurn,
  threadRef,
  type Actor,
  type AggregateRef,
  type OfType,
  type RunnerCommand,
  type Thread,
  type TurnCommand,
} from '#domain';

/** Thrown when the turn has ended or gone to another runner. Whatever was in hand is dropped. */
export class TurnLost extends Error {}

type WithoutEpoch<Command> = Command extends unknown ? Omit<Command, 'epoch'> : never;

/** A runner that has heard from the log within this long cannot have lost its lease. */
const FRESH_MS = 500;
/** The longest that a command waits for another to share its commit. */
const DEFERRED_MS = 500;

/**
 * One runner's writes to its thread, each with the claim's epoch. A command may be deferred to the next commit, which
 * saves a sync to disk. It is always committed before a model call or an effect outside the thread.
 */
export class TurnWriter {
  protected readonly ref: AggregateRef;
  protected readonly actor: Actor;
  private epoch: number;
  private readonly lost = new AbortController();
  private heardAt = Date.now();
  private deferred: TurnCommand[] = [];
  private timer?: NodeJS.Timeout;
  /** Commits follow one another. Once one has failed, so does every later one, since it builds on that. */
  private committing = Promise.resolve();
  private claimed = true;

  /** `thread` is ahead of the log by what is deferred. */
  constructor(
    readonly missionId: string,
    public thread: Thread,
    protected version: number,
    private readonly threads: Aggregates['threads'],
  ) {
    this.ref = threadRef(missionId, thread.id);
    this.actor = { kind: 'agent', id: thread.profile.agent, thread: thread.id };
    this.epoch = thread.epoch;
  }

  get held(): boolean {
    return ownsTurn(this.thread, this.epoch);
  }

  /** Aborts once the turn is no longer ours. */
  get signal(): AbortSignal {
    return this.lost.signal;
  }

  /** Looks for an abort, a stop or a takeover. */
  async refresh(): Promise<void> {
    const [asked, claimed] = [Date.now(), this.claimed];
    const thread = await this.threads.load(this.ref);
    // Until the claim is stored, the log cannot show whose turn it is.
    if (!claimed) return;
    this.heardAt = asked;
    if (!thread || ownsTurn(thread, this.epoch)) return;
    this.thread = thread;
    this.lost.abort();
  }

  /** Before an effect outside the thread: a process that was frozen must first learn whether it has been replaced. */
  async confirm(): Promise<void> {
    await this.commitDeferred();
    if (Date.now() - this.heardAt > FRESH_MS) await this.refresh();
    if (!this.held) throw new TurnLost();
  }

  commit(command: WithoutEpoch<RunnerCommand>): Promise<void> {
    this.deferred.push({ ...command, epoch: this.epoch });
    return this.commitDeferred();
  }

  /** One that would end the turn is committed at once. */
  async defer(command: WithoutEpoch<RunnerCommand>): Promise<void> {
    await this.committing;
    const held = (): boolean => this.held;
    if (!held()) throw new TurnLost();
    this.assume({ ...command, epoch: this.epoch });
    if (!held()) await this.commitDeferred();
  }

  /** For a turn that nobody has claimed. */
  deferClaim(claim: OfType<TurnCommand, 'claim'>): void {
    this.assume(claim);
    this.epoch = this.thread.epoch;
    this.claimed = false;
  }

  commitDeferred(): Promise<void> {
    clearTimeout(this.timer);
    const commands = this.deferred.splice(0);
    if (commands.length > 0) this.committing = this.committing.then(() => this.append(commands));
    return this.committing;
  }

  private assume(command: TurnCommand): void {
    const context = { id: this.thread.id, version: this.version + 1, now: Date.now(), actor: this.actor };
    this.thread = foresee(this.thread, command, context);
    if (this.deferred.push(command) === 1)
      this.timer = setTimeout(() => void this.commitDeferred().catch(() => undefined), DEFERRED_MS);
  }

  private async append(commands: TurnCommand[]): Promise<void> {
    const asked = Date.now();
    const result = await this.threads.execute(
      this.ref,
      { type: 'together', commands },
      { actor: this.actor },
    );
    const claiming = !this.claimed;
    this.claimed = true;
    if (!result.ok)
      throw claiming || result.refusal.code === 'fenced' ? new TurnLost() : new Error(result.refusal.message);
    Object.assign(this, { thread: result.state, version: result.version, heardAt: asked });
    if (!this.held) this.lost.abort();
  }
}
