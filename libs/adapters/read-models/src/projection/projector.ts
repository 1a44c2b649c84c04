import { setTimeout as delay } from 'node:timers/promises';
import { mongo, type Connection } from 'mongoose';
import type { Bus, Logger } from '#core';
import { known } from '#domain';
import { Collections } from '../collections.js';
import type { ReplayDocument } from '../replay/documents.js';
import { ReplayRunner, type SearchIndexes } from '../replay/replay-runner.js';
import { Replays } from '../replay/replays.js';
import { BatchWriter } from './batch-writer.js';
import { Duty } from './duty.js';
import { Overtaken } from './failures.js';
import { Projection } from './projection.js';
import { ShardWriter } from './shard-writer.js';

const RETRY_MS = { first: 100, last: 3000 };
const BEATS_PER_LEASE = 6;
/** However long the lease, a switch of generations is noticed this soon. */
const LONGEST_BEAT_MS = 1000;
/** A replay waits for a beat of every copy before it ends. */
const REPLAY_BEAT_MS = 200;
const SWEEP_MS = 5000;
const REPLAY_TRIES = 20;
const REPLAY_LANES = 4;

const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  delay(ms, undefined, { signal }).catch(() => undefined);
const idOf = (session: mongo.ClientSession): string =>
  known(session.id, 'a session').id.toUUID().toHexString();
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/**
 * One copy of the projector. The copies that are alive divide the shards among them, and the one with the first
 * runs replays. That only saves work: the positions keep the documents right even while two copies disagree.
 */
export class Projector {
  private readonly collections: Collections;
  private readonly replays: Replays;
  private readonly sessions: { live: mongo.ClientSession; builders: mongo.ClientSession[] };
  private readonly id: string;
  private readonly stopping = new AbortController();
  private readonly duties = {
    shards: new Duty(),
    replay: new Duty(),
    indexes: new Duty(),
    sweep: new Duty(),
  };
  private attending?: Promise<void>;

  constructor(
    connection: Connection,
    private readonly bus: Pick<Bus, 'log' | 'feed' | 'parking' | 'signals'>,
    private readonly indexes: SearchIndexes,
    private readonly leaseMs: number,
    private readonly logger: Logger,
  ) {
    this.collections = new Collections(connection, bus.feed.id);
    this.replays = new Replays(this.collections);
    const client = connection.getClient();
    this.sessions = {
      live: client.startSession(),
      builders: Array.from({ length: REPLAY_LANES }, () => client.startSession()),
    };
    this.id = idOf(this.sessions.live);
  }

  async start(): Promise<void> {
    await this.collections.dropOtherLayouts();
    this.attending = this.attend();
  }

  /** Finishes the batch in hand, and leaves its shards to the other copies. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.attending;
    await Promise.all(Object.values(this.duties).map((duty) => duty.drop()));
    await this.collections.shared('projectors').deleteOne({ _id: this.id });
    await Promise.all(
      Object.values(this.sessions)
        .flat()
        .map((session) => session.endSession()),
    );
  }

  private async attend(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const replaying = await this.beat().catch((error: unknown) => {
        this.logger.warn({ err: error }, 'Could not reach the other projectors');
        return false;
      });
      await pause(
        Math.min(this.leaseMs / BEATS_PER_LEASE, replaying ? REPLAY_BEAT_MS : LONGEST_BEAT_MS),
        signal,
      );
    }
  }

  /** Whether a replay is running. */
  private async beat(): Promise<boolean> {
    const { duties } = this;
    const shards = await this.fairShare();
    const { live: generation, replays } = await this.replays.read();
    const live = this.collections.in(generation);
    const replay = replays.find(({ state }) => state === 'running');
    const leads = shards.includes(0);
    duties.shards.take(`${generation} ${shards.join()}`, (signal) => this.project(shards, live, signal));
    if (leads) duties.sweep.take('sweep', (signal) => this.sweep(signal));
    else void duties.sweep.drop();
    if (replay && leads) duties.replay.take(replay.generation, (signal) => this.run(replay, live, signal));
    else void duties.replay.drop();
    if (replay?.phase === 'indexing')
      duties.indexes.take(replay.generation, (signal) => this.index(replay, signal));
    if (!replay) void duties.indexes.drop();
    return replay !== undefined;
  }

  /** Times come from the database's clock alone. */
  private async fairShare(): Promise<number[]> {
    const register = this.collections.shared('projectors');
    const beat = {
      $currentDate: { seenAt: true },
      $set: { builders: this.sessions.builders.map(idOf) },
    } as const;
    await register.updateOne({ _id: this.id }, beat, { upsert: true });
    const copies = await register.find({}, { sort: { _id: 1 } }).toArray();
    const now = Math.max(...copies.map(({ seenAt }) => seenAt.getTime()));
    const alive = copies.filter(({ seenAt }) => now - seenAt.getTime() < this.leaseMs);
    for (const silent of copies.filter((copy) => !alive.includes(copy))) {
      // A transaction outlives its process, and would hold the positions for a minute.
      const killSessions = [silent._id, ...(silent.builders ?? [])].map((id) => ({ id: new mongo.UUID(id) }));
      await this.collections.connection.getClient().db('admin').command({ killSessions });
      await register.deleteOne(silent);
    }
    const place = alive.findIndex(({ _id }) => _id === this.id);
    return [...Array(this.bus.feed.shards).keys()].filter((shard) => shard % alive.length === place);
  }

  private project(shards: number[], live: Collections, signal: AbortSignal): Promise<void> {
    this.logger.info({ shards }, 'Projecting');
    const projection = new Projection(this.bus.log);
    return this.persist('Projecting', signal, () =>
      new ShardWriter(new BatchWriter(shards, projection, live, this.sessions.live), this.bus).run(signal),
    );
  }

  private run(replay: ReplayDocument, live: Collections, signal: AbortSignal): Promise<void> {
    this.logger.info({ replay: replay.id, kind: replay.kind }, 'Replaying the log');
    return this.persistIn(replay, signal, () =>
      new ReplayRunner(replay, live, this.bus, this.sessions.builders, signal).run(),
    );
  }

  private index(replay: ReplayDocument, signal: AbortSignal): Promise<void> {
    return this.persistIn(replay, signal, async () =>
      this.replays.update(replay.id, { [`indexes.${this.id}`]: await this.indexes.replay(replay.kind) }),
    );
  }

  private sweep(signal: AbortSignal): Promise<void> {
    return this.persist('Dropping old read models', signal, async () => {
      while (!signal.aborted) {
        await this.collections.dropGenerationsBut(() => this.replays.wantedGenerations());
        await pause(SWEEP_MS, signal);
      }
    });
  }

  /** Someone waits for a replay, so it gives up in the end, and says why. */
  private persistIn({ id }: ReplayDocument, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    let tries = 0;
    return this.persist('The replay', signal, () =>
      work().catch((error: unknown) => {
        if (signal.aborted || ++tries < REPLAY_TRIES) throw error;
        return this.replays.end(id, { state: 'failed', problem: messageOf(error) });
      }),
    );
  }

  private async persist(what: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    const stopped = (): boolean => signal.aborted;
    for (let wait = RETRY_MS.first; !stopped(); wait = Math.min(wait * 2, RETRY_MS.last)) {
      const started = Date.now();
      try {
        await work();
        return;
      } catch (error) {
        if (stopped()) return;
        if (error instanceof Overtaken) this.logger.info({}, 'The positions have moved; going on from there');
        else this.logger.warn({ err: error }, `${what} failed; going on from what is stored`);
      }
      if (Date.now() - started > RETRY_MS.last) wait = RETRY_MS.first;
      await pause(wait, signal);
    }
  }
}
