import { LRUCache } from 'lru-cache';
import type { mongo } from 'mongoose';
import type { StoredCommit } from '#core';
import { checkFollows, type AggregateRef } from '#domain';
import { keyOf, type Collections } from '../collections.js';
import type { HeadDocument } from '../documents.js';

const NONE = { sequence: 0, version: 0, hash: null };

const idOf = ({ ownerId, kind, id }: AggregateRef): string => keyOf(ownerId, kind, id);

/** Where each aggregate and each owner has got to. After a failed transaction it must be thrown away. */
export class Heads {
  private readonly cache = new LRUCache<string, HeadDocument>({ max: 20_000 });
  private inHand = new Map<string, HeadDocument>();
  private readonly changed = new Set<string>();

  constructor(private readonly collections: Collections) {}

  /** It needs no transaction: whoever changes a head also moves a position, which fails ours. */
  async load(aggregates: AggregateRef[]): Promise<void> {
    const ids = new Set(aggregates.flatMap((aggregate) => [aggregate.ownerId, idOf(aggregate)]));
    const unknown = [...ids].filter((id) => !this.cache.has(id));
    this.inHand = new Map([...ids].map((_id) => [_id, this.cache.get(_id) ?? { _id, ...NONE }]));
    if (unknown.length === 0) return;
    for (const head of await this.collections
      .of('heads')
      .find({ _id: { $in: unknown } })
      .toArray())
      this.inHand.set(head._id, head);
  }

  owner(id: string): HeadDocument | undefined {
    return this.inHand.get(id);
  }

  /** Gives the commit's position. */
  count(ownerId: string, sequence: number): number {
    const version = this.before(ownerId, sequence).version + 1;
    this.set({ _id: ownerId, sequence, version, hash: null });
    return version;
  }

  /** Throws unless the commit is the next of its aggregate. */
  follow({ commit, sequence, hash }: StoredCommit): void {
    const _id = idOf(commit.aggregate);
    checkFollows(commit, this.before(_id, sequence));
    this.set({ _id, sequence, version: commit.version, hash });
  }

  erase(mission: string): void {
    this.set({ _id: mission, ...NONE, erased: true });
  }

  async write(session: mongo.ClientSession): Promise<void> {
    const heads = [...this.changed].flatMap((id) => this.inHand.get(id) ?? []);
    this.changed.clear();
    if (heads.length === 0) return;
    await this.collections.of('heads').bulkWrite(
      heads.map((head) => ({ replaceOne: { filter: { _id: head._id }, replacement: head, upsert: true } })),
      { session, ordered: false },
    );
    for (const head of heads) this.cache.set(head._id, head);
  }

  /** A head from further on has outlived the positions, and the shard is being projected again. */
  private before(id: string, sequence: number): Pick<HeadDocument, 'version' | 'hash'> {
    const head = this.inHand.get(id);
    return head && head.sequence < sequence ? head : NONE;
  }

  private set(head: HeadDocument): void {
    this.inHand.set(head._id, head);
    this.changed.add(head._id);
  }
}
