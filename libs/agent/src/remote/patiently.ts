import { setTimeout as delay } from 'node:timers/promises';
import { RemoteError } from '#core';

const REQUEST_MS = 120_000;

/** Tries again while the agent is away, for this long. Each try has a time limit of its own. */
export async function patiently<Result>(
  seconds: number,
  stop: AbortSignal,
  attempt: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 250; ; pause = Math.min(pause * 2, 5000)) {
    try {
      return await attempt(AbortSignal.any([stop, AbortSignal.timeout(REQUEST_MS)]));
    } catch (error) {
      if (!(error instanceof RemoteError && error.code === 'away') || Date.now() > deadline) throw error;
      await delay(pause, undefined, { signal: stop }).catch(() => undefined);
      if (stop.aborted) throw error;
    }
  }
}
