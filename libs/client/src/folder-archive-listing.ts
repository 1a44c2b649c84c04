import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, type Stats } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { FolderError } from './folder-archive-error.js';

const SUBMODULE_MODE = '160000';
/** Room for the names of several times as many files as a workspace may hold. */
const MAX_LISTING_BYTES = 64 * 1024 * 1024;

/** Only reads. A repository's own settings could otherwise have git start its `fsmonitor` program. */
async function git(folder: string, args: string[]) {
  const { execa } = await import('execa');
  // Inside a git hook, GIT_DIR and its kin point at some other repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG|EXEC_PATH)/.test(name));
  return execa('git', ['-c', 'core.fsmonitor=false', '-c', 'safe.directory=*', ...args], {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
    extendEnv: false,
    encoding: 'latin1',
    maxBuffer: MAX_LISTING_BYTES,
    stdin: 'ignore',
    reject: false,
  });
}

async function listWithGit(folder: string, args: string[]): Promise<string[]> {
  const { stdout, stderr, failed, code, isMaxBuffer } = await git(folder, [...args, '-z']);
  if (code === 'ENOENT') throw new FolderError('Reading a folder needs git, which is not on PATH.');
  if (isMaxBuffer) throw new FolderError(`${folder} holds too many files. List some in .gitignore.`);
  // Git only warns of a folder that it may not read, and its files would silently be missing.
  if (failed || stderr.includes('could not open directory')) {
    throw new FolderError(`git could not list ${folder}: ${stderr.trim()}`);
  }
  return (stdout.match(/[^\0]+/g) ?? []).map((record) => {
    const bytes = Buffer.from(record, 'latin1');
    if (isUtf8(bytes)) return bytes.toString();
    throw new FolderError(`A file name in ${folder} is not UTF-8. Rename it: ${bytes.toString()}`);
  });
}

const UNTRACKED = ['ls-files', '--others', '--exclude-standard'];

/** An empty repository elsewhere lets git apply the folder's .gitignore files. */
async function listPlainFolder(folder: string): Promise<string[]> {
  const empty = await mkdtemp(path.join(tmpdir(), 'musterlog-list-'));
  try {
    await Promise.all(['objects', 'refs'].map((name) => mkdir(path.join(empty, name))));
    await writeFile(path.join(empty, 'HEAD'), 'ref: refs/heads/main\n');
    return await listWithGit(folder, [`--git-dir=${empty}`, '--work-tree=.', ...UNTRACKED]);
  } finally {
    await rm(empty, { recursive: true, force: true });
  }
}

/** Names that git lists. Those of nested repositories and submodules end in a slash. */
async function listOneRepository(folder: string, formerSubmodule: boolean): Promise<string[]> {
  if (!existsSync(path.join(folder, '.git'))) {
    if (formerSubmodule) return listPlainFolder(folder);
    // A folder that the repository around it ignores is no part of that repository.
    const { exitCode, stderr } = await git(folder, ['check-ignore', '--quiet', '.']);
    if (exitCode === 0 || stderr.includes('not a git repository')) return listPlainFolder(folder);
  }
  const tracked = await listWithGit(folder, ['ls-files', '--stage']);
  return [
    ...tracked.map(
      (line) => line.slice(line.indexOf('\t') + 1) + (line.startsWith(SUBMODULE_MODE) ? '/' : ''),
    ),
    ...(await listWithGit(folder, UNTRACKED)),
  ];
}

/** The files and links that are tracked or not ignored, and are really there, relative to `root`. */
export async function* projectFiles(root: string, below = ''): AsyncGenerator<[string, Stats]> {
  const realFolders = new Map([['.', true]]);
  // A tracked file whose folder has become a link would be read from wherever that link leads.
  const isRealFolder = (folder: string): boolean => {
    const known = realFolders.get(folder) ?? statOf(folder)?.isDirectory() ?? false;
    realFolders.set(folder, known);
    return known;
  };
  const statOf = (name: string) =>
    isRealFolder(path.dirname(name))
      ? lstatSync(path.join(root, name), { throwIfNoEntry: false })
      : undefined;

  for (const listed of new Set(await listOneRepository(path.join(root, below), below !== ''))) {
    const name = path.join(below, listed).replace(/\/$/, '');
    const stats = statOf(name);
    if (stats?.isFile() || stats?.isSymbolicLink()) yield [name, stats];
    else if (stats?.isDirectory() && listed.endsWith('/')) yield* projectFiles(root, name);
  }
}
