import { createHash } from 'node:crypto';
import { mkdir, readlink, realpath, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder, capture } from './machine.js';

/** @import { Program } from './table.js' */

/**
 * Asks a program for its version, once for each state of its file: the large servers take a second to answer.
 * Small files are asked every time, as they may be a version manager's shims, whose answer changes while they do not.
 * @param {Program} program
 * @param {string} file
 * @param {NodeJS.ProcessEnv} env
 */
export async function versionOf(program, file, env) {
  const [target, { size, mtimeMs }] = await Promise.all([realpath(file), stat(file)]);
  const key = createHash('sha256').update(`${target}\n${size}\n${mtimeMs}`).digest('hex');
  // A symlink's target holds the answer, because a symlink is written whole or not at all.
  const note = path.join(cacheFolder(env), 'versions', key);
  const known = await readlink(note).catch(() => undefined);
  if (known) return known;

  const output = await capture(file, (program.versionFlag ?? '--version').split(' '), {
    env,
    timeout: 60_000,
  });
  const version = (program.versionPattern ?? /(\d+(?:\.\d+)+)/).exec(output)?.[1];
  if (!version) throw new Error('it does not print a version');
  if (size > 2 ** 20 && path.basename(target) === program.name) {
    await mkdir(path.dirname(note), { recursive: true })
      .then(() => symlink(version, note))
      .catch(() => undefined); // Someone else noted it first, or the cache is read-only.
  }
  return version;
}

/**
 * @param {string} version
 * @param {string} minimum
 */
export function isAtLeast(version, minimum) {
  return version.localeCompare(minimum, 'en', { numeric: true }) >= 0;
}
