import type { SnapshotId } from '../workspace/snapshot.js';
import type { Mission } from './state.js';

/** The snapshots that no other in the list was built on. One head needs no merge. */
export function headsOf({ lineage }: Mission, snapshots: SnapshotId[]): SnapshotId[] {
  const candidates = [...new Set(snapshots)];
  const ancestors = new Set(candidates.flatMap((snapshot) => lineage.get(snapshot) ?? []));
  // A Set's iterator also visits what is added during the loop.
  for (const ancestor of ancestors) for (const older of lineage.get(ancestor) ?? []) ancestors.add(older);
  return candidates.filter((snapshot) => !ancestors.has(snapshot));
}
