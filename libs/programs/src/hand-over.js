import { spawn } from 'node:child_process';

/** The signals by which a person or a system asks a program to end. */
export const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * Runs a command as if it were this process: signals go to it, and if it fails or is killed this process ends the
 * same way. It returns only on success.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<void>}
 */
export function handOver(command, args, options) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { stdio: 'inherit', ...options });
    const forward = (/** @type {NodeJS.Signals} */ signal) => void child.kill(signal);
    for (const signal of STOP_SIGNALS) process.on(signal, forward);
    child.on('error', reject);
    child.on('exit', (code, killedBy) => {
      for (const signal of STOP_SIGNALS) process.off(signal, forward);
      if (killedBy) process.kill(process.pid, killedBy);
      if (code !== 0) process.exit(code ?? 1);
      resolve();
    });
  });
}
