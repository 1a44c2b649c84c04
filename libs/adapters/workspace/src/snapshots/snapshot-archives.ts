import { open } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { entries } from 'tar';
import { WorkspaceError } from '#core';
import { EMPTY_SNAPSHOT, type SnapshotId } from '#domain';
import type { ProcessFolder } from '../disk/process-folder.js';
import { removeFolder } from '../disk/remove-folder.js';
import { SizeTally } from './size-limits.js';
import { MODE, type Change, type SnapshotStore } from './snapshot-store.js';
import { foldersOf, isReserved, toStored, toText, type StoredPath } from './stored-path.js';

const invalid = (problem: string) => new WorkspaceError('invalid', `The archive cannot be used: ${problem}.`);

function entryPath(name: string): StoredPath {
  const parts = toStored(name)
    .split('/')
    .filter((part) => part !== '' && part !== '.');
  if (name.startsWith('/') || parts.length === 0 || parts.includes('..')) {
    throw invalid(`${name} lies outside its folder`);
  }
  if (parts.some((part) => part.length > 255 || part.includes('\0')))
    throw invalid(`${name} is no file name`);
  return parts.join('/');
}

async function* filesIn(archive: Readable): AsyncGenerator<Change> {
  const tally = new SizeTally('Leave such files out, for instance through .gitignore.');
  const sizes = new Map<StoredPath, number>();
  // The tally bounds what is unpacked, so a file that compresses very well is no reason to refuse.
  for await (const entry of entries(archive, { strict: true, maxDecompressionRatio: Infinity })) {
    if (entry.type === 'Directory') continue;
    const path = entryPath(entry.path);
    const copyOf = entry.type === 'Link' ? entryPath(entry.linkpath ?? '') : undefined;
    const size = copyOf === undefined ? entry.size : sizes.get(copyOf);
    tally.add(path, size ?? 0);
    if (isReserved(path, entry.type === 'SymbolicLink')) continue;
    if (size === undefined) throw invalid(`${entry.path} is a hard link to a file that it does not hold`);
    sizes.set(path, size);
    if (copyOf !== undefined) yield { path, copyOf };
    else if (entry.type === 'SymbolicLink') {
      yield { path, mode: MODE.link, content: Buffer.from(entry.linkpath ?? '') };
    } else if (['File', 'OldFile', 'ContiguousFile'].includes(entry.type)) {
      const mode = (entry.mode ?? 0) & 0o100 ? MODE.executable : MODE.file;
      yield { path, mode, content: await entry.bytes() };
    } else throw invalid(`${entry.path} is a ${entry.type}, not a file or a link`);
  }
  for (const folder of foldersOf(sizes.keys())) {
    if (sizes.has(folder)) throw invalid(`${toText(folder)} is both a file and a folder`);
  }
}

export async function importArchive(store: SnapshotStore, archive: Readable): Promise<SnapshotId> {
  // A stream that fails before git is ready to read it must not end the process. Reading reports it.
  archive.on('error', () => undefined);
  try {
    return await store.commit(await store.load(EMPTY_SNAPSHOT), filesIn(archive));
  } catch (error) {
    const { tarCode, message } = error as Error & { tarCode?: string };
    throw tarCode && !archive.errored?.message.includes(message)
      ? invalid(`it is not a whole tar file (${message})`)
      : error;
  }
}

/** Goes through an unlinked file, so that a slow reader holds neither a process nor the repository. */
export async function exportArchive(store: SnapshotStore, disk: ProcessFolder, id: SnapshotId) {
  const tree = `${(await store.load(id)).commit}^{tree}`;
  const folder = await disk.make('export');
  try {
    const file = path.join(folder, 'files.tar');
    // Readers take an archive with no entry for a damaged one, so an empty one names its root.
    const empty = (await store.git(['ls-tree', tree])).stdout.length === 0;
    await store.git(['archive', '--format=tar', `--prefix=${empty ? './' : ''}`, `--output=${file}`, tree]);
    return (await open(file)).createReadStream();
  } finally {
    await removeFolder(folder);
  }
}
