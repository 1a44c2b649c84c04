import { EventEmitter, once } from 'node:events';
import { UnreadableCommit, type LogEntry } from '#core';

import type { Pace } from './pace.js';

const BATCH_BYTES = 4 * 1024 * 1024;

export interface Placed {
  shard: number;
  entry: LogEntry;
}

export async function* inShard(shard: number, entries: AsyncIterable<LogEntry>): AsyncIterable<Placed> {
  for await (const entry of entries) yield { shard, entry };
}

/** Gathers the commits of several sources into one batch, and stops reading while that is full. */
export class Inflow {
  private batch: Placed[] = [];
  private bytes = 0;
  private since = 0;
  private dueAt = 0;
  private failure?: Error;
  private exhausted = false;
  private wake?: () => void;
  private readonly room = new EventEmitter().setMaxListeners(0);

  constructor(
    sources: AsyncIterable<Placed>[],
    private readonly mostCommits: number,
    signal: AbortSignal,
    private readonly pace?: Pace,
  ) {
    for (const source of sources) {
      void this.gather(source, signal)
        .catch((error: unknown) => {
          this.failure ??= error as Error;
        })
        .then(() => {
          this.exhausted = true;
          this.wake?.();
        });
    }
  }

  get full(): boolean {
    return this.batch.length >= this.mostCommits || this.bytes >= BATCH_BYTES;
  }

  /**
   * All that has come in, as soon as there is any and it is due; nothing if none comes within the time. Undefined once
   * a source has ended.
   */
  async take(patienceMs: number): Promise<Placed[] | undefined> {
    const patience = performance.now() + patienceMs;
    while (!this.exhausted && !this.full) {
      this.dueAt = this.batch.length > 0 ? (this.pace?.dueAt(this.since) ?? 0) : patience;
      const waitMs = this.dueAt - performance.now();
      if (waitMs <= 0) break;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, waitMs);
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
    return batch.length === 0 && this.exhausted ? undefined : batch;
  }

  /** For when the batch may be due sooner than it was. */
  reconsider(): void {
    if (this.full || (this.pace?.dueAt(this.since) ?? 0) < this.dueAt) this.wake?.();
  }

  private async gather(source: AsyncIterable<Placed>, signal: AbortSignal): Promise<void> {
    for await (const placed of source) {
      while (this.full) await once(this.room, 'room', { signal });
      if (this.batch.push(placed) === 1) this.since = performance.now();
      if (!(placed.entry instanceof UnreadableCommit)) this.bytes += placed.entry.bytes;
      this.pace?.note(placed.entry);
      this.reconsider();
    }
  }
}

/** One source to its end, in batches. It reads ahead while the caller works on the last. */
export async function* batchesOf(
  source: AsyncIterable<Placed>,
  mostCommits: number,
): AsyncIterable<Placed[]> {
  const ended = new AbortController();
  const inflow = new Inflow([source], mostCommits, ended.signal);
  try {
    for (let batch; (batch = await inflow.take(1000));) if (batch.length > 0) yield batch;
  } finally {
    ended.abort();
  }
}
