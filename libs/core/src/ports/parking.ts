import type { AggregateRef, Flaw } from '#domain';
import type { UnreadableCommit } from './event-log.js';

/** Work that one reader of the log has set aside. */
export interface Parked {
  /** `projection`, or the name under which some processes share the log. */
  reader: string;
  /** The commit that the reader will take up again. */
  sequence: number;
  /** The message that is in the way: that commit, or another that it needs. */
  obstacle: { sequence: number; aggregate: AggregateRef; flaw: Flaw; why: string };
  parkedAt: number;
  triedAt: number;
}

export interface Parking {
  /** Records a first failure, which it also logs, or a further one. */
  park(reader: string, sequence: number, obstacle: UnreadableCommit): Promise<void>;
  release(reader: string, sequence: number): Promise<void>;
  /** Oldest first. */
  list(reader?: string): Promise<Parked[]>;
  /** Asks every reader to try again now. */
  retry(): void;
  /** The listener is called when that is asked for, and once a minute. Gives a function that removes it. */
  onRetry(listener: () => void): () => void;
}
