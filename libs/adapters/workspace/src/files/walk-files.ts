import { lstatSync, type BigIntStats } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import ignore, { type Ignore } from 'ignore';
import { checkFileSize } from '../snapshots/size-limits.js';
import { childOf, foldersOf, isReserved, onDisk, toText, type StoredPath } from '../snapshots/stored-path.js';
import { explainingErrors } from './resolve-path.js';

/** The rules of one .gitignore, and the length of its folder's path with the slash. */
interface Rules {
  matcher: Ignore;
  offset: number;
}

export const statOf = (root: string, path: StoredPath) => lstatSync(onDisk(root, path), { bigint: true });

export async function readFolder(root: string, folder: StoredPath) {
  const entries = await readdir(onDisk(root, folder), { withFileTypes: true, encoding: 'buffer' });
  return entries.map((entry) => ({ entry, path: childOf(folder, entry.name.toString('latin1')) }));
}

const newMatcher = () => ignore({ ignorecase: false, allowRelativePaths: true });

/** The nearest .gitignore with an opinion decides. */
function isIgnored(rules: Rules[], path: StoredPath): boolean {
  for (const { matcher, offset } of rules) {
    const { ignored, unignored } = matcher.test(toText(path.slice(offset)));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Where a nearer .gitignore brought a folder back, a farther one must stop ignoring all that is in it. */
function admitting(rules: Rules[], folder: StoredPath): Rules[] {
  return rules.map(({ matcher, offset }) => {
    const name = `${toText(folder.slice(offset))}/`;
    if (!matcher.ignores(name)) return { matcher, offset };
    return {
      matcher: newMatcher()
        .add(matcher)
        .add(`!/${name.replace(/[\\*?[]/g, '\\$&')}`),
      offset,
    };
  });
}

/**
 * Finds the regular files and links that are not ignored, with those at or below a `wanted` path. It is
 * done here and not by git, which would stop at a nested repository and block on a FIFO named .gitignore.
 */
export async function walkFiles(
  root: string,
  wanted: ReadonlySet<StoredPath>,
  tracked: Iterable<StoredPath>,
) {
  const trackedFiles = new Set(tracked);
  const leadsToFile = foldersOf([...wanted, ...trackedFiles]);
  const found = new Map<StoredPath, BigIntStats>();

  async function visit(folder: StoredPath, scope: Rules[] | 'all' | 'ignored'): Promise<void> {
    const entries = await readFolder(root, folder);
    const rulesFile = childOf(folder, '.gitignore');
    if (Array.isArray(scope) && entries.some(({ entry, path }) => path === rulesFile && entry.isFile())) {
      checkFileSize(toText(rulesFile), Number(statOf(root, rulesFile).size));
      const text = new TextDecoder().decode(await readFile(onDisk(root, rulesFile)));
      scope = [{ matcher: newMatcher().add(text), offset: folder ? folder.length + 1 : 0 }, ...scope];
    }
    for (const { entry, path } of entries) {
      if (isReserved(path, entry.isSymbolicLink())) continue;
      let inner = wanted.has(path) ? 'all' : scope;
      if (Array.isArray(inner) && isIgnored(inner, entry.isDirectory() ? `${path}/` : path))
        inner = 'ignored';
      if (entry.isDirectory()) {
        if (inner === 'ignored' && !leadsToFile.has(path)) continue;
        const next = Array.isArray(inner) ? admitting(inner, path) : inner;
        await explainingErrors(toText(path), () => visit(path, next));
      } else if (
        (entry.isFile() || entry.isSymbolicLink()) &&
        (inner !== 'ignored' || trackedFiles.has(path))
      ) {
        found.set(path, statOf(root, path));
      }
    }
  }

  await explainingErrors('.', () => visit('', wanted.has('') ? 'all' : []));
  return found;
}
