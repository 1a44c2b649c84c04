import { stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { findProgram, programFolder, withOnPath } from './find.js';
import { install } from './install.js';
import { withLock } from './lock.js';
import { cacheFolder, messageOf } from './machine.js';

/** @import { Program } from './table.js' */

/** An optional program that could not be fetched is left alone this long, so that starts stay quick offline. */
const RETRY_OPTIONAL_MS = 3_600_000;

/** @param {string} line */
export function reportOnStderr(line) {
  process.stderr.write(`${line}\n`);
}

/**
 * For entry scripts: a step of the set-up that fails ends the process with its message and no stack trace.
 * @template T
 * @param {Promise<T>} step
 */
export function orExplain(step) {
  return step.catch((/** @type {unknown} */ error) => {
    reportOnStderr(messageOf(error));
    process.exit(1);
  });
}

/**
 * Finds these programs, and fetches those that are missing. Any number of processes may do so at once.
 * @param {Program[]} programs
 * @param {NodeJS.ProcessEnv} env
 * @param {(line: string) => void} [report]
 * @returns {Promise<NodeJS.ProcessEnv>} The environment with a PATH that finds them.
 */
export async function providePrograms(programs, env, report = reportOnStderr) {
  const results = await Promise.all(programs.map((program) => findProgram(program, env)));
  const files = [];
  for (const [index, program] of programs.entries()) {
    const result = results[index];
    if (result?.ok) files.push(result.file);
    else if (program.optional) files.push(...(await fetchIfPossible(program, env, report)));
    else files.push(await fetchOnce(program, env, report));
  }
  return withOnPath(files, env);
}

/**
 * @param {Program} program
 * @param {NodeJS.ProcessEnv} env
 * @param {(line: string) => void} report
 */
function fetchOnce(program, env, report) {
  return withLock(
    path.join(cacheFolder(env), 'locks', program.name),
    async () => {
      const meanwhile = await findProgram(program, env);
      return meanwhile.ok ? meanwhile.file : install(program, env, report);
    },
    () => report(`Waiting for another set-up that is fetching ${program.name}`),
  );
}

/**
 * @param {Program} program
 * @param {NodeJS.ProcessEnv} env
 * @param {(line: string) => void} report
 */
async function fetchIfPossible(program, env, report) {
  const failure = path.join(programFolder(program, env), 'failed');
  const failedAt = (await stat(failure).catch(() => undefined))?.mtimeMs ?? 0;
  if (Date.now() - failedAt < RETRY_OPTIONAL_MS) return [];
  try {
    return [await fetchOnce(program, env, report)];
  } catch (error) {
    report(`${messageOf(error)}\nGoing on without ${program.name}: the sandbox will not work.`);
    await writeFile(failure, messageOf(error)).catch(() => undefined); // The cache may be the fault.
    return [];
  }
}
