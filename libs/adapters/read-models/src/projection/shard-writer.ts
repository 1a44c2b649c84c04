import { setMaxListeners } from 'node:events';

import { UnreadableCommit, type Bus } from '#core';
import type { ParkedDocument } from '../documents.js';
import type { BatchWriter } from './batch-writer.js';
import { batchesOf, Inflow, inShard } from './inflow.js';
import { Pace } from './pace.js';

const IDLE_CHECK_MS = 1000;
const BATCH_COMMITS = 1500;
const READER = 'projection';

/** Keeps some shards of the live generation current, and retries and reports what is parked in them. */
export class ShardWriter {
  private retryDue = true;

  constructor(
    private readonly writer: BatchWriter,
    private readonly bus: Pick<Bus, 'log' | 'feed' | 'parking' | 'signals'>,
  ) {}

  /** Ends only by throwing, also when the signal aborts. */
  async run(stop: AbortSignal): Promise<never> {
    const { writer, bus } = this;
    await writer.open();
    // After the positions, so that a drop which takes the indexes is noticed.
    await writer.collections.createIndexes();
    const ended = new AbortController();
    const signal = AbortSignal.any([stop, ended.signal]);
    setMaxListeners(0, signal);
    const stopListening = bus.parking.onRetry(() => (this.retryDue = true));
    const tails = [...writer.positions].map(([shard, { sequence }]) =>
      inShard(shard, bus.feed.tail({ shard }, sequence, signal)),
    );
    const pace = new Pace();
    const inflow = new Inflow(tails, BATCH_COMMITS, signal, pace);
    const stopHearing = bus.signals.onHurry(() => {
      pace.hint();
      inflow.reconsider();
    });
    try {
      for (;;) {
        stop.throwIfAborted();
        if (this.retryDue) await this.retryAll();
        const batch = await inflow.take(IDLE_CHECK_MS);
        if (!batch) throw new Error('The feed of a shard has ended');

        const { parkings } = writer;
        await (batch.length > 0 ? pace.time(() => writer.store(batch)) : writer.checkCurrent());
        if (writer.parkings !== parkings) await this.report();
      }
    } finally {
      stopListening();
      stopHearing();
      ended.abort();
    }
  }

  private async retryAll(): Promise<void> {
    this.retryDue = false;
    for (const parked of [...this.writer.held.parked.values()]) await this.retry(parked);
    await this.report(true);
  }

  /** Takes one owner up to where its shard has got. */
  private async retry(parked: ParkedDocument): Promise<void> {
    const { writer } = this;
    const { _id: owner, shard, sequence, aggregate } = parked;
    const through = writer.positions.get(shard)?.sequence ?? 0;
    writer.held.resuming = owner;
    const missed = inShard(shard, this.bus.feed.range(aggregate, sequence - 1, through));
    for await (const batch of batchesOf(missed, BATCH_COMMITS)) {
      await writer.store(batch);
      if (writer.held.holds(owner)) return;
    }
    await writer.release(parked);
    writer.held.resuming = undefined;
  }

  private async report(tried = false): Promise<void> {
    const { feed, log, parking } = this.bus;
    const { positions, held } = this.writer;
    const listed = (await parking.list(READER)).filter(({ obstacle }) =>
      positions.has(feed.shardOf(obstacle.aggregate.ownerId)),
    );
    for (const { _id, aggregate, sequence, flaw, why } of held.parked.values()) {
      // An erasure takes commits from under a projection that is behind, and its tombstone is yet to come.
      if ((tried || !listed.some((one) => one.sequence === sequence)) && !(await log.isErased(_id)))
        await parking.park(READER, sequence, new UnreadableCommit(aggregate, sequence, flaw, why));
    }
    for (const { sequence, obstacle } of listed)
      if (held.parked.get(obstacle.aggregate.ownerId)?.sequence !== sequence)
        await parking.release(READER, sequence);
  }
}
