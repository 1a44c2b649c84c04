import { setTimeout as sleep } from 'node:timers/promises';
import { MusterlogError } from './errors.js';
import type { ClientOptions } from './options.js';

const PASSING = new Set([
  'UNREACHABLE',
  'UNAVAILABLE',
  'OUTCOME_UNKNOWN',
  'PROJECTION_BEHIND',
  'RATE_LIMITED',
]);

/** Paces the retries of one call. Its time runs from the first failure in a row. */
export class Patience {
  private failures = 0;
  private since = 0;

  constructor(
    private readonly options: ClientOptions,
    private readonly signal?: AbortSignal,
  ) {}

  reset(): void {
    this.failures = 0;
  }

  /** Resolves when it is time to try again, and throws if that would be of no use. */
  async bear(error: unknown): Promise<void> {
    const { signal, options } = this;
    signal?.throwIfAborted();
    if (!(error instanceof MusterlogError && PASSING.has(error.code))) throw error;
    if (this.failures === 0) this.since = performance.now();
    const asked = (error.retryAfterSeconds ?? 0) * 1000;
    if (performance.now() + asked - this.since >= (options.retrySeconds ?? 60) * 1000) throw error;
    options.onRetry?.(error);
    const longest = Math.min(100 * 2 ** this.failures++, 2000);
    await sleep(asked + longest * (0.5 + Math.random() / 2), undefined, { signal }).catch(() =>
      signal?.throwIfAborted(),
    );
  }
}
