import {
  Inject,
  Module,
  type BeforeApplicationShutdown,
  type DynamicModule,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { createRunner, cancelRemoteWork } from '#agent';
import {
  Aggregates,
  CheckRunner,
  citableFiles,
  citationsCheck,
  documentCheck,
  JobRunner,
  maskingBlobs,
  risksCheck,
  Sources,
  testsCheck,
  textReader,
  type Bus,
  type DocumentReader,
  type Logger,
  type Models,
  type Publisher,
  type Telemetry,
  type Workspaces,
  type RemoteAgents,
} from '#core';
import { Masker } from '#domain';
import { MemoryClient } from './memory-client.js';
import { MODELS } from './models.module.js';
import { OUTSIDE, type Outside } from './outside.module.js';
import { BUS, LOGGER, SETTINGS, TELEMETRY } from './platform.module.js';
import type { Settings } from './settings.js';

const WORKSPACES = Symbol('workspaces');
const QUEUES = Symbol('queues');

type ClosableWorkspaces = Workspaces & { close(): Promise<void> };

export interface QueuesOptions {
  /** The queues whose turns this service runs. */
  turns: string[];
  /** The queue whose checks and merges it runs, if any. */
  jobs?: string;
  workspaces: (
    options: Pick<Bus, 'blobs' | 'log'> & { env: NodeJS.ProcessEnv; logger: Logger; waitsForRoom: boolean },
  ) => ClosableWorkspaces;
  reader: () => DocumentReader;
  publisher: (env: NodeJS.ProcessEnv) => Publisher;
  remoteAgents?: (env: NodeJS.ProcessEnv) => RemoteAgents;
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
    @Inject(OUTSIDE) private readonly outside: Outside,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly secrets: Masker,
    private readonly aggregates: Aggregates,
    private readonly memory: MemoryClient,
  ) {}

  static for(options: QueuesOptions): DynamicModule {
    return {
      module: QueuesModule,
      providers: [
        { provide: QUEUES, useValue: options },
        {
          provide: MemoryClient,
          useFactory: (settings: Settings) => new MemoryClient(settings),
          inject: [SETTINGS],
        },
        {
          provide: WORKSPACES,
          useFactory: ({ blobs, log }: Bus, logger: Logger) =>
            options.workspaces({ blobs, log, env: process.env, logger, waitsForRoom: true }),
          inject: [BUS, LOGGER],
        },
      ],
    };
  }

  async onApplicationBootstrap(): Promise<void> {
    const { queues, settings, logger, bus, workspaces, aggregates } = this;
    const { blobs, log } = bus;
    const publisher = queues.publisher(process.env);
    const reader = queues.reader();
    const remoteAgents = queues.remoteAgents?.(process.env);
    const sources = new Sources({
      log,
      blobs,
      reader,
      knowledge: citableFiles(aggregates, blobs),
    });
    const runner = createRunner({
      aggregates,
      workspaces,
      logger,
      signals: bus.signals,
      services: { blobs, reader, publisher, sources, remoteAgents, knowledge: this.memory, ...this.outside },
      models: this.models,
      secrets: this.secrets,
      telemetry: this.telemetry,
      providerConcurrency: settings.MUSTERLOG_PROVIDER_CONCURRENCY,
      unsandboxed: settings.MUSTERLOG_SANDBOX === 'off',
    });
    const builtIn = {
      tests: testsCheck,
      risks: risksCheck,
      document: documentCheck(publisher),
      citations: citationsCheck({ sources, textOf: textReader(publisher) }),
    };
    const jobs = new JobRunner(
      aggregates,
      workspaces,
      new CheckRunner({ aggregates, blobs: maskingBlobs(blobs, this.secrets), workspaces, builtIn }),
      logger,
    );
    this.drains = await Promise.all([
      ...(remoteAgents ? cancelRemoteWork({ feed: bus.feed, aggregates, remoteAgents, logger }) : []),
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
