import type { Bus } from '#core';
import type { ReadModels } from '#read-models';

/** The gateway measures it, since it matters most when the memory service is down. */
export async function commitsBehind(store: ReadModels, { feed }: Bus): Promise<number> {
  const positions = await store.positions();
  const shards = [...Array(feed.shards).keys()];
  const counts = await Promise.all(shards.map((shard) => feed.backlog({ shard }, positions.get(shard) ?? 0)));
  return counts.reduce((sum, count) => sum + count, 0);
}
