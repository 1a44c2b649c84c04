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
} from './read-events.js';
import { COUNTERS, NO_USAGE, plus } from './usage.js';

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

  constructor(connection: Connection, logId: string) {
    this.collections = new Collections(connection, logId);
  }

  /** The sequence of each shard's last projected commit. */
  async positions(): Promise<Map<number, number>> {
    const positions = await this.collections.of('positions').find().toArray();
    return new Map(positions.map(({ _id, sequence }) => [_id, sequence]));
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

  events(
    owner: string,
    after: EventPlace,
    { limit, types, maxBytes }: { limit: number; types?: string[]; maxBytes?: number },
  ): Promise<Slice<LoggedEvent>> {
    return slice(eventsAfter(this.collections, owner, after, { types, atMost: limit + 1 }), limit, maxBytes);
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
