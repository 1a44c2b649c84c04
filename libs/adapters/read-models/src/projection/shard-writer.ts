import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { mongo } from 'mongoose';
import type { LogFeed, StoredCommit } from '#core';
import type { Collections } from '../collections.js';
import { Changes, type DocumentCache } from './changes.js';
import { Inflow } from './inflow.js';
import type { Projection } from './projection.js';

/** The least time from one transaction's start to the next, unless a full batch waits. */
const PACE_MS = 40;
const IDLE_CHECK_MS = 1000;

/** Another writer has moved a position, or the database was dropped. */
export class Overtaken extends Error {}

/**
 * Projects some shards, in one transaction for each batch. The transaction first moves each position from
 * where this writer left it, so of two writers with the same commit only one can store it. After any failure,
 * what it remembers is unreliable: make a new one.
 */
export class ShardWriter {
  private positions = new Map<number, number>();
  private readonly cache: DocumentCache = new LRUCache({ max: 5000 });

  constructor(
    private readonly shards: number[],
    private readonly feed: LogFeed,
    private readonly projection: Projection,
    private readonly collections: Collections,
    private readonly session: mongo.ClientSession,
  ) {}

  /** Ends only by throwing, also when the signal aborts. */
  async run(stop: AbortSignal): Promise<never> {
    for (const _id of this.shards) {
      await this.collections
        .of('positions')
        .updateOne({ _id }, { $setOnInsert: { sequence: 0 } }, { upsert: true });
    }
    this.positions = await this.storedPositions();
    if (this.positions.size < this.shards.length) throw new Overtaken();
    // After the positions, so that a drop which takes the indexes is noticed.
    await this.collections.createIndexes();
    const ended = new AbortController();
    const signal = AbortSignal.any([stop, ended.signal]);
    setMaxListeners(0, signal);
    try {
      const inflow = new Inflow(this.feed, this.positions, signal);
      for (;;) {
        stop.throwIfAborted();
        const batch = await inflow.take(IDLE_CHECK_MS);
        const next = performance.now() + PACE_MS;
        if (batch.length > 0) await this.store(batch);
        else if (!isDeepStrictEqual(await this.storedPositions(), this.positions)) throw new Overtaken();
        if (!inflow.full && performance.now() < next) await delay(next - performance.now());
      }
    } finally {
      ended.abort();
    }
  }

  private async storedPositions(): Promise<Map<number, number>> {
    const found = await this.collections
      .of('positions')
      .find({ _id: { $in: this.shards } })
      .toArray();
    return new Map(found.map(({ _id, sequence }) => [_id, sequence]));
  }

  private async store(batch: StoredCommit[]): Promise<void> {
    const { session, collections } = this;
    const reached = new Map(
      batch.map(({ commit, sequence }) => [this.feed.shardOf(commit.aggregate.ownerId), sequence]),
    );
    const moves = [...reached].map(([_id, sequence]) => ({
      updateOne: { filter: { _id, sequence: this.positions.get(_id) }, update: { $set: { sequence } } },
    }));
    await this.projection.prepare(batch);
    session.startTransaction({
      readConcern: { level: 'snapshot' },
      writeConcern: new mongo.WriteConcern('majority'),
    });
    try {
      const { matchedCount } = await collections.of('positions').bulkWrite(moves, { session });
      if (matchedCount < moves.length) throw new Overtaken();
      const changes = new Changes(collections, session, this.cache);
      for (const stored of batch) await this.projection.apply(stored, changes);
      await changes.write();
      await session.commitTransaction();
    } finally {
      if (session.inTransaction()) await session.abortTransaction();
    }
    for (const [shard, sequence] of reached) this.positions.set(shard, sequence);
  }
}
