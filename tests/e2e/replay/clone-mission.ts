import type { EventLog } from '#core';
import type { Commit } from '#domain';

/** Stores the same history under another mission's id, with hash chains of its own. */
export async function cloneMission(log: EventLog, commits: Commit[], id: string) {
  const heads = new Map();
  for (const original of commits) {
    const commit = JSON.parse(JSON.stringify(original).replaceAll(original.aggregate.ownerId, id));
    const head = heads.get(commit.aggregate.id);
    heads.set(
      commit.aggregate.id,
      await log.append({ ...commit, previous: head?.hash ?? null }, head?.sequence ?? 0),
    );
  }
}
