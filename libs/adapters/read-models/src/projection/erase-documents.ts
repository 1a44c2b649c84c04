import type { mongo } from 'mongoose';
import { COLLECTION_NAMES, type Collections } from '../collections.js';
import type { Documents, ListedDocuments } from '../documents.js';

const OF_NO_MISSION: (keyof Documents)[] = [
  'schedules',
  'directory',
  'lessons',
  'skills',
  'proposals',
  'protocols',
];
const OTHERWISE_KEYED: (keyof Documents)[] = ['commits', 'positions'];
const KEYED_BY_MISSION = COLLECTION_NAMES.filter(
  (name) => !OF_NO_MISSION.includes(name) && !OTHERWISE_KEYED.includes(name),
) as (keyof ListedDocuments)[];

/** All of a mission's, but for its own head, which tells a later try that there may be more to remove. */
export async function eraseDocuments(
  collections: Collections,
  mission: string,
  session?: mongo.ClientSession,
): Promise<void> {
  // `0` is the character after `/`.
  const parts = { _id: { $gte: `${mission}/`, $lt: `${mission}0` } };
  await collections.of('missions').deleteOne({ _id: mission }, { session });
  for (const name of KEYED_BY_MISSION) await collections.of(name).deleteMany(parts, { session });
  await collections.of('commits').deleteMany({ owner: mission }, { session });
}
