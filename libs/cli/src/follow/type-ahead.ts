import { setTimeout as sleep } from 'node:timers/promises';
import { Interrupted } from '../failures.js';

const TYPE_AHEAD_MS = 50;

/** A key that was pressed before a question appeared must not answer it. */
export async function dropTypeAhead(): Promise<void> {
  let typed = '';
  const keep = (keys: Buffer | string) => (typed += keys.toString());
  process.stdin.setRawMode(true).on('data', keep).resume();
  await sleep(TYPE_AHEAD_MS);
  process.stdin.off('data', keep).pause().setRawMode(false);
  if (typed.includes('\x03')) throw new Interrupted();
}
