import type { AggregateRef, Commit, DomainEvent } from '#domain';

export interface StoredCommit<Event extends DomainEvent = DomainEvent> {
  commit: Commit<Event>;
  /** Its place in this log. Only for cursors and for the concurrency check: an import renumbers it. */
  sequence: number;
  /** SHA-256, in hex, of its stored bytes. */
  hash: string;
  bytes: number;
}

export interface EventLog {
  /**
   * Stores the commit durably if the aggregate's last one is at `afterSequence` (0 for none), and gives
   * undefined if it is not. When it throws, the commit may or may not have been stored.
   */
  append(commit: Commit, afterSequence: number): Promise<StoredCommit | undefined>;
  /** Every commit of the aggregate after that place, never from a stale replica. */
  read(aggregate: AggregateRef, afterSequence: number): Promise<StoredCommit[]>;
}

/** The part of the log to read: one shard, all that one owner has, or everything. */
export type LogScope = { shard: number } | Pick<AggregateRef, 'ownerKind' | 'ownerId'> | 'all';

export interface LogFeed {
  /** Differs between logs, so that a cursor from another one can be recognised. */
  readonly id: string;
  readonly shards: number;
  shardOf(ownerId: string): number;
  /** The place of the last commit in the scope, or 0. */
  lastSequence(scope: LogScope): Promise<number>;
  /** Commits in order, with no gap and no duplicate, until the signal aborts. It reads at its caller's pace. */
  follow(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<StoredCommit>;
  /**
   * Shares the whole log among the processes that use this name. Each commit is handled at least once, in
   * no fixed order, and again later if the handler throws. Resolves with a function that stops it. With
   * `kinds`, only the commits of those kinds of aggregate.
   */
  share(
    name: string,
    handle: (stored: StoredCommit) => Promise<void>,
    kinds?: string[],
  ): Promise<() => Promise<void>>;
}
