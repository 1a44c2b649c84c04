import { Unreadable, type AggregateRef, type Commit, type DomainEvent, type Flaw } from '#domain';

export interface StoredCommit<Event extends DomainEvent = DomainEvent> {
  commit: Commit<Event>;
  /** Its place in this log. Only for cursors and for the concurrency check: an import renumbers it. */
  sequence: number;
  /** SHA-256, in hex, of its stored bytes. */
  hash: string;
  bytes: number;
  /** Set where a fork, an import or a restore stored it. While an aggregate's last commit is `open`, more is to come. */
  copy?: string;
}

/** A message of the log that cannot be used, in place of its commit. */
export class UnreadableCommit extends Unreadable {
  constructor(
    readonly aggregate: AggregateRef,
    readonly sequence: number,
    flaw: Flaw,
    readonly why: string,
  ) {
    super(flaw, `Message ${sequence} of the log, which belongs to ${aggregate.ownerId}, is parked. ${why}`);
  }

  /** For a commit that was read, and that its reader then failed on. */
  static of({ commit, sequence }: StoredCommit, error: unknown): UnreadableCommit {
    const why = error instanceof Error ? error.message : String(error);
    return new UnreadableCommit(
      commit.aggregate,
      sequence,
      'damaged',
      `It could not be applied: ${why.slice(0, 500)}`,
    );
  }
}

export type LogEntry = StoredCommit | UnreadableCommit;

export interface EventLog {
  /**
   * Stores the commit durably if the aggregate's last one is at `afterSequence` (0 for none), and gives
   * undefined if it is not. When it throws anything but a `Refusal`, such as `Erased`, the commit may or may not
   * have been stored.
   */
  append(commit: Commit, afterSequence: number): Promise<StoredCommit | undefined>;
  /** Every commit of the aggregate after that place, never from a stale replica. Throws an `UnreadableCommit` that it meets. */
  read(aggregate: AggregateRef, afterSequence: number, atMost?: number): Promise<StoredCommit[]>;
  /** Whether the mission has a tombstone. */
  isErased(mission: string): Promise<boolean>;
  /** For as long as the connection lasts, tells of each mission that is erased, so that caches can let go of it. */
  onErased(listener: (mission: string) => void): void;
}

/** The part of the log to read: one shard, all that one owner has, all of one kind of aggregate, or everything. */
export type LogScope =
  { shard: number } | { ofKind: string } | Pick<AggregateRef, 'ownerKind' | 'ownerId'> | 'all';

export interface LogFeed {
  /** Differs between logs, so that a cursor from another one can be recognised. */
  readonly id: string;
  readonly shards: number;
  shardOf(ownerId: string): number;
  /** The place of the last commit in the scope, or 0. */
  lastSequence(scope: LogScope): Promise<number>;
  /** Commits in order, with no gap and no duplicate, until the signal aborts. It reads at its caller's pace. */
  follow(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<StoredCommit>;
  /** The same, but it gives an `UnreadableCommit` and goes on, where `follow` throws it. */
  tail(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<LogEntry>;
  /** What the scope holds between two places, the second included. */
  range(scope: LogScope, afterSequence: number, throughSequence: number): AsyncIterable<LogEntry>;
  /** How many commits the scope has after that place. */
  backlog(scope: LogScope, afterSequence: number): Promise<number>;
  /** The last commit of each aggregate of a kind. */
  latest(kind: string): AsyncIterable<LogEntry>;
  /**
   * Shares the whole log among the processes that use this name. Each commit is handled at least once, in
   * no fixed order, and again later if the handler throws. Resolves with a function that stops it. With
   * `kinds`, only the commits of those kinds of aggregate. A commit that is unreadable, or whose
   * handler meets one that is, is parked.
   */
  share(
    name: string,
    handle: (stored: StoredCommit) => Promise<void>,
    kinds?: string[],
  ): Promise<() => Promise<void>>;
}
