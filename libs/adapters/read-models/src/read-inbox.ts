import type { Collections } from './collections.js';

/** The missions that need a person, and how many things they need. */
export async function readInbox(collections: Collections): Promise<{ missions: string[]; count: number }> {
  const [resting, requests] = await Promise.all([
    collections
      .of('missions')
      .find({ status: { $in: ['waiting', 'paused'] } }, { projection: { status: 1 } })
      .toArray(),
    collections
      .of('requests')
      .find({ open: true }, { projection: { mission: 1 } })
      .toArray(),
  ]);
  const open = Map.groupBy(requests, ({ mission }) => mission);
  const missions = resting
    .filter(({ _id, status }) => status === 'waiting' || open.has(_id))
    .map(({ _id }) => _id);
  return { missions, count: missions.reduce((sum, id) => sum + (open.get(id)?.length ?? 1), 0) };
}
