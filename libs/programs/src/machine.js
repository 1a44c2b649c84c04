import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. This library is never compiled, so its own place gives the same answer to every caller. */
export const ROOT = path.resolve(fileURLToPath(import.meta.url), '../../../..');

/**
 * A folder as someone typed it into a setting, where no shell may have expanded `~`.
 * @param {string} setting
 */
export function resolveFolder(setting) {
  return path.resolve(setting.replace(/^~(?=\/|$)/, homedir));
}

/** @param {NodeJS.ProcessEnv} env */
export function cacheFolder(env) {
  if (env.MUSTERLOG_CACHE) return resolveFolder(env.MUSTERLOG_CACHE);
  if (env.XDG_CACHE_HOME) return path.resolve(env.XDG_CACHE_HOME, 'musterlog');
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'musterlog');
}

/** @param {string} file */
export function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * The file that a shell would run for this command.
 * @param {string} command
 * @param {NodeJS.ProcessEnv} env
 */
export function which(command, env) {
  const folders = (env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, command)).find(isExecutable);
}

/** @returns {Record<string, string | undefined>} */
export function readOsRelease() {
  const text = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return Object.fromEntries(
    [...text.matchAll(/^(\w+)="?([^"\n]*)/gm)].map(([, name = '', value]) => [name, value]),
  );
}

/**
 * Runs a command to its end and gives its stdout. A failure carries the last lines that it printed.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env: NodeJS.ProcessEnv, cwd?: string, timeout?: number }} options
 * @returns {Promise<string>}
 */
export function capture(command, args, options) {
  return new Promise((resolve, reject) => {
    const child = execFile(command, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      const lastLines = (stderr.trim() || stdout.trim()).split('\n').slice(-6).join('\n');
      if (error) reject(new Error(lastLines || error.message));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}
