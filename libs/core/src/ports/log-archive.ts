import type { AggregateRef, Commit } from '#domain';
import type { LogScope, StoredCommit } from './event-log.js';

/**
 * Marks a commit that was copied into this log, and so prompts no reaction. While an aggregate's last commit is
 * `open`, the copy is not finished, and the aggregate takes no command.
 */
export type CopyMark = 'open' | 'done';

/** One piece of all that a stack has stored. */
export type StackRecord =
  | { kind: 'commit'; subject: string; mark?: CopyMark; data: Uint8Array }
  | { kind: 'blob'; owner: string; data: Uint8Array }
  /** `data` holds its settings. Its entries follow it. */
  | { kind: 'bucket'; bucket: string; data: Uint8Array }
  | { kind: 'entry'; bucket: string; key: string; data: Uint8Array };

/** The log as bytes, for copying. */
export interface LogArchive {
  /** What the scope holds at the time of the call, in order. An unreadable commit throws. */
  read(scope: LogScope): AsyncIterable<StoredCommit & { data: Uint8Array }>;
  /** The bytes that would be stored for it. Events that are too large go into a blob. */
  encode(commit: Commit): Promise<Uint8Array>;
  /**
   * Stores the bytes as the aggregate's next commit after that place, or finds that they are. Gives their place,
   * and undefined where another commit follows.
   */
  append(
    ref: AggregateRef,
    data: Uint8Array,
    afterSequence: number,
    mark?: CopyMark,
  ): Promise<number | undefined>;
  /** `none`: the aggregate has no commit. `open`: its copy is not finished. */
  standing(ref: AggregateRef): Promise<'none' | 'open' | 'live'>;
  /** The whole stack as it was at one place in its log. A commit that needs no reaction after a restore is marked. */
  everything(): AsyncIterable<StackRecord>;
}
