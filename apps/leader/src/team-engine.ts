import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { briefings } from '#agent';
import { Aggregates, PostOffice, Reactions, startScheduled, type Bus, type Logger, type Models } from '#core';
import { missionRef } from '#domain';
import { connectTemporal, type Temporal } from '#lifecycle';
import { BUS, LOGGER, MODELS, OUTSIDE, SETTINGS, type Outside, type Settings } from '#platform';

@Injectable()
export class TeamEngine implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private temporal?: Temporal;
  private stopReacting?: () => Promise<void>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    private readonly aggregates: Aggregates,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { settings, logger, bus, aggregates } = this;
    this.temporal = await connectTemporal(
      { address: settings.TEMPORAL_ADDRESS, namespace: settings.TEMPORAL_NAMESPACE },
      logger,
    );
    const reactions = new Reactions(
      aggregates,
      new PostOffice(aggregates, briefings, bus.signals),
      bus.queue,
      this.temporal.lifecycle,
    );
    this.stopReacting = await bus.feed.share('engine', (stored) => reactions.onCommit(stored));
    await this.temporal.host(
      {
        tick: (mission) => reactions.tick(mission),
        startScheduled: (schedule, key) =>
          startScheduled(schedule, key, { aggregates, models: this.models, ...this.outside }),
        hasEnded: async (mission) =>
          (await aggregates.missions.load(missionRef(mission)))?.ended !== undefined,
      },
      (error) => {
        // Alarms would stop ringing in silence. The supervisor starts a fresh process instead.
        logger.error({ err: error }, 'The Temporal worker has stopped');
        process.exit(1);
      },
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.stopReacting?.();
    await this.temporal?.close();
  }
}
