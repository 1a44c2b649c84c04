import { setTimeout as delay } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { Bus } from '#core';
import { missionRef } from '#domain';
import { BUS } from '#platform';
import { ChangeWatch, ReadModels, type EventPlace, type MissionDocument, matches } from '#read-models';
import { ApiError, isDatabaseFault } from '../api-error.js';
import type { Delta, Event } from '../schema/activity.js';
import type { FollowArgs, StateArgs } from '../schema/queries.js';
import { Bell } from './bell.js';
import { DeltaBuffer } from './delta-buffer.js';
import { Lookups } from './lookups.js';
import { Pages } from './pages.js';
import { PoolWatch } from '../pools/pool-watch.js';

const EVENTS_AT_ONCE = { limit: 200, maxBytes: 256 * 1024 };
const RETRY_MS = 500;

type EventsRead = ReturnType<ReadModels['events']>;

/** A generator does not hear `return` while it waits, so its bell is told too. */
export function stoppable<Item>(produce: (bell: Bell) => AsyncGenerator<Item>): AsyncIterableIterator<Item> {
  const stop = new AbortController();
  const items = produce(new Bell(stop.signal));
  return {
    next: () => items.next(),
    return() {
      stop.abort();
      return items.return(undefined);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** The next item is read only once the socket has taken the last, so a slow subscriber builds no backlog here. */
@Injectable()
export class MissionStreams {
  /** Each follower's bell, and its mission until that is erased. */
  private readonly followers = new Map<Bell, string>();
  private readonly reading = new Map<string, Map<string, EventsRead>>();

  constructor(
    private readonly store: ReadModels,
    private readonly watch: ChangeWatch,
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly pools: PoolWatch,
    @Inject(BUS) private readonly bus: Bus,
  ) {
    bus.log.onErased((erased) => {
      for (const [bell, mission] of this.followers)
        if (mission === erased && this.followers.delete(bell)) bell.ring();
    });
  }

  states(args: StateArgs): AsyncIterableIterator<MissionDocument> {
    return stoppable((bell) => this.followStates(args, bell));
  }

  events(args: FollowArgs): AsyncIterableIterator<Event> {
    return stoppable((bell) => this.followEvents(args, bell));
  }

  deltas(mission: string): AsyncIterableIterator<Delta> {
    return stoppable((bell) => this.followDeltas(mission, bell));
  }

  private async *followStates(
    { mission, statusOnly }: StateArgs,
    bell: Bell,
  ): AsyncGenerator<MissionDocument> {
    // Never a state from before the subscription, nor one that a rebuild passes through.
    let least = await this.headOf(mission);
    let last = least;
    let status: string | undefined;
    const ignores = (sameStatus = false): boolean =>
      sameStatus && statusOnly === true && status !== undefined;
    // The same state may now have another reason.
    const stop = this.pools.onChange(() => {
      least = last;
      bell.ring();
    });
    try {
      const read = (): Promise<MissionDocument | null> => this.store.get('missions', mission);
      for await (const document of this.readOnChange(mission, bell, read, ignores)) {
        if (!document || (document.sequence < least && !document.beforeParking)) continue;
        last = document.sequence;
        // A parked one may never get further, and can leave that state with no new commit.
        least = document.beforeParking ? last : last + 1;
        if (statusOnly && document.status === status) continue;
        status = document.status;
        yield document;
      }
    } finally {
      stop();
    }
  }

  private async *followEvents({ mission, after, ...filter }: FollowArgs, bell: Bell): AsyncGenerator<Event> {
    let place: EventPlace = after === undefined ? { sequence: 0 } : await this.lookups.placeInLog(after);
    await this.headOf(mission);
    for await (const { items, more } of this.readOnChange(mission, bell, () =>
      this.eventsAfter(mission, place),
    )) {
      for (const event of items) {
        place = { sequence: event.sequence, index: event.index };
        if (matches(event, filter)) yield this.pages.eventOf(event);
      }
      if (more) bell.ring();
    }
  }

  /** Followers at the same place share a read, unless the mission has changed since it began. */
  private eventsAfter(mission: string, place: EventPlace): EventsRead {
    const reads = this.reading.get(mission) ?? new Map<string, EventsRead>();
    const key = `${place.sequence}.${place.index ?? ''}`;
    const read =
      reads.get(key) ?? this.store.events(mission, place, EVENTS_AT_ONCE).finally(() => reads.delete(key));
    this.reading.set(mission, reads.set(key, read));
    return read;
  }

  private async *followDeltas(mission: string, bell: Bell): AsyncGenerator<Delta> {
    await this.headOf(mission);
    const buffer = new DeltaBuffer();
    const stop = this.bus.signals.onDelta(mission, (delta) => {
      buffer.add(delta);
      bell.ring();
    });
    try {
      while (await bell.wait()) yield* buffer.drain();
    } finally {
      stop();
    }
  }

  /** Reads now and after each change, and sits out the database's absence. */
  async *readOnChange<Found>(
    mission: string,
    bell: Bell,
    read: () => Promise<Found>,
    ignores?: (sameStatus?: boolean) => boolean,
  ): AsyncGenerator<Found> {
    const stop = this.watch.on({ mission }, (sameStatus) => {
      this.reading.delete(mission);
      if (!ignores?.(sameStatus)) bell.ring();
    });
    // Changes were not being heard, perhaps, while those were under way.
    this.reading.delete(mission);
    this.followers.set(bell, mission);
    try {
      do {
        if (!this.followers.has(bell))
          throw new ApiError('NOT_FOUND', `The mission ${mission} has been erased.`);
        try {
          yield await read();
        } catch (error) {
          if (!isDatabaseFault(error)) throw error;
          await delay(RETRY_MS);
          bell.ring();
        }
      } while (await bell.wait());
    } finally {
      this.followers.delete(bell);
      this.reading.delete(mission);
      stop();
    }
  }

  async headOf(mission: string): Promise<number> {
    const head = await this.lookups.headOf(missionRef(mission));
    if (head === 0) throw new ApiError('NOT_FOUND', `There is no mission ${mission}.`);
    return head;
  }
}
