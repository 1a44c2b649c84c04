import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Inject, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { ClientsModule } from '@nestjs/microservices';
import { getConnectionToken, MongooseModule } from '@nestjs/mongoose';
import type { Connection } from 'mongoose';
import { briefings } from '#agent';
import { Aggregates, PostOffice, type Bus } from '#core';
import { connectModelStore } from '#credentials';
import { connectBus } from '#event-log';
import { createOutsideTools } from '#mcp';
import { createModels } from '#models';
import {
  BUS,
  MemoryClient,
  ModelsModule,
  natsTransport,
  OutsideModule,
  PlatformModule,
  type Service,
  Operations,
} from '#platform';
import { ChangeWatch, connectionOptions, ReadModels } from '#read-models';
import { createWeb } from '#web';
import { createWorkspaces } from '#workspace';
import type { AccessSettings } from './access/access-settings.js';
import { AccessModule } from './access/access.module.js';
import { Authenticator } from './access/authenticate.js';
import { MissionCommands } from './commands/mission-commands.js';
import { Receipts } from './commands/receipts.js';
import { ScheduleCommands } from './commands/schedule-commands.js';
import { UsedKeys } from './commands/used-keys.js';
import { DIRECTORY_PROVIDERS, ImagesController } from './directory/index.js';
import { graphqlOptions } from './graphql-options.js';
import { HIRING_PROVIDERS, HiringController } from './hiring/index.js';
import { SendError } from './http/send-error.js';
import { WorkspacesController } from './http/workspaces.controller.js';
import { MEMORY_CONTROLLERS } from './memory/index.js';
import { SERVICES, WORKSPACES } from './provider-tokens.js';
import { Cursors } from './reads/cursors.js';
import { Lookups } from './reads/lookups.js';
import { MissionStreams } from './reads/mission-streams.js';
import { Pages } from './reads/pages.js';
import { RESOLVERS } from './resolvers/index.js';
import { FilesController } from './runs/index.js';
import { DESK_CONTROLLERS, DESK_PROVIDERS } from './desk/index.js';
import { PoolWatch } from './pools/pool-watch.js';
import { ArchivesController } from './copies/archives.controller.js';

@Module({
  controllers: [
    ArchivesController,
    WorkspacesController,
    ImagesController,
    FilesController,
    ...MEMORY_CONTROLLERS,
    ...DESK_CONTROLLERS,
    HiringController,
  ],
  providers: [
    ...RESOLVERS,
    ...DIRECTORY_PROVIDERS,
    ...HIRING_PROVIDERS,
    ...DESK_PROVIDERS,
    MissionCommands,
    ScheduleCommands,
    Receipts,
    UsedKeys,
    Cursors,
    Lookups,
    Pages,
    PoolWatch,
    MissionStreams,
    { provide: APP_FILTER, useClass: SendError },
  ],
})
export class GatewayModule implements OnApplicationShutdown {
  constructor(
    private readonly watch: ChangeWatch,
    @Inject(WORKSPACES) private readonly workspaces: ReturnType<typeof createWorkspaces>,
    @Inject(getConnectionToken()) mongodb: Connection,
    operations: Operations,
  ) {
    operations.needs('mongodb', () => mongodb.getClient().db().command({ ping: 1 }));
  }

  static for(service: Service, access: AccessSettings): DynamicModule {
    const { settings, logger } = service;
    const { uri, ...options } = connectionOptions(settings.MONGODB_URI);
    return {
      module: GatewayModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        OutsideModule.for(createWeb, createOutsideTools),
        MongooseModule.forRoot(uri, options),
        ClientsModule.register([{ name: SERVICES, ...natsTransport(settings) }]),
        AccessModule.for(access),
        GraphQLModule.forRootAsync<ApolloDriverConfig>({
          driver: ApolloDriver,
          useFactory: (authenticator: Authenticator) => graphqlOptions(authenticator, logger),
          inject: [Authenticator],
        }),
      ],
      providers: [
        { provide: MemoryClient, useFactory: () => new MemoryClient(settings) },

        {
          provide: WORKSPACES,
          useFactory: ({ blobs, log }: Bus) => createWorkspaces({ blobs, log, env: process.env }),
          inject: [BUS],
        },
        {
          provide: PostOffice,
          useFactory: (aggregates: Aggregates, bus: Bus) =>
            new PostOffice(aggregates, briefings, bus.signals),
          inject: [Aggregates, BUS],
        },
        {
          provide: ReadModels,
          useFactory: (connection: Connection, bus: Bus) => new ReadModels(connection, bus.feed.id),
          inject: [getConnectionToken(), BUS],
        },
        {
          provide: ChangeWatch,
          useFactory: (store: ReadModels) => new ChangeWatch(store.live, logger),
          inject: [ReadModels],
        },
      ],
    };
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.watch.close(), this.workspaces.close()]);
  }
}
