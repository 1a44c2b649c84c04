import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { briefings } from '#agent';
import {
  Aggregates,
  PostOffice,
  Reactions,
  startScheduled,
  type Bus,
  type Logger,
  type Models,
  Eraser,
  Recovery,
} from '#core';
import { missionRef, erasedWith } from '#domain';
import { connectTemporal, type Temporal } from '#lifecycle';
import {
  BUS,
  LOGGER,
  MODELS,
  OUTSIDE,
  SETTINGS,
  type Outside,
  type Settings,
  Operations,
  temporalSettings,
} from '#platform';

@Injectable()
export class TeamEngine implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private temporal?: Temporal;
  private stopReacting?: () => Promise<void>;
  private readonly stopping = new AbortController();
  private recovering?: Promise<void>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    private readonly aggregates: Aggregates,
    private readonly operations: Operations,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { settings, logger, bus, aggregates } = this;
    const temporal = await connectTemporal(temporalSettings(settings), logger);
    this.temporal = temporal;
    this.operations.needs('temporal', () => temporal.check());
    const reactions = new Reactions(
      aggregates,
      new PostOffice(aggregates, briefings, bus.signals),
      bus.queue,
      this.temporal.lifecycle,
    );
    const eraser = new Eraser(bus, aggregates);
    this.stopReacting = await bus.feed.share('engine', async (stored) => {
      const { aggregate, version } = stored.commit;
      const mission = erasedWith(aggregate);
      if (aggregate.kind === 'erasure') await eraser.finish(aggregate.id, temporal.lifecycle);
      // An aggregate's first commit is the one kind that can slip in behind an erasure's purge.
      else if (mission && version === 1 && (await bus.log.isErased(mission))) await bus.purge(mission);
      else await reactions.onCommit(stored);
    });
    this.recovering = new Recovery(bus.feed, aggregates, temporal.lifecycle, eraser, logger).run(
      this.stopping.signal,
    );
    await this.temporal.host(
      {
        tick: (mission) => reactions.tick(mission),
        startScheduled: (schedule, key) =>
          startScheduled(schedule, key, { aggregates, models: this.models, ...this.outside }),
        hasEnded: async (mission) =>
          (await bus.log.isErased(mission)) ||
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
    this.stopping.abort();
    await Promise.all([this.stopReacting?.(), this.recovering]);
    await this.temporal?.close();
  }
}
