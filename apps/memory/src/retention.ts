import { setTimeout as delay } from 'node:timers/promises';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Aggregates, Eraser, type Bus, type Logger } from '#core';
import { Refusal } from '#domain';
import { BUS, LOGGER, SETTINGS, type Settings } from '#platform';
import { ReadModels } from '#read-models';

const DAY_MS = 86_400_000;
const LOOK_MS = { least: 1000, most: 600_000 };

/** Erases the missions that ended longer ago than the owner wants to keep them. Several copies may do so at once. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly eraser: Eraser;
  private readonly stopping = new AbortController();
  private running?: Promise<void>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BUS) bus: Bus,
    aggregates: Aggregates,
    private readonly store: ReadModels,
  ) {
    this.eraser = new Eraser(bus, aggregates);
  }

  onApplicationBootstrap(): void {
    const days = this.settings.MUSTERLOG_RETENTION_DAYS;
    if (days !== undefined) this.running = this.run(days * DAY_MS);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(keptMs: number): Promise<void> {
    const { signal } = this.stopping;
    const pauseMs = Math.min(Math.max(keptMs / 10, LOOK_MS.least), LOOK_MS.most);
    while (!signal.aborted) {
      await this.sweep(Date.now() - keptMs).catch((error: unknown) =>
        this.logger.warn({ err: error }, 'Could not erase old missions, and will try again'),
      );
      await delay(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async sweep(time: number): Promise<void> {
    for await (const mission of this.store.endedBefore(new Date(time))) {
      if (this.stopping.signal.aborted) return;
      const erased = await this.eraser.eraseIfEndedBefore(mission, time).catch((error: unknown) => {
        // It has been reopened, or is parked, and a later release may know better.
        if (!(error instanceof Refusal)) throw error;
      });
      if (erased) this.logger.info({ mission }, 'Erased a mission, as MUSTERLOG_RETENTION_DAYS asks');
    }
  }
}
