import {
  Module,
  type DynamicModule,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { getConnectionToken, MongooseModule } from '@nestjs/mongoose';
import type { Connection } from 'mongoose';
import { Aggregates, Ingestion, type Bus } from '#core';
import { createDocumentReader } from '#documents';
import { connectBus } from '#event-log';
import { BUS, busSettings, PlatformModule, type Service } from '#platform';
import { connectionOptions, Projector, ReadModels } from '#read-models';
import { KnowledgeIndex } from '#search';
import { connectEmbedding, EMBEDDING, type Embedding } from './embedder.js';
import { Keeper } from './keeper.js';
import { Retention } from './retention.js';
import { SearchController } from './search.controller.js';

@Module({})
export class MemoryModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(private readonly projector: Projector) {}

  static for(service: Service): DynamicModule {
    const { settings, logger } = service;
    const { uri, ...options } = connectionOptions(settings.MONGODB_URI);
    return {
      module: MemoryModule,
      imports: [PlatformModule.for(service, connectBus), MongooseModule.forRoot(uri, options)],
      controllers: [SearchController],
      providers: [
        Keeper,
        Retention,
        { provide: EMBEDDING, useFactory: () => connectEmbedding(settings, logger) },
        {
          provide: Ingestion,
          useFactory: (aggregates: Aggregates, bus: Bus, { embedder }: Embedding) =>
            new Ingestion(aggregates, bus, createDocumentReader(), embedder),
          inject: [Aggregates, BUS, EMBEDDING],
        },
        {
          provide: KnowledgeIndex,
          useFactory: (aggregates: Aggregates, bus: Bus, ingestion: Ingestion, { embedder }: Embedding) =>
            new KnowledgeIndex(aggregates, bus.blobs, ingestion, embedder),
          inject: [Aggregates, BUS, Ingestion, EMBEDDING],
        },
        {
          provide: Projector,
          useFactory: (connection: Connection, bus: Bus, index: KnowledgeIndex) => {
            service.operations.needs('mongodb', () => connection.getClient().db().command({ ping: 1 }));
            bus.log.onErased((mission) => index.forget(mission));
            return new Projector(connection, bus, index, busSettings(settings).leaseMs, logger);
          },
          inject: [getConnectionToken(), BUS, KnowledgeIndex],
        },
        {
          provide: ReadModels,
          useFactory: (connection: Connection, bus: Bus) => new ReadModels(connection, bus.feed.id),
          inject: [getConnectionToken(), BUS],
        },
      ],
    };
  }

  onApplicationBootstrap(): Promise<void> {
    return this.projector.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.projector.stop();
  }
}
