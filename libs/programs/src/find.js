import path from 'node:path';
import { cacheFolder, isExecutable, messageOf, which } from './machine.js';
import { isAtLeast, versionOf } from './versions.js';

/** @import { Program } from './table.js' */

/**
 * @typedef {{ ok: true, file: string, version: string }} Found
 * @typedef {{ ok: false, problem: string }} NotFound
 */

/**
 * Holds a program's installations, and `bin`: a link to the commands of the one that is complete.
 * @param {Program} program
 * @param {NodeJS.ProcessEnv} env
 */
export function programFolder(program, env) {
  return path.join(cacheFolder(env), 'programs', program.name);
}

/**
 * @param {Program} program
 * @param {string} file
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<Found | NotFound>}
 */
export async function examine(program, file, env) {
  try {
    const version = await versionOf(program, file, env);
    if (isAtLeast(version, program.minimum)) return { ok: true, file, version };
    return { ok: false, problem: `${file} is ${version}, older than ${program.minimum}` };
  } catch (error) {
    return { ok: false, problem: `${file} does not run: ${messageOf(error)}` };
  }
}

/**
 * Looks on PATH and then in the cache. Fetches nothing.
 * @param {Program} program
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<Found | NotFound>}
 */
export async function findProgram(program, env) {
  const hasCompanions = (program.companions ?? []).every((command) => which(command, env));
  const onPath = hasCompanions ? which(program.name, env) : undefined;
  /** @type {Found | NotFound} */
  let result = { ok: false, problem: 'not installed' };
  const aliases = (program.aliases ?? []).map((name) => (path.isAbsolute(name) ? name : which(name, env)));
  for (const file of [onPath, ...aliases, path.join(programFolder(program, env), 'bin', program.name)]) {
    if (!result.ok && file && isExecutable(file)) result = await examine(program, file, env);
  }
  return result;
}

/**
 * The environment with a PATH that finds these files first.
 * @param {string[]} files
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
export function withOnPath(files, env) {
  const folders = files
    .filter((file) => which(path.basename(file), env) !== file)
    .map((file) => path.dirname(file));
  const PATH = [...folders, env.PATH].filter(Boolean).join(path.delimiter);
  return { ...env, PATH, MUSTERLOG_CACHE: cacheFolder(env) };
}
