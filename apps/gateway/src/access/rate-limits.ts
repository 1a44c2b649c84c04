import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Telemetry } from '#core';
import { ApiError } from '../api-error.js';
import type { AccessSettings } from './access-settings.js';
import { hashOf } from './identity.js';

/** A caller's requests are counted over this long, which allows for bursts and keeps every wait short. */
const WINDOW_SECONDS = 10;

export class RateLimited extends ApiError {
  readonly retryAfterSeconds: number;

  constructor(reason: string, waitMs: number) {
    const seconds = Math.max(Math.ceil(waitMs / 1000), 1);
    super('RATE_LIMITED', `${reason} Try again in ${seconds} s.`);
    this.extensions.retryAfterSeconds = this.retryAfterSeconds = seconds;
  }
}

/** Each proxy adds the address that it was called from, so only the last entries are not the client's own words. */
export function addressOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const hops = [...String(headers['x-forwarded-for'] ?? '').split(','), socket.remoteAddress ?? '']
    .map((hop) => hop.trim())
    .filter(Boolean);
  return hops[Math.max(hops.length - 1 - proxies, 0)] ?? '';
}

/** Each gateway counts for itself. A limit of 0 is none. */
export class RateLimits {
  private readonly requests: RateLimiterMemory;
  private readonly failures: RateLimiterMemory;
  /** Addresses with a token that has worked from there, so that a neighbour's mistakes lock nobody out. */
  private readonly proven = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly settings: AccessSettings,
    private readonly telemetry: Telemetry,
  ) {
    const points = settings.MUSTERLOG_RATE_LIMIT * WINDOW_SECONDS;
    this.requests = new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
    this.failures = new RateLimiterMemory({ points: settings.MUSTERLOG_SIGN_IN_LIMIT, duration: 60 });
  }

  async count(caller: string): Promise<void> {
    const limit = this.settings.MUSTERLOG_RATE_LIMIT;
    if (limit === 0) return;
    const { consumedPoints, msBeforeNext } = await this.requests.penalty(caller);
    if (consumedPoints > this.requests.points)
      this.refuse(`You may make ${limit} requests a second.`, msBeforeNext);
  }

  /** An address that has failed too often is not told whether a further guess is right. */
  async attempt<Result>(
    request: IncomingMessage,
    token: string,
    check: () => Promise<Result>,
  ): Promise<Result> {
    const { MUSTERLOG_SIGN_IN_LIMIT: limit, MUSTERLOG_TRUSTED_PROXIES: proxies } = this.settings;

    const address = addressOf(request, proxies);
    const pair = hashOf(`${address} ${token}`);
    const failed = this.proven.get(pair) ? null : await this.failures.get(address);
    if (failed && limit > 0 && failed.consumedPoints >= limit)
      this.refuse('Too many sign-ins from your address have failed.', failed.msBeforeNext);
    try {
      const result = await check();
      this.proven.set(pair, true);
      return result;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'UNAUTHENTICATED')) throw error;
      this.telemetry.turnedAway(error.code);
      // A token that worked until it was revoked is no guess.
      if (!this.proven.has(pair)) await this.failures.penalty(address);
      throw error;
    }
  }

  private refuse(reason: string, waitMs: number): never {
    this.telemetry.turnedAway('RATE_LIMITED');
    throw new RateLimited(reason, waitMs);
  }
}
