import type { ChangedFile, SnapshotId } from '#domain';
import type { SnapshotStore } from './snapshot-store.js';

const MAX_DIFF_MIB = 8;
const CHANGES: Partial<Record<string, ChangedFile['change']>> = { A: 'added', D: 'deleted' };

async function diffTree(
  store: SnapshotStore,
  ids: SnapshotId[],
  flags: string[],
  { maxBytes, path }: { maxBytes?: number; path?: string } = {},
) {
  const commits = await Promise.all(ids.map(async (id) => (await store.load(id)).commit));
  const only = path === undefined ? [] : ['--', `:(literal)${path}`];
  return store.git(['diff-tree', '-r', ...flags, ...commits, ...only], { maxBytes });
}

export async function changedFiles(store: SnapshotStore, from: SnapshotId, to: SnapshotId) {
  if (from === to) return [];
  const { stdout } = await diffTree(store, [from, to], ['--name-status', '--no-renames', '-z']);
  return [...stdout.toString().matchAll(/(\w)\0([^\0]+)\0/g)].map(
    ([, status = '', path = '']): ChangedFile => ({ path, change: CHANGES[status] ?? 'modified' }),
  );
}

export async function unifiedDiff(
  store: SnapshotStore,
  from: SnapshotId,
  to: SnapshotId,
  path?: string,
  contextLines = 3,
): Promise<string> {
  if (from === to) return '';
  const maxBytes = MAX_DIFF_MIB * 1024 * 1024;
  const flags = [`--unified=${contextLines}`, '--find-renames'];
  const { stdout } = await diffTree(store, [from, to], flags, { maxBytes, path });
  const note = stdout.length > maxBytes ? `\n[The diff is cut here, at ${MAX_DIFF_MIB} MiB.]\n` : '';
  return stdout.toString('utf8', 0, maxBytes) + note;
}

export async function wholePatch(
  store: SnapshotStore,
  from: SnapshotId,
  to: SnapshotId,
): Promise<Uint8Array> {
  const flags = ['--patch', '--binary', '--full-index', '--no-renames'];
  return (await diffTree(store, [from, to], flags)).stdout;
}

export async function filesIn(store: SnapshotStore, id: SnapshotId): Promise<string[]> {
  const { commit } = await store.load(id);
  const { stdout } = await store.git(['ls-tree', '-r', '-z', '--name-only', commit]);
  return stdout.toString().split('\0').slice(0, -1);
}

export async function fileIn(store: SnapshotStore, id: SnapshotId, path: string) {
  if (path.includes('\0')) return undefined;
  const { commit } = await store.load(id);
  const { stdout, exitCode } = await store.git(['cat-file', 'blob', `${commit}:${path}`], { accept: [128] });
  return exitCode === 0 ? stdout : undefined;
}
