import { setImmediate as breathe } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { mongo } from 'mongoose';
import { UnreadableCommit, type LogEntry } from '#core';
import type { AggregateRef } from '#domain';
import type { Collections } from '../collections.js';
import type { ParkedDocument, PositionDocument } from '../documents.js';
import { Changes, type DocumentCache } from './changes.js';
import { eraseDocuments } from './erase-documents.js';
import { blamesTheCommit, Overtaken, isDuplicate } from './failures.js';
import { Heads } from './heads.js';
import { HeldOwners } from './held-owners.js';
import type { Placed } from './inflow.js';
import type { Projection } from './projection.js';

/** Commits that are projected before other work in the process, such as its heartbeat, gets a turn. */
const STRETCH = 50;

const aggregateOf = (entry: LogEntry): AggregateRef =>
  entry instanceof UnreadableCommit ? entry.aggregate : entry.commit.aggregate;

/**
 * Stores batches of some shards, in one transaction each. The transaction first moves each position from where this
 * writer left it, so of two writers with the same commit only one can store it. After it has thrown, what it
 * remembers is unreliable: make a new one.
 */
export class BatchWriter {
  positions = new Map<number, PositionDocument>();
  held = new HeldOwners(new Map());
  /** Counts the transactions that changed what is parked. */
  parkings = 0;
  private readonly cache: DocumentCache = new LRUCache({ max: 5000 });
  private heads: Heads;
  /** Until it meets a document that has outlived its position, it counts on there being none. */
  private fresh = true;

  constructor(
    private readonly shards: number[],
    private readonly projection: Projection,
    readonly collections: Collections,
    private readonly session: mongo.ClientSession,
  ) {
    this.heads = new Heads(collections);
  }

  async open(): Promise<void> {
    const { collections, shards } = this;
    for (const _id of shards)
      await collections
        .of('positions')
        .updateOne({ _id }, { $setOnInsert: { sequence: 0 } }, { upsert: true });
    this.positions = await this.storedPositions();
    if (this.positions.size < shards.length) throw new Overtaken();

    const parked = await collections
      .of('parked')
      .find({ shard: { $in: shards } })
      .toArray();
    this.held = new HeldOwners(new Map(parked.map((one) => [one._id, one])));
  }

  async checkCurrent(): Promise<void> {
    if (!isDeepStrictEqual(await this.storedPositions(), this.positions)) throw new Overtaken();
  }

  /** A batch that fails through a fault of its own is halved until the commit is found, which is then parked. */
  async store(batch: Placed[]): Promise<void> {
    try {
      await this.storeWhole(batch);
    } catch (error) {
      const [first, second] = batch;
      const outlived = this.fresh && isDuplicate(error);
      if (!first || !(outlived || blamesTheCommit(error))) throw error;
      this.cache.clear();
      this.heads = new Heads(this.collections);
      if (outlived) {
        this.fresh = false;
        await this.store(batch);
      } else if (second) {
        await this.store(batch.slice(0, batch.length >> 1));
        await this.store(batch.slice(batch.length >> 1));
      } else if (first.entry instanceof UnreadableCommit) throw error;
      else await this.storeWhole([{ ...first, entry: UnreadableCommit.of(first.entry, error) }]);
    }
  }

  /** Only over places where the shard has no message. */
  skipTo(shard: number, sequence: number): Promise<void> {
    return this.transact(new Map([[shard, sequence]]), () => Promise.resolve());
  }

  release({ _id, shard }: ParkedDocument): Promise<void> {
    return this.transact(new Map([[shard, 0]]), (changes, held) => held.release(_id, changes));
  }

  private async storedPositions(): Promise<Map<number, PositionDocument>> {
    const found = await this.collections
      .of('positions')
      .find({ _id: { $in: this.shards } })
      .toArray();
    return new Map(found.map((position) => [position._id, position]));
  }

  private async storeWhole(batch: Placed[]): Promise<void> {
    const { heads, projection, collections, session } = this;
    const aggregates = batch.map(({ entry }) => aggregateOf(entry));
    await heads.load(aggregates);
    const erasing = new Set(
      aggregates.flatMap(({ kind, ownerId }) =>
        kind === 'erasure' && !heads.owner(ownerId)?.erased ? ownerId : [],
      ),
    );
    const projected = [...erasing].filter((mission) => heads.owner(mission)?.version);
    const wanted = batch.filter(({ entry }) => {
      const { kind, ownerKind, ownerId } = aggregateOf(entry);
      const gone = erasing.has(ownerId) || heads.owner(ownerId)?.erased;
      return !gone && !this.held.holds(ownerId) && (ownerKind === 'mission' || projection.knows(kind));
    });
    // A large mission would not fit in a transaction, which then only removes what a slower writer has put back.
    for (const mission of projected) await eraseDocuments(collections, mission);
    if (projected.length > 0) this.cache.clear();
    await projection.prepare(wanted.flatMap(({ entry }) => (entry instanceof UnreadableCommit ? [] : entry)));

    const reached = new Map(batch.map(({ shard, entry }) => [shard, entry.sequence]));
    await this.transact(reached, async (changes, held) => {
      for (const mission of projected) await eraseDocuments(collections, mission, session);
      for (const mission of erasing) {
        heads.erase(mission);
        projection.forget(mission);
        await held.release(mission);
      }
      for (const [index, placed] of wanted.entries()) {
        if (index % STRETCH === STRETCH - 1) await breathe();
        await this.apply(placed, changes, held);
      }
      await heads.write(session);
    });
  }

  private async apply({ shard, entry }: Placed, changes: Changes, held: HeldOwners): Promise<void> {
    const { kind, ownerId } = aggregateOf(entry);
    const { sequence } = entry;
    const known = this.projection.knows(kind);
    if (held.holds(ownerId)) return;
    if (known && entry instanceof UnreadableCommit) return held.park(shard, entry, changes);
    await held.pass(ownerId, sequence, changes);
    const position = this.heads.count(ownerId, sequence);
    if (known && !(entry instanceof UnreadableCommit)) {
      this.heads.follow(entry);
      await this.projection.apply(entry, position, changes);
    } else if (await changes.has('missions', ownerId))
      await changes.update('missions', ownerId, () => ({ sequence }));
  }

  private async transact(
    reached: Map<number, number>,
    work: (changes: Changes, held: HeldOwners) => Promise<void>,
  ): Promise<void> {
    const { session, collections } = this;
    const moves = [...reached].map(([_id, sequence]) => {
      const from = this.positions.get(_id) ?? { _id, sequence: 0 };
      const to =
        sequence > from.sequence ? { ...from, sequence } : { ...from, retries: (from.retries ?? 0) + 1 };
      return { to, filter: { ...from, retries: from.retries ?? { $exists: false } } };
    });
    const held = this.held.copy();
    session.startTransaction({
      readConcern: { level: 'snapshot' },
      writeConcern: new mongo.WriteConcern('majority'),
    });
    try {
      const { matchedCount } = await collections.of('positions').bulkWrite(
        moves.map(({ filter, to }) => ({ replaceOne: { filter, replacement: to } })),
        { session },
      );
      if (matchedCount < moves.length) throw new Overtaken();
      const changes = new Changes(collections, session, this.cache, this.fresh);
      await work(changes, held);
      await changes.write();
      if (await held.write(collections, session)) this.parkings += 1;
      await session.commitTransaction();
    } finally {
      if (session.inTransaction()) await session.abortTransaction();
    }
    for (const { to } of moves) this.positions.set(to._id, to);
    this.held = held;
  }
}
