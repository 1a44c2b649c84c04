import { availableParallelism, loadavg } from 'node:os';

/** Short of Jest's own limit, so that a wait that fails can say what it waited for. */
const LONGEST_MS = 240_000;

/** Gives a test for whether to go on waiting. On a machine with more work than processors, that is longer. */
export function patience(ms = 60_000) {
  const start = Date.now();
  let allowed = ms;
  return () => {
    const crowding = loadavg()[0]! / availableParallelism() / 2;
    allowed = Math.max(allowed, Math.min(LONGEST_MS, ms * crowding));
    return Date.now() - start < allowed;
  };
}
