import { setTimeout as delay } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import { UnreadableCommit, type Bus } from '#core';
import { COLLECTION_NAMES, type Collections } from '../collections.js';
import type { Documents } from '../documents.js';
import { BatchWriter } from '../projection/batch-writer.js';
import { batchesOf, inShard, type Placed } from '../projection/inflow.js';
import { Projection } from '../projection/projection.js';
import { compareDocuments, type Stored } from './compare-generations.js';
import type { Difference, IndexReport, ReplayDocument } from './documents.js';
import { hasReached, positionsOf, type Positions } from './live-generation.js';
import { Replays } from './replays.js';

const BATCH_COMMITS = 1000;
/** A rebuild switches once a round of catching up is this short, and the live writers do the rest. */
const CLOSE_ENOUGH = 500;
const LISTED_DIFFERENCES = 100;
const LOOK_MS = 100;

/** The indexes that one copy of the service holds in memory. Each is built afresh beside the one in use. */
export interface SearchIndexes {
  replay(kind: ReplayDocument['kind']): Promise<IndexReport>;
}

/** Carries out one replay. It goes on from wherever an earlier try got to, and only its last write touches what is live. */
export class ReplayRunner {
  private readonly replays: Replays;
  private readonly built: Collections;
  /** Each has some of the shards, so that one projects while another waits for MongoDB. */
  private readonly writers: BatchWriter[];
  private readonly shards: number[];
  private readonly result = { documents: 0, differenceCount: 0, differences: [] as Difference[] };

  constructor(
    private readonly replay: ReplayDocument,
    private readonly live: Collections,
    private readonly bus: Pick<Bus, 'log' | 'feed'>,
    sessions: mongo.ClientSession[],
    private readonly signal: AbortSignal,
  ) {
    this.replays = new Replays(live);
    this.built = live.in(replay.generation);
    this.shards = [...Array(bus.feed.shards).keys()];
    const projection = new Projection(bus.log);
    this.writers = sessions.map((session, lane) => {
      const own = this.shards.filter((shard) => shard % sessions.length === lane);
      return new BatchWriter(own, projection, this.built, session);
    });
  }

  async run(): Promise<void> {
    const { id } = this.replay;
    await this.replays.update(id, {
      phase: 'projecting',
      totalCommits: await this.bus.feed.backlog('all', 0),
    });
    for (const writer of this.writers) await writer.open();
    await this.built.createIndexes();
    await (this.replay.kind === 'rebuild' ? this.rebuild() : this.check());
  }

  private async rebuild(): Promise<void> {
    const { id, generation } = this.replay;
    await this.advance(await this.endOfLog());
    await this.awaitIndexes();
    // A log that grows as fast as it is replayed would never be caught, and the live writers would be behind too.
    for (
      let last = Infinity, now;
      (now = await this.advance(await this.endOfLog())) > CLOSE_ENOUGH && now < last;
    )
      last = now;
    await this.passPurged();
    for (const writer of this.writers) await writer.checkCurrent();
    await this.replays.end(id, { state: 'switched', replaced: this.live.generation }, generation);
  }

  /** An erasure can take a shard's last message. Readers have seen its place, and stay on the old generation until this one has it. */
  private async passPurged(): Promise<void> {
    const seen = await positionsOf(this.live);
    const [end, last] = await Promise.all([this.endOfLog(), this.bus.feed.lastSequence('all')]);
    await this.advance(end);
    for (const writer of this.writers)
      for (const [shard, { sequence }] of [...writer.positions]) {
        const target = Math.min(seen.get(shard) ?? 0, last);
        if (sequence < target && sequence >= (end.get(shard) ?? 0)) await writer.skipTo(shard, target);
      }
  }

  /** Waits for what the log has now, less what is erased meanwhile. */
  private async awaitLive(): Promise<void> {
    const end = await this.endOfLog();
    while (!hasReached(await positionsOf(this.live), end)) {
      await this.pause();
      for (const [shard, now] of await this.endOfLog()) end.set(shard, Math.min(now, end.get(shard) ?? 0));
    }
  }

  private async check(): Promise<void> {
    const { replays, result, replay } = this;
    await this.awaitLive();
    await this.advance(await positionsOf(this.live));
    for (const id of (await this.awaitIndexes()).flatMap(({ differing }) => differing))
      this.note({ collection: 'search', id, kind: 'changed', fields: [] });
    await replays.update(replay.id, { phase: 'comparing' });
    for (const name of COLLECTION_NAMES.filter((one) => one !== 'positions')) {
      await this.compare(name);
      await replays.update(replay.id, result);
    }
    await replays.end(replay.id, { state: result.differenceCount > 0 ? 'different' : 'equal' });
  }

  /** The live documents go on changing, so they are read at one instant, and the rebuilt ones are taken just as far. */
  private async compare(name: keyof Documents): Promise<void> {
    const { live, built } = this;
    await live.connection.getClient().withSession({ snapshot: true }, async (session) => {
      await this.advance(await positionsOf(live, session));
      const all = (collections: Collections, options = {}): mongo.FindCursor<Stored> =>
        collections.of(name).find<Stored>({}, { ...options, sort: { _id: 1 } });
      const isBeingErased = async (_id: string): Promise<boolean> =>
        (await this.bus.log.isErased(_id)) && !(await live.of('heads').findOne({ _id }, { session }))?.erased;
      const excused = new Map<string, boolean>();
      for await (const found of compareDocuments(all(live, { session }), all(built))) {
        this.signal.throwIfAborted();
        this.result.documents += 1;
        if (!found) continue;
        const { owner, ...difference } = found;
        if (!excused.has(owner)) excused.set(owner, await isBeingErased(owner));
        if (!excused.get(owner)) this.note({ collection: name, ...difference });
      }
    });
  }

  private note(difference: Difference): void {
    if (this.result.differenceCount++ < LISTED_DIFFERENCES) this.result.differences.push(difference);
  }

  /** Every copy that is alive does its own. */
  private async awaitIndexes(): Promise<IndexReport[]> {
    await this.replays.update(this.replay.id, { phase: 'indexing' });
    for (;;) {
      const copies = await this.live.shared('projectors').distinct('_id');
      const reports =
        (await this.replays.read()).replays.find(({ id }) => id === this.replay.id)?.indexes ?? {};
      if (copies.every((copy) => copy in reports)) return Object.values(reports);
      await this.pause();
    }
  }

  private async endOfLog(): Promise<Positions> {
    const last = async (shard: number) => [shard, await this.bus.feed.lastSequence({ shard })] as const;
    return new Map(await Promise.all(this.shards.map(last)));
  }

  /** Gives how many commits that took. It waits for every writer even if one fails, since the next try takes their sessions. */
  private async advance(targets: Positions): Promise<number> {
    const runs = this.writers.map((writer) => this.advanceOne(writer, targets));
    await Promise.allSettled(runs);
    return (await Promise.all(runs)).reduce((sum, commits) => sum + commits, 0);
  }

  private async advanceOne(writer: BatchWriter, targets: Positions): Promise<number> {
    let commits = 0;
    for await (const batch of batchesOf(this.upTo(writer, targets), BATCH_COMMITS)) {
      this.signal.throwIfAborted();
      await writer.store(batch);
      const events = batch.reduce(
        (sum, { entry }) => sum + (entry instanceof UnreadableCommit ? 0 : entry.commit.events.length),
        0,
      );
      await this.replays.count(this.replay.id, { commits: batch.length, events });
      commits += batch.length;
    }
    return commits;
  }

  /** One shard after another, so that a batch has few missions, and each of their documents is written seldom. */
  private async *upTo({ positions }: BatchWriter, targets: Positions): AsyncIterable<Placed> {
    for (const [shard, { sequence }] of [...positions])
      yield* inShard(shard, this.bus.feed.range({ shard }, sequence, targets.get(shard) ?? 0));
  }

  private pause(): Promise<void> {
    return delay(LOOK_MS, undefined, { signal: this.signal });
  }
}
