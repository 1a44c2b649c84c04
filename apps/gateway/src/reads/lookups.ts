import { Inject, Injectable } from '@nestjs/common';
import type { Bus, LogScope } from '#core';
import { missionRef, scheduleRef, type AggregateRef, erasureRef } from '#domain';
import { BUS } from '#platform';
import {
  ChangeWatch,
  ReadModels,
  type EventPlace,
  type MissionDocument,
  type ScheduleDocument,
} from '#read-models';
import { ApiError, databaseDiskFull } from '../api-error.js';
import type { Freshness, LookupArgs } from '../schema/queries.js';
import { Bell } from './bell.js';
import { Cursors, reload } from './cursors.js';

/** Longer than it takes, by default, for a dead projector's shards to be taken over. */
const PATIENCE_MS = 10_000;

interface Target {
  shard: number;
  sequence: number;
}

/** Read-your-writes: holds a query until the projection has all that the log had when the query came in. */
@Injectable()
export class Lookups {
  constructor(
    private readonly store: ReadModels,
    private readonly watch: ChangeWatch,
    private readonly cursors: Cursors,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  async mission({ id, ...freshness }: LookupArgs): Promise<MissionDocument | null> {
    await this.awaitOwner(missionRef(id), freshness);
    return this.store.get('missions', id);
  }

  async schedule({ id, ...freshness }: LookupArgs): Promise<ScheduleDocument | null> {
    await this.awaitOwner(scheduleRef(id), freshness);
    return this.store.get('schedules', id);
  }

  awaitAll(freshness: Freshness): Promise<void> {
    const shards = [...Array(this.bus.feed.shards).keys()];
    return this.awaitLog(freshness, () =>
      Promise.all(shards.map(async (shard) => ({ shard, sequence: await this.lastSequence({ shard }) }))),
    );
  }

  /** The sequence of the last commit that an owner has, or 0 if there is no such owner. */
  async headOf(owner: AggregateRef): Promise<number> {
    return /^[\w-]{1,100}$/.test(owner.ownerId) ? this.lastSequence(owner) : 0;
  }

  /** A log that was restored from a backup has the same id, and may end before the cursor. */
  async placeInLog(cursor: string): Promise<EventPlace & Target> {
    const place = this.cursors.placeOf(cursor);
    if (place.sequence > (await this.lastSequence({ shard: place.shard }))) throw reload();
    return place;
  }

  private lastSequence(scope: LogScope): Promise<number> {
    return this.bus.feed.lastSequence(scope).catch(() => {
      throw new ApiError(
        'UNAVAILABLE',
        'NATS does not answer. Try again in a moment, or query with allowStale.',
      );
    });
  }

  awaitOwner(owner: AggregateRef, freshness: Freshness): Promise<void> {
    const shard = this.bus.feed.shardOf(owner.ownerId);
    // All that the log has of an erased mission is its tombstone.
    const head = async (): Promise<number> =>
      (await this.headOf(owner)) || this.headOf(erasureRef(owner.ownerId));
    return this.awaitLog(freshness, async () => [{ shard, sequence: await head() }]);
  }

  private async awaitLog({ atLeast, allowStale }: Freshness, heads: () => Promise<Target[]>): Promise<void> {
    if (allowStale) return;
    const targets = atLeast === undefined ? await heads() : [await this.placeInLog(atLeast)];
    const bell = new Bell(AbortSignal.timeout(PATIENCE_MS));
    const stop = this.watch.on('positions', bell.ring);
    try {
      do {
        const positions = await this.store.positions();
        if (targets.every(({ shard, sequence }) => (positions.get(shard) ?? 0) >= sequence)) return;
        this.bus.signals.hurry();
      } while (await bell.wait());
    } finally {
      stop();
    }
    throw (
      databaseDiskFull() ??
      new ApiError(
        'PROJECTION_BEHIND',
        'The read models are behind the log: the memory service is down, or is still catching up. No command is lost. Try again, or query with allowStale.',
      )
    );
  }
}
