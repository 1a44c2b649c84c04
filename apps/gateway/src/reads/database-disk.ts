import { statfsSync } from 'node:fs';
import path from 'node:path';

/** MongoDB does not start again without room for a journal file. */
const LEAST_FREE_BYTES = 100 * 2 ** 20;

/** MongoDB stops when its disk is full, and so cannot say why. In a local stack the gateway can look for itself. */
export function isDatabaseDiskFull(): boolean {
  const home = process.env.MUSTERLOG_HOME;
  if (!home) return false;
  try {
    const { bavail, bsize } = statfsSync(path.join(home, 'mongodb'));
    return bavail * bsize < LEAST_FREE_BYTES;
  } catch {
    return false;
  }
}
