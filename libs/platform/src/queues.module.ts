import {
  Inject,
  Module,
  type BeforeApplicationShutdown,
  type DynamicModule,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { createRunner } from '#agent';
import { Aggregates, JobRunner, type Bus, type Logger, type Models, type Workspaces } from '#core';
import { MODELS } from './models.module.js';
import { BUS, LOGGER, SETTINGS } from './platform.module.js';
import type { Settings } from './settings.js';

const WORKSPACES = Symbol('workspaces');
const QUEUES = Symbol('queues');

type ClosableWorkspaces = Workspaces & { close(): Promise<void> };

export interface QueuesOptions {
  /** The queues whose turns this service runs. */
  turns: string[];
  /** The queue whose checks and merges it runs, if any. */
  jobs?: string;
  workspaces: (options: Pick<Bus, 'blobs'> & { env: NodeJS.ProcessEnv }) => ClosableWorkspaces;
}

/** Serves work queues for as long as the service runs, and hands their work over when it stops. */
@Module({})
export class QueuesModule implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private drains: (() => Promise<void>)[] = [];

  constructor(
    @Inject(QUEUES) private readonly queues: QueuesOptions,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(WORKSPACES) private readonly workspaces: ClosableWorkspaces,
    @Inject(MODELS) private readonly models: Models,
    private readonly aggregates: Aggregates,
  ) {}

  static for(options: QueuesOptions): DynamicModule {
    return {
      module: QueuesModule,
      providers: [
        { provide: QUEUES, useValue: options },
        {
          provide: WORKSPACES,
          useFactory: ({ blobs }: Bus) => options.workspaces({ blobs, env: process.env }),
          inject: [BUS],
        },
      ],
    };
  }

  async onApplicationBootstrap(): Promise<void> {
    const { queues, settings, logger, bus, workspaces, aggregates } = this;
    const runner = createRunner({
      aggregates,
      workspaces,
      logger,
      signals: bus.signals,
      models: this.models,
      providerConcurrency: settings.MUSTERLOG_PROVIDER_CONCURRENCY,
      unsandboxed: settings.MUSTERLOG_SANDBOX === 'off',
    });
    const jobs = new JobRunner(aggregates, workspaces, logger);
    this.drains = await Promise.all([
      ...queues.turns.map((queue) =>
        bus.queue.serve(queue, settings.MUSTERLOG_SLOTS, (order, context) => runner.run(order, context)),
      ),
      ...(queues.jobs === undefined
        ? []
        : [
            bus.queue.serve(queues.jobs, settings.MUSTERLOG_JOB_SLOTS, (order, context) =>
              jobs.run(order, context),
            ),
          ]),
    ]);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.drains.map((drain) => drain()));
    await this.workspaces.close();
  }
}
