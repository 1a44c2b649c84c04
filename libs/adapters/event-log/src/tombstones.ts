import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from '#core';
import { erasureRef } from '#domain';
import type { LogMessages } from './log-messages.js';
import { aggregateAt, isToken, logFilter, logSubject } from './subjects.js';

const RETRY_MS = 1000;

/** Which missions are erased. Any message at a tombstone's subject counts, so one from a later release does too. */
export class Tombstones {
  private readonly seen = new LRUCache<string, true>({ max: 10_000 });
  private readonly listeners: ((mission: string) => void)[] = [];

  constructor(
    private readonly messages: LogMessages,
    private readonly logger: Logger,
  ) {}

  async has(mission: string): Promise<boolean> {
    if (this.hasSeen(mission)) return true;
    if (!isToken(mission) || !(await this.messages.last(logSubject(erasureRef(mission))))) return false;
    this.note(mission);
    return true;
  }

  /** What this process knows without asking. */
  hasSeen(mission: string): boolean {
    return this.seen.has(mission);
  }

  listen(listener: (mission: string) => void): void {
    this.listeners.push(listener);
  }

  /** Earlier ones do not matter, since nothing of those missions has been cached here. */
  async follow(after: number, signal: AbortSignal): Promise<void> {
    const stopped = (): boolean => signal.aborted;
    while (!stopped()) {
      try {
        for await (const { subject, seq } of this.messages.follow(
          logFilter({ ofKind: 'erasure' }),
          after,
          signal,
        )) {
          this.note(aggregateAt(subject).ownerId);
          after = seq;
        }
      } catch (error) {
        if (!stopped()) this.logger.warn({ err: error }, 'Lost sight of erasures, and will look again');
      }
      await delay(RETRY_MS, undefined, { ref: false });
    }
  }

  /** At each of a tombstone's commits, so that what was cached while the purge ran goes too. */
  private note(mission: string): void {
    this.seen.set(mission, true);
    for (const listener of this.listeners) listener(mission);
  }
}
