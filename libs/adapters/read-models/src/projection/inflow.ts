import { EventEmitter, once } from 'node:events';
import type { LogFeed, StoredCommit } from '#core';

const BATCH = { commits: 500, bytes: 4 * 1024 * 1024 };

/** Gathers the commits of several shards into one batch, and stops reading while that is full. */
export class Inflow {
  private batch: StoredCommit[] = [];
  private bytes = 0;
  private failure?: Error;
  private wake?: () => void;
  private readonly room = new EventEmitter().setMaxListeners(0);

  constructor(feed: LogFeed, positions: Map<number, number>, signal: AbortSignal) {
    for (const [shard, sequence] of positions) {
      void this.gather(feed.follow({ shard }, sequence, signal), signal)
        .then(
          () => new Error(`The feed of shard ${shard} has ended`),
          (error: unknown) => error as Error,
        )
        .then((failure) => {
          this.failure ??= failure;
          this.wake?.();
        });
    }
  }

  get full(): boolean {
    return this.batch.length >= BATCH.commits || this.bytes >= BATCH.bytes;
  }

  /** All that has come in, as soon as there is any; nothing if none comes within the time. */
  async take(patienceMs: number): Promise<StoredCommit[]> {
    if (this.batch.length === 0 && !this.failure) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, patienceMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    if (this.failure) throw this.failure;
    const { batch } = this;
    this.batch = [];
    this.bytes = 0;
    this.room.emit('room');
    return batch;
  }

  private async gather(commits: AsyncIterable<StoredCommit>, signal: AbortSignal): Promise<void> {
    for await (const stored of commits) {
      while (this.full) await once(this.room, 'room', { signal });
      this.batch.push(stored);
      this.bytes += stored.bytes;
      this.wake?.();
    }
  }
}
