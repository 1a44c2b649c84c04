import { setTimeout as delay } from 'node:timers/promises';
import { mongo, type Connection } from 'mongoose';
import type { Bus, Logger } from '#core';
import { known } from '#domain';
import { Collections } from '../collections.js';
import { Projection } from './projection.js';
import { Overtaken, ShardWriter } from './shard-writer.js';

const RETRY_MS = { first: 100, last: 3000 };
const BEATS_PER_LEASE = 6;

const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  delay(ms, undefined, { signal }).catch(() => undefined);

/**
 * One copy of the projector. The copies that are alive divide the shards among them. That only saves work:
 * the positions keep the documents right even while two copies disagree.
 */
export class Projector {
  private readonly collections: Collections;
  private readonly projection: Projection;
  private readonly session: mongo.ClientSession;
  private readonly id: string;
  private readonly stopping = new AbortController();
  private share?: { shards: number[]; stop: AbortController; writing: Promise<void> };
  private attending?: Promise<void>;

  constructor(
    connection: Connection,
    private readonly bus: Pick<Bus, 'log' | 'feed'>,
    private readonly leaseMs: number,
    private readonly logger: Logger,
  ) {
    this.collections = new Collections(connection, bus.feed.id);
    this.projection = new Projection(bus.log);
    this.session = connection.getClient().startSession();
    this.id = known(this.session.id, 'a session').id.toUUID().toHexString();
  }

  async start(): Promise<void> {
    await this.collections.dropOtherGenerations();
    this.attending = this.attend();
  }

  /** Finishes the batch in hand, and leaves its shards to the other copies. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.attending;
    this.share?.stop.abort();
    await this.share?.writing;
    await this.collections.of('projectors').deleteOne({ _id: this.id });
    await this.session.endSession();
  }

  private async attend(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        this.take(await this.fairShare());
      } catch (error) {
        this.logger.warn({ err: error }, 'Could not reach the other projectors');
      }
      await pause(this.leaseMs / BEATS_PER_LEASE, signal);
    }
  }

  /** Times come from the database's clock alone. */
  private async fairShare(): Promise<number[]> {
    const register = this.collections.of('projectors');
    await register.updateOne({ _id: this.id }, { $currentDate: { seenAt: true } }, { upsert: true });
    const copies = await register.find({}, { sort: { _id: 1 } }).toArray();
    const now = Math.max(...copies.map(({ seenAt }) => seenAt.getTime()));
    const alive = copies.filter(({ seenAt }) => now - seenAt.getTime() < this.leaseMs);
    for (const silent of copies.filter((copy) => !alive.includes(copy))) {
      // A transaction outlives its process, and would hold the positions for a minute.
      const { connection } = this.collections;
      await connection
        .getClient()
        .db('admin')
        .command({ killSessions: [{ id: new mongo.UUID(silent._id) }] });
      await register.deleteOne(silent);
    }
    const place = alive.findIndex(({ _id }) => _id === this.id);
    return [...Array(this.bus.feed.shards).keys()].filter((shard) => shard % alive.length === place);
  }

  private take(shards: number[]): void {
    const previous = this.share;
    if (shards.join() === previous?.shards.join()) return;
    this.logger.info({ shards }, 'Projecting');
    previous?.stop.abort();
    const stop = new AbortController();
    const writing = Promise.resolve(previous?.writing).then(() => this.write(shards, stop.signal));
    this.share = { shards, stop, writing };
  }

  private async write(shards: number[], signal: AbortSignal): Promise<void> {
    for (let wait = RETRY_MS.first; !signal.aborted; wait = Math.min(wait * 2, RETRY_MS.last)) {
      const started = Date.now();
      const writer = new ShardWriter(shards, this.bus.feed, this.projection, this.collections, this.session);
      await writer.run(signal).catch((error: unknown) => {
        if (signal.aborted) return;
        if (error instanceof Overtaken) this.logger.info({}, 'The positions have moved; going on from there');
        else this.logger.warn({ err: error }, 'Projecting failed; going on from the stored positions');
      });
      if (Date.now() - started > RETRY_MS.last) wait = RETRY_MS.first;
      await pause(wait, signal);
    }
  }
}
