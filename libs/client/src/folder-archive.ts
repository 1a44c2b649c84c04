import { accessSync, constants, existsSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { access, mkdir, readdir, realpath, rm, stat, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import type * as Tar from 'tar';
import { FolderError } from './folder-archive-error.js';
import { projectFiles } from './folder-archive-listing.js';

export { FolderError };

/** The gateway holds an upload to the same limits. Checking here spares the user the wait. */
const LIMITS = { fileMib: 100, folderMib: 500, files: 100_000 };
const MIB = 1024 * 1024;

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder',
  EACCES: 'is barred by its permissions',
  EROFS: 'is on a read-only file system',
  ENOSPC: 'is on a disk that is full',
  EDQUOT: 'is on a disk whose quota is used up',
  EEXIST: 'would be written twice',
};

export async function explainingErrors<Result>(dir: string, work: () => Promise<Result>): Promise<Result> {
  if (dir === '') throw new FolderError("The folder's name is empty.");
  try {
    return await work();
  } catch (error) {
    const { code = '', path: file = dir, dest = file } = error as NodeJS.ErrnoException & { dest?: string };
    const cause = CAUSES[code];
    throw cause ? new FolderError(`${dest} ${cause}.`) : error;
  }
}

async function measuredFiles(root: string): Promise<Map<string, Stats>> {
  const files = new Map<string, Stats>();
  const tooLarge = (problem: string) =>
    new FolderError(`${problem}. Leave out what the mission does not need, for instance through .gitignore.`);
  let bytes = 0;
  for await (const [name, stats] of projectFiles(root)) {
    const file = path.join(root, name);
    files.set(name, stats);
    bytes += stats.size;
    if (stats.size > LIMITS.fileMib * MIB) throw tooLarge(`${file} is over ${LIMITS.fileMib} MiB`);
    if (bytes > LIMITS.folderMib * MIB) throw tooLarge(`${root} holds over ${LIMITS.folderMib} MiB`);
    if (files.size > LIMITS.files) throw tooLarge(`${root} holds over ${LIMITS.files} files`);
    if (stats.isFile()) accessSync(file, constants.R_OK);
  }
  return files;
}

function* entriesFor(
  { WriteEntry }: typeof Tar,
  root: string,
  files: Map<string, Stats>,
): Generator<Tar.WriteEntry> {
  // Readers take an archive with no entry for a damaged one.
  if (files.size === 0) yield new WriteEntry({ path: './', type: 'Directory', mode: 0o755 });
  for (const [name, stats] of files) {
    const file = path.join(root, name);
    yield stats.isSymbolicLink()
      ? new WriteEntry({ path: name, type: 'SymbolicLink', mode: 0o777, linkpath: readlinkSync(file) })
      : new WriteEntry({ path: name, mode: stats.mode & 0o100 ? 0o755 : 0o644 }, readFileSync(file));
  }
}

/**
 * A gzipped tar of the folder's tracked, uncommitted and untracked files, without ignored ones and
 * without .git. It only reads the folder, and refuses with `FolderError` before it gives a stream.
 */
export function packFolder(dir: string): Promise<Readable> {
  return explainingErrors(dir, async () => {
    const root = await realpath(dir);
    if (!(await stat(root)).isDirectory()) throw new FolderError(`${dir} is not a folder.`);
    const tar = await import('tar'); // Loaded late, so that the CLI starts quickly.
    const contents = entriesFor(tar, root, await measuredFiles(root));
    // Without preservePaths, an absolute link would lose its leading slash.
    const archive = tar.create({ strict: true, preservePaths: true }, [contents]);
    // A failure destroys the returned stream, which is how its reader learns of it.
    return pipeline(archive, createGzip(), () => undefined);
  });
}

/** Refuses a place where `unpackFolder` would fail, or would mix with files that are already there. */
export function checkOutFolder(dir: string): Promise<void> {
  return explainingErrors(dir, async () => {
    const target = path.resolve(dir);
    let nearest = target;
    while (!existsSync(nearest)) nearest = path.dirname(nearest);
    if (!(await stat(nearest)).isDirectory()) throw new FolderError(`${nearest} is a file, not a folder.`);
    if (nearest === target && (await readdir(target)).length > 0) {
      throw new FolderError(`${dir} is not empty. Name a new or empty folder.`);
    }
    await access(nearest, constants.W_OK);
  });
}

/** Fills a new or empty folder. After a failure it is as it was, so that a part never passes for the whole. */
export async function fillFolder(dir: string, write: () => Promise<void>): Promise<void> {
  await checkOutFolder(dir);
  await explainingErrors(dir, async () => {
    const made = await mkdir(dir, { recursive: true });
    try {
      await write();
    } catch (error) {
      const written = made === undefined ? (await readdir(dir)).map((name) => path.join(dir, name)) : [dir];
      for (const entry of written) await rm(entry, { recursive: true, force: true });
      throw error;
    }
  });
}

/** Where an archive's entry goes in a folder. The folders on the way are made. */
export async function placeFor(entry: string, dir: string): Promise<string> {
  if (path.isAbsolute(entry) || /(^|\/)(\.\.|\.git)(\/|$)/i.test(entry))
    throw new FolderError(`The archive holds a path that is not allowed: ${JSON.stringify(entry)}.`);
  const file = path.join(dir, entry);
  await mkdir(path.dirname(file), { recursive: true });
  return file;
}

/** Unpacks a tar archive, which may be gzipped, into a new or empty folder, and writes nowhere else. */
export async function unpackFolder(archive: Readable, dir: string): Promise<void> {
  // A stream that fails before it is read must not end the process. Reading reports it.
  archive.on('error', () => undefined);
  await fillFolder(dir, async () => {
    const { entries } = await import('tar');
    const links = new Map<string, string>();
    for await (const entry of entries(archive, { strict: true, maxDecompressionRatio: Infinity })) {
      if (entry.type === 'Directory') continue;
      const file = await placeFor(entry.path, dir);
      if (entry.type === 'SymbolicLink') links.set(file, entry.linkpath ?? '');
      else if (entry.type === 'File') {
        await writeFile(file, entry.body, { flag: 'wx', mode: (entry.mode ?? 0) & 0o100 ? 0o777 : 0o666 });
      } else throw new FolderError(`The archive holds a ${entry.type}: ${JSON.stringify(entry.path)}.`);
    }
    // Links come last, once every folder is made, so nothing is ever written through one.
    for (const [file, target] of links) await symlink(target, file);
  });
}
