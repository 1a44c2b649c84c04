import { lstatSync, readlinkSync } from 'node:fs';
import { WorkspaceError } from '#core';
import { errorCode } from '../disk/run-program.js';
import { INSIDE } from '../sandbox/sandbox.js';
import { isWithin } from '../snapshots/stored-path.js';

const MAX_LINKS = 40;

/**
 * Follows a path and its links as a command would, one part at a time, and never looks outside the
 * workspace. The result is relative to the root, holds no link, and need not exist.
 */
export function resolvePath(root: string, given: string): string {
  const refuse = (problem: string) => new WorkspaceError('path', `${JSON.stringify(given)} ${problem}.`);
  const outside = () => refuse("leads outside the workspace. Use a path relative to the workspace's root");
  if (given.includes('\0')) throw refuse('holds a NUL character');

  let resolved: string[] = [];
  const pending: string[] = [];
  const follow = (target: string) => {
    const base = target.startsWith('/') ? [root, INSIDE.files].find((to) => isWithin(target, to)) : '';
    if (base === undefined) throw outside();
    if (base) resolved = [];
    pending.unshift(...target.slice(base.length).split('/'));
  };

  follow(given);
  let links = 0;
  /** An overlay marks a deleted folder with a device, below which there is nothing to look at. */
  let deleted: string | undefined;
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (resolved.pop() === undefined) throw outside();
      continue;
    }
    const file = [root, ...resolved, part].join('/');
    const stats = deleted && isWithin(file, deleted) ? undefined : lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isCharacterDevice()) deleted = file;
    if (!stats?.isSymbolicLink()) resolved.push(part);
    else if (++links > MAX_LINKS) throw refuse('is a loop of symbolic links');
    else follow(readlinkSync(file));
  }
  return resolved.join('/');
}

const NOT_A_FOLDER = ['path', 'goes through a file as if it were a folder'] as const;
const REFUSALS: Partial<Record<string, readonly [WorkspaceError['code'], string]>> = {
  ENOENT: ['notFound', 'does not exist'],
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  ENAMETOOLONG: ['path', 'is too long for a path'],
  EACCES: ['invalid', 'is barred by its permissions. Change them with chmod'],
};

/** Turns what the file system says of a bad path into a refusal. Faults of the machine pass through. */
export async function explainingErrors<Result>(given: string, work: () => Promise<Result> | Result) {
  try {
    return await work();
  } catch (error) {
    const refusal = REFUSALS[errorCode(error) ?? ''];
    throw refusal ? new WorkspaceError(refusal[0], `${JSON.stringify(given)} ${refusal[1]}.`) : error;
  }
}
