import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelError, type ChannelName, type Logger } from '#core';

const LONGEST_WAIT_MS = 30_000;

export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

/** Runs `step` again and again until the signal aborts. After a failure it waits, longer each time. */
export async function keepRunning(
  channel: ChannelName,
  logger: Logger,
  signal: AbortSignal,
  step: () => Promise<void>,
): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    const began = Date.now();
    try {
      await step();
      failures = 0;
    } catch (error) {
      if (signal.aborted as boolean) return;
      if (Date.now() - began > LONGEST_WAIT_MS) failures = 0;
      const asked = error instanceof ChannelError ? error.retry.afterMs : undefined;
      const waitMs = asked ?? Math.min(500 * 2 ** failures++, LONGEST_WAIT_MS);
      logger.warn({ channel, waitMs }, `Not receiving from ${channel}: ${(error as Error).message}`);
      await sleep(waitMs, undefined, { signal }).catch(() => undefined);
    }
  }
}

/** Asks at the first use, and again only if that failed. */
export function remembered<Value>(ask: () => Promise<Value>): () => Promise<Value> {
  let answer: Promise<Value> | undefined;
  return () =>
    (answer ??= ask().catch((error: unknown) => {
      answer = undefined;
      throw error;
    }));
}
