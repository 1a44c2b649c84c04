import type { Connection } from 'mongoose';
import { Collections, keyOf } from './collections.js';
import type { CostDimension, ListedDocuments, RequestDocument, Tally, Usage } from './documents.js';
import {
  eventsAfter,
  findEvidence,
  sizeOf,
  type EventPlace,
  type EvidenceText,
  type LoggedEvent,
  type EventFilter,
} from './read-events.js';
import { COUNTERS, NO_USAGE, plus } from './usage.js';
import { chainOfCauses, withCauses } from './read-causes.js';
import { LiveGeneration } from './replay/live-generation.js';
import { Replays } from './replay/replays.js';

const PAGE_BYTES = 4 * 1024 * 1024;

export interface Slice<Item> {
  items: Item[];
  more: boolean;
}

/** An undefined field matches anything, and a list any of its members. */
export type Match<Document> = { [Field in keyof Document]?: Document[Field] | Document[Field][] };

/** Up to `limit` items; fewer, but at least one, where they are large. */
async function slice<Item extends object>(
  source: AsyncIterable<Item>,
  limit: number,
  maxBytes = PAGE_BYTES,
): Promise<Slice<Item>> {
  const items: Item[] = [];
  let bytes = 0;
  for await (const item of source) {
    if (items.length === limit || bytes > maxBytes) return { items, more: true };
    items.push(item);
    bytes += sizeOf(item);
  }
  return { items, more: false };
}

/** Reads what has been projected so far. */
export class ReadModels {
  readonly collections: Collections;
  readonly live: LiveGeneration;
  readonly replays: Replays;

  constructor(connection: Connection, logId: string) {
    this.collections = new Collections(connection, logId);
    this.live = new LiveGeneration(this.collections);
    this.replays = new Replays(this.collections);
  }

  /** The sequence of each shard's last projected commit. */
  positions(): Promise<Map<number, number>> {
    return this.live.positions();
  }

  /** The missions that ended before then, earliest first. */
  async *endedBefore(time: Date): AsyncIterable<string> {
    await this.positions();
    const missions = this.collections.of('missions');
    const found = missions.find({ endedAt: { $lt: time } }, { sort: { endedAt: 1 }, projection: { _id: 1 } });
    for (const { _id } of await found.toArray()) yield _id;
  }

  get<Name extends keyof ListedDocuments>(
    name: Name,
    ...key: string[]
  ): Promise<ListedDocuments[Name] | null> {
    return this.collections
      .of<keyof ListedDocuments>(name)
      .findOne<ListedDocuments[Name]>({ _id: keyOf(...key) });
  }

  list<Name extends keyof ListedDocuments>(
    name: Name,
    match: Match<ListedDocuments[Name]>,
    { limit, after, newestFirst }: { limit: number; after?: string; newestFirst?: boolean },
  ): Promise<Slice<ListedDocuments[Name]>> {
    const conditions = Object.entries<unknown>(match)
      .filter(([, value]) => value !== undefined)
      .map(([field, value]): [string, object] => [
        field,
        Array.isArray(value) ? { $in: value } : { $eq: value },
      ]);
    if (after !== undefined) conditions.push(['order', newestFirst ? { $lt: after } : { $gt: after }]);
    const found = this.collections
      .of<keyof ListedDocuments>(name)
      .find<ListedDocuments[Name]>(Object.fromEntries(conditions), {
        sort: { order: newestFirst ? -1 : 1 },
        limit: limit + 1,
      });
    return slice(found, limit);
  }

  /** How many threads have been given a lesson. */
  recalls(lesson: string): Promise<number> {
    return this.collections.of('threads').countDocuments({ lessons: lesson });
  }

  openRequests(mission: string): Promise<RequestDocument[]> {
    return this.collections
      .of('requests')
      .find({ open: true, mission }, { sort: { order: 1 } })
      .toArray();
  }

  async events(
    owner: string,
    after: EventPlace,
    { limit, maxBytes, ...filter }: EventFilter & { limit: number; maxBytes?: number },
  ): Promise<Slice<LoggedEvent>> {
    const { items, more } = await slice(
      eventsAfter(this.collections, owner, after, filter, limit + 1),
      limit,
      maxBytes,
    );
    return { items: await withCauses(this.collections, owner, items), more };
  }

  /** The events of the commit at a position, then those of what prompted it, and so on back. */
  async causes(owner: string, position: number, limit: number): Promise<LoggedEvent[]> {
    const { items } = await slice(chainOfCauses(this.collections, owner, position), limit);
    return withCauses(this.collections, owner, items);
  }

  /** How many of an owner's commits have been projected. */
  async lastPosition(owner: string): Promise<number> {
    return (await this.collections.of('heads').findOne({ _id: owner }))?.version ?? 0;
  }

  async evidence(mission: string, thread: string, id: string): Promise<EvidenceText | null> {
    const gatherer = await this.get('threads', mission, thread);
    return gatherer?.role === 'verifier' ? findEvidence(this.collections, mission, thread, id) : null;
  }

  /** In the order of their keys. Work outside any task has the empty key. */
  async costs(
    mission: string,
    by: CostDimension,
    { limit, after }: { limit: number; after?: string },
  ): Promise<Slice<{ key: string; usage: Usage }>> {
    const sums = COUNTERS.map((counter): [string, object] => [
      counter,
      { $sum: `$spending.usage.${counter}` },
    ]);
    const key = { $ifNull: [by === 'purpose' ? '$spending.purpose' : `$${by}`, ''] };
    const groups = this.collections
      .of('threads')
      .aggregate<Tally & { _id: string }>([
        { $match: { mission } },
        { $unwind: '$spending' },
        { $group: { _id: key, ...Object.fromEntries(sums) } },
        { $match: after === undefined ? {} : { _id: { $gt: after } } },
        { $sort: { _id: 1 } },
        { $limit: limit + 1 },
      ]);
    return slice(
      groups.map((group) => ({ key: group._id, usage: plus(NO_USAGE, group) })),
      limit,
    );
  }
}
