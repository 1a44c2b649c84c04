import { lstatSync } from 'node:fs';
import { rmdir, unlink } from 'node:fs/promises';
import { runUtility } from '../disk/run-program.js';
import { readFolder, statOf } from '../files/walk-files.js';
import { foldersOf, onDisk, toText, type StoredPath } from '../snapshots/stored-path.js';
import type { Versions } from './setup-inputs.js';

/** Never hard links: a command could then change the cache, and through it other workspaces. */
export function copyTree(from: string, to: string): Promise<void> {
  return runUtility('cp', ...(process.platform === 'linux' ? ['-a', '--reflink=auto'] : ['-RPp']), from, to);
}

/** Leaves only what the setup added to a copy of these files, and tells which of them it used. */
export async function keepAdditions(root: string, given: Versions): Promise<StoredPath[]> {
  const folders = foldersOf(given.keys());
  const unread = new Set<StoredPath>();
  async function visit(folder: StoredPath): Promise<void> {
    for (const { entry, path } of await readFolder(root, folder)) {
      if (entry.isDirectory() && folders.has(path)) {
        await visit(path);
        // Fails for a folder that holds additions, which is the one to keep.
        await rmdir(onDisk(root, path)).catch(() => undefined);
      } else if (!entry.isDirectory() && given.has(path)) {
        if (statOf(root, path).atimeNs === 0n) unread.add(path);
        await unlink(onDisk(root, path));
      }
    }
  }
  await visit('');
  return [...given.keys()].filter((file) => !unread.has(file));
}

/** Copies what `to` lacks. It replaces nothing and follows no link, on either side. */
export async function copyMissing(from: string, to: string, folder: StoredPath = ''): Promise<void> {
  for (const { entry, path } of await readFolder(from, folder)) {
    const existing = lstatSync(onDisk(to, path), { throwIfNoEntry: false });
    if (existing) {
      if (existing.isDirectory() && entry.isDirectory()) await copyMissing(from, to, path);
    } else if (!toText(path).includes('\uFFFD')) {
      await copyTree(`${from}/${toText(path)}`, `${to}/${toText(path)}`);
    }
  }
}
