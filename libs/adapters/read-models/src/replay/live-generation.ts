import type { mongo } from 'mongoose';
import type { Collections } from '../collections.js';
import { Replays } from './replays.js';

export type Positions = Map<number, number>;

export async function positionsOf(
  collections: Collections,
  session?: mongo.ClientSession,
): Promise<Positions> {
  const found = await collections.of('positions').find({}, { session }).toArray();
  return new Map(found.map(({ _id, sequence }) => [_id, sequence]));
}

export const hasReached = (positions: Positions, targets: Positions): boolean =>
  targets.entries().every(([shard, sequence]) => (positions.get(shard) ?? 0) >= sequence);

/**
 * Keeps one process's readers on the live generation. After a switch it stays with the old one, which is whole for a
 * while yet, until the new one has all that was seen here. So no query that waited for a commit then misses it.
 */
export class LiveGeneration {
  private readonly replays: Replays;
  private seen: Positions = new Map();
  onSwitch?: () => void;

  constructor(readonly collections: Collections) {
    this.replays = new Replays(collections);
  }

  /** Those of the generation that is read from now on. */
  async positions(): Promise<Positions> {
    const { collections } = this;
    const { generation } = collections;
    const [{ live }, own] = await Promise.all([this.replays.read(), positionsOf(collections)]);
    const next = live === generation ? undefined : await positionsOf(collections.in(live));
    if (collections.generation !== generation) return this.positions();
    if (own.size === 0) this.seen.clear();
    for (const [shard, sequence] of own) this.seen.set(shard, Math.max(sequence, this.seen.get(shard) ?? 0));
    if (!next || !hasReached(next, this.seen)) return own;
    collections.generation = live;
    this.seen = new Map(next);
    this.onSwitch?.();
    return next;
  }
}
