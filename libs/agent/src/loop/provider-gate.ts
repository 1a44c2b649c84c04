import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Signals } from '#core';

interface Lane {
  limit: LimitFunction;
  coolUntil: number;
}

const providerOf = (model: string): string => model.split('/', 1)[0] ?? model;

/** Caps this process's calls to each provider. A 429 anywhere pauses them all, and halves the cap for a while. */
export class ProviderGate {
  private readonly lanes = new Map<string, Lane>();

  constructor(
    private readonly concurrency: number,
    private readonly signals: Signals,
  ) {
    signals.onCoolDown((provider, until) => this.cool(provider, until));
  }

  /** Resolves with undefined, without running it, if the signal aborts first. */
  through<Result>(
    model: string,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    const lane = this.laneOf(providerOf(model));
    return lane.limit(async () => {
      while (lane.coolUntil > Date.now() && !signal.aborted) {
        await delay(lane.coolUntil - Date.now(), undefined, { signal }).catch(() => undefined);
      }
      return signal.aborted ? undefined : work();
    });
  }

  rateLimited(model: string, waitMs: number): void {
    const until = Date.now() + waitMs;
    this.cool(providerOf(model), until);
    this.signals.sendCoolDown(providerOf(model), until);
  }

  answered(model: string): void {
    const { limit } = this.laneOf(providerOf(model));
    if (limit.concurrency < this.concurrency) limit.concurrency += 1;
  }

  private cool(provider: string, until: number): void {
    const lane = this.laneOf(provider);
    // The refusals of one burst count once.
    if (lane.coolUntil < Date.now()) lane.limit.concurrency = Math.ceil(lane.limit.concurrency / 2);
    lane.coolUntil = Math.max(lane.coolUntil, until);
  }

  private laneOf(provider: string): Lane {
    const lane = this.lanes.get(provider) ?? { limit: pLimit(this.concurrency), coolUntil: 0 };
    this.lanes.set(provider, lane);
    return lane;
  }
}
