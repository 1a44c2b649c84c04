import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identifySelf, isRunning } from './process-identity.js';

/**
 * Takes a lock that ends with its holder's process, however that ends.
 *
 * Each contender leaves a ticket in the folder and then looks for the ticket of anyone else alive. So two can
 * never both win, and a dead holder's ticket can be removed without a race. Two may both lose: try again.
 * @param {string} folder
 * @returns {(() => void) | undefined} What releases it.
 */
export function tryLock(folder) {
  const self = identifySelf();
  const own = `${self.pid}.${self.birth}.${randomUUID()}`;
  const remove = (/** @type {string} */ ticket) => rmSync(path.join(folder, ticket), { force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, own), '');
  for (const ticket of readdirSync(folder).filter((name) => name !== own)) {
    const [pid, birth = ''] = ticket.split('.');
    if (isRunning({ pid: Number(pid), birth })) {
      remove(own);
      return undefined;
    }
    remove(ticket);
  }
  return () => remove(own);
}

/**
 * @template T
 * @param {string} folder
 * @param {() => Promise<T>} work
 * @param {() => void} [onWait] Called once, if someone else has the lock.
 */
export async function withLock(folder, work, onWait) {
  let release = tryLock(folder);
  if (!release) onWait?.();
  while (!release) {
    await sleep(50 + Math.random() * 200);
    release = tryLock(folder);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
