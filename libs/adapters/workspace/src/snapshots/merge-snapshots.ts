import { EMPTY_SNAPSHOT, type SnapshotId } from '#domain';
import { depthAfter, signature, type Revision, type SnapshotStore } from './snapshot-store.js';

/** Drops each revision that another one already contains, and keeps the order of the rest. */
async function independent(store: SnapshotStore, revisions: Revision[]): Promise<Revision[]> {
  if (revisions.length < 2) return revisions;
  const { stdout } = await store.git([
    'merge-base',
    '--independent',
    ...revisions.map(({ commit }) => commit),
  ]);
  const tips = new Set(stdout.toString().split('\n'));
  return revisions.filter(({ commit }) => tips.delete(commit));
}

export async function mergeSnapshots(store: SnapshotStore, snapshots: readonly SnapshotId[]) {
  const ids = [...new Set(snapshots)].filter((id) => id !== EMPTY_SNAPSHOT);
  const tips = await independent(store, await Promise.all(ids.map((id) => store.load(id))));
  const [first, ...others] = tips;
  if (!first || others.length === 0) return { snapshot: first?.id ?? EMPTY_SNAPSHOT, conflicts: [] };

  const conflicts = new Set<string>();
  const author = signature(depthAfter(tips));
  let merged = first.commit;
  for (const { commit } of others) {
    // Children of the empty snapshot are root commits, and their merge base is the empty tree.
    const flags = ['--write-tree', '--allow-unrelated-histories', '--name-only', '--no-messages', '-z'];
    const result = await store.git(['merge-tree', ...flags, merged, commit], { accept: [1] });
    const [tree, ...paths] = result.stdout.toString().split('\0').filter(Boolean);
    if (!tree) throw new Error(`git merge-tree failed: ${result.stderr}`);
    for (const path of paths) conflicts.add(path);
    const input = `tree ${tree}\nparent ${merged}\nparent ${commit}\nauthor ${author}\ncommitter ${author}\n\n`;
    const { stdout } = await store.git(['hash-object', '-t', 'commit', '-w', '--stdin'], { input });
    merged = stdout.toString().trim();
  }
  return { snapshot: await store.publish(merged, tips), conflicts: [...conflicts].sort() };
}
