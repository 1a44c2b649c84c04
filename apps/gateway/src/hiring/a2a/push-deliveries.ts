import type { TaskPushNotificationConfig } from '@a2a-js/sdk';
import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { MusterlogError } from '#client';
import { Aggregates, type Bus, type Logger, type OrderResult } from '#core';
import { digest, missionRef, standingOf, type Mission } from '#domain';
import { BUS, LOGGER } from '#platform';
import { Loopback } from '../loopback.js';
import { A2aStore } from './a2a-store.js';
import { stateOf } from './task-state.js';

const QUEUE = 'a2a-push';
const SLOTS = 32;
const LOOK_MS = { moving: 1000, resting: 3000, ended: 60_000 };
const RETRY = { longestMs: 300_000, times: 300 };
/** A configuration outlives its task's last notification by this long, and is then removed with its credentials. */
const KEPT_MS = 3_600_000;

/** Sealed, since both the configuration and the token are secrets. */
export interface Push {
  config: TaskPushNotificationConfig;
  /** The caller's. The task is read with it, so a key that is revoked is told no more. */
  token: string;
  /** Where the caller reaches the gateway. */
  url: string;
  /** Tells it from the configuration that it replaced, whose order then ends. */
  edition: string;
}

/** Kept apart from the configuration, so that a delivery cannot bring back one that was deleted meanwhile. */
interface Progress {
  told?: string;
  at: number;
  failures: number;
}

export const pushKey = (mission: string, name: string): string => `push.${mission}.${name}`;

/** Changes with the task's state, with what it asks, and with each result. */
function markOf(mission: Mission): string {
  const standing = standingOf(mission);
  const state = stateOf(standing);
  const reason = state === 'TASK_STATE_WORKING' ? null : standing.reason;
  return digest(20, JSON.stringify([state, reason, [...mission.requests.keys()], mission.result]));
}

/**
 * Each configuration has one standing order in a work queue. So one gateway at a time attends to it, any gateway
 * can, and what is owed after a restart is whatever differs from the last thing told.
 */
@Injectable()
export class PushDeliveries implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private drain?: () => Promise<void>;

  constructor(
    private readonly store: A2aStore,
    private readonly loopback: Loopback,
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.store.canSeal) return;
    this.drain = await this.bus.queue.serve(QUEUE, SLOTS, async (order, { draining }) =>
      order.kind === 'errand' ? this.attend(order.owner, order.job, draining) : 'done',
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.drain?.();
  }

  begin(mission: string, name: string, edition: string): Promise<void> {
    return this.bus.queue.publish(QUEUE, { kind: 'errand', owner: mission, job: `${name}-${edition}` });
  }

  private async attend(id: string, job: string, signal: AbortSignal): Promise<OrderResult> {
    const shelves = await this.store.shelves();
    const [name = '', edition] = job.split('-');
    const progressKey = `told.${id}.${job}`;
    const [push, stored, mission] = await Promise.all([
      shelves.sealed?.get<Push>(pushKey(id, name)),
      shelves.plain.get<Progress>(progressKey),
      this.aggregates.missions.load(missionRef(id)),
    ]);
    const end = async (): Promise<OrderResult> => {
      if (push?.edition === edition) await shelves.plain.remove(pushKey(id, name));
      await shelves.plain.remove(progressKey);
      return 'done';
    };
    if (!mission || !push || push.edition !== edition) return end();

    const progress = stored ?? { at: 0, failures: 0 };
    const mark = markOf(mission);
    if (mark === progress.told) {
      if (mission.ended) return Date.now() - progress.at > KEPT_MS ? end() : { afterMs: LOOK_MS.ended };
      const moving = ['planning', 'running'].includes(standingOf(mission).status);
      return { afterMs: moving ? LOOK_MS.moving : LOOK_MS.resting };
    }
    try {
      const { postNotification } = await import('./post-notification.js');
      const client = this.loopback.client(push.token, 'a2a');
      await postNotification(push.config, { client, shelves, url: push.url, signal });
    } catch (error) {
      if (signal.aborted) return 'again';
      const failures = progress.failures + 1;
      const barred = error instanceof MusterlogError && ['UNAUTHENTICATED', 'NOT_FOUND'].includes(error.code);
      const givenUp = barred || failures >= RETRY.times;
      const reason = error instanceof Error ? error.message : '';
      this.logger.warn({ mission: id, failures, givenUp, reason }, 'A push notification was not delivered');
      if (givenUp) return end();
      await shelves.plain.put(progressKey, { ...progress, failures });
      return { afterMs: Math.min(500 * 2 ** failures, RETRY.longestMs) };
    }
    await shelves.plain.put(progressKey, { told: mark, at: Date.now(), failures: 0 });
    return { afterMs: LOOK_MS.moving };
  }
}
