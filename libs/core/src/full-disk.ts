import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from './ports/logger.js';

const RETRY_MS = 1000;
const TRIES_BETWEEN_WARNINGS = 60;
/** JetStream's codes for an account, a server or a new stream that is past its storage. */
const NO_STORAGE = new Set<unknown>([10002, 10023, 10047]);
const STORE_FAILED = 10077;

/** Which disk is full, as a sentence, if that is what the error means. */
export function fullDiskIn(error: unknown): string | undefined {
  const { code, message = '' } = (error ?? {}) as { code?: unknown; message?: string };
  if (code === 'ENOSPC' || code === 'EDQUOT') return 'The disk that holds workspaces and uploads is full.';
  if (code === STORE_FAILED && /no space left on device|quota exceeded/.test(message))
    return 'The disk under NATS, which holds the log, is full.';
  return NO_STORAGE.has(code) ? 'NATS, which holds the log, is at its storage limit.' : undefined;
}

/** Repeats the work for as long as a disk is full. It must be safe to repeat after a write that failed. */
export async function onceThereIsRoom<Result>(
  work: () => Promise<Result> | Result,
  logger?: Pick<Logger, 'warn'>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let tries = 0; ; tries += 1) {
    try {
      return await work();
    } catch (error) {
      const cause = fullDiskIn(error);
      if (cause === undefined) throw error;
      if (tries % TRIES_BETWEEN_WARNINGS === 0) logger?.warn({ err: error }, `${cause} Waiting for room`);
      await delay(RETRY_MS, undefined, { signal });
    }
  }
}
