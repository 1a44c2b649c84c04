import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Aggregates, emptyPools, workerQueue, type Bus, type EmptyPool } from '#core';
import { missionRef } from '#domain';
import { BUS } from '#platform';
import type { MissionDocument } from '#read-models';

const FRESH_MS = 1000;
const LOOK_EVERY_MS = 2000;

/** Which pools have workers. A worker's coming and going is in no event, so it is asked after. */
@Injectable()
export class PoolWatch {
  private readonly answers = new LRUCache<string, Promise<boolean>>({ max: 1000, ttl: FRESH_MS });
  /** The last answer for each queue that anyone has asked about. */
  private readonly known = new LRUCache<string, boolean>({ max: 1000 });
  private readonly listeners = new Set<() => void>();
  private timer?: NodeJS.Timeout;

  constructor(
    @Inject(BUS) private readonly bus: Bus,
    private readonly aggregates: Aggregates,
  ) {}

  isServed(queue: string): Promise<boolean> {
    const fresh = this.answers.get(queue);
    if (fresh) return fresh;
    const answer = this.bus.queue.isServed(queue).then((served) => {
      const changed = this.known.get(queue) === !served;
      this.known.set(queue, served);
      if (changed) for (const listener of this.listeners) listener();
      return served;
    });
    this.answers.set(queue, answer);
    return answer;
  }

  /** Reads the log only for a mission that is at work and has a member whose pool is empty. */
  async emptyFor({ id, status, team }: MissionDocument): Promise<EmptyPool[]> {
    if (status !== 'running' && status !== 'planning') return [];
    const pools = new Set([...team.members, ...team.former].map(({ pool }) => pool));
    const served = await Promise.all([...pools].map((pool) => this.isServed(workerQueue(pool))));
    const mission = served.every(Boolean) ? undefined : await this.aggregates.missions.load(missionRef(id));
    return mission ? emptyPools(mission, this) : [];
  }

  /** Tells of each pool that gains its first worker or loses its last. Gives the function that ends this. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    this.timer ??= setInterval(() => {
      for (const queue of [...this.known.keys()]) void this.isServed(queue);
    }, LOOK_EVERY_MS).unref();
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    };
  }
}
