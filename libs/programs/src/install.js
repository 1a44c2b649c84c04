import { mkdir, mkdtemp, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { examine, programFolder } from './find.js';
import { messageOf } from './machine.js';
import { apt } from './routes/apt.js';
import { homebrew } from './routes/homebrew.js';
import { micromamba } from './routes/micromamba.js';
import { release } from './routes/release.js';

/** @import { Program } from './table.js' */

/**
 * @typedef {object} Job
 * @property {string} folder Where to install. It does not exist yet, and will never be moved.
 * @property {NodeJS.ProcessEnv} env
 * @property {(detail: string) => void} progress
 *
 * @typedef {object} Installed
 * @property {string} bin The folder that holds the commands, perhaps among others.
 * @property {Record<string, string>} [variables] What the commands need in their environment.
 *
 * @typedef {{ source: string, install: (job: Job) => Promise<Installed> }} Offer
 * @typedef {(program: Program, env: NodeJS.ProcessEnv) => Offer | undefined} Route
 */

const ROUTES = [micromamba, apt, homebrew, release];
const PROGRESS_INTERVAL_MS = 5000;

/**
 * Tries each route until one gives a program that runs and is new enough. The caller holds the program's lock.
 * Nothing is visible to others until the last step, which is atomic, so an interruption at any point is harmless.
 * @param {Program} program
 * @param {NodeJS.ProcessEnv} env
 * @param {(line: string) => void} report
 * @returns {Promise<string>} The command's file.
 */
export async function install(program, env, report) {
  const home = programFolder(program, env);
  await mkdir(home, { recursive: true });
  for (const leftover of await readdir(home)) await discard(path.join(home, leftover));

  const failures = [];
  for (const offer of ROUTES.flatMap((route) => route(program, env) ?? [])) {
    report(`Fetching ${program.name} from ${offer.source}`);
    const attempt = await mkdtemp(path.join(home, 'install-'));
    const started = Date.now();
    const elapsed = () => `${Math.round((Date.now() - started) / 1000)} s`;
    let detail = 'still working';
    const ticker = setInterval(
      () => report(`  ${program.name}: ${detail} (${elapsed()})`),
      PROGRESS_INTERVAL_MS,
    );
    try {
      // The sandbox shows commands a `libexec` beside any `bin` on PATH.
      const folder = path.join(attempt, 'libexec');
      const installed = await offer.install({ folder, env, progress: (text) => (detail = text) });
      const commands = await expose(program, installed, path.join(attempt, 'bin'));
      const result = await examine(program, path.join(commands, program.name), env);
      if (!result.ok) throw new Error(result.problem);
      await symlink(commands, path.join(home, 'bin'));
      report(`  ${program.name} ${result.version} is ready (${elapsed()})`);
      return path.join(home, 'bin', program.name);
    } catch (error) {
      failures.push(`${offer.source}: ${messageOf(error)}`.replaceAll('\n', '\n    '));
      report(`  ${offer.source} failed`);
      await discard(attempt);
    } finally {
      clearInterval(ticker);
    }
  }
  const reasons = failures.length > 0 ? failures : ['no package manager here offers it'];
  throw new Error([`Could not fetch ${program.name}.`, ...reasons].join('\n  ') + `\n${cureFor(program)}`);
}

/** @param {Program} program */
export function cureFor({ name, minimum, conda, replacedBy }) {
  const cures = [
    `Put ${name} ${minimum} or later on PATH`,
    conda && 'install micromamba',
    replacedBy && `set ${replacedBy} to a server of your own`,
  ];
  return `${cures.filter(Boolean).join(', or ')}.`;
}

/**
 * The installer of a set-up that was killed may still be writing there. What it leaves is never used.
 * @param {string} folder
 */
function discard(folder) {
  return rm(folder, { recursive: true, force: true }).catch(() => undefined);
}

/**
 * Makes a folder of the wanted commands alone: a package also brings its own `openssl`, `clear` and the like,
 * which must not hide the system's.
 * @param {Program} program
 * @param {Installed} installed
 * @param {string} folder
 */
async function expose({ name, companions = [] }, { bin, variables }, folder) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", `'\\''`)}'`;
  await mkdir(folder);
  for (const command of [name, ...companions]) {
    const [target, file] = [path.join(bin, command), path.join(folder, command)];
    if (variables) {
      const exports = Object.entries(variables).map(([key, value]) => `export ${key}=${quote(value)}\n`);
      await writeFile(file, `#!/bin/sh\n${exports.join('')}exec ${quote(target)} "$@"\n`, { mode: 0o755 });
    } else await symlink(target, file);
  }
  return folder;
}
