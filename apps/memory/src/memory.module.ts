import {
  Module,
  type DynamicModule,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { getConnectionToken, MongooseModule } from '@nestjs/mongoose';
import type { Connection } from 'mongoose';
import type { Bus } from '#core';
import { connectBus } from '#event-log';
import { BUS, busSettings, PlatformModule, type Service } from '#platform';
import { connectionOptions, Projector } from '#read-models';

@Module({})
export class MemoryModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(private readonly projector: Projector) {}

  static for(service: Service): DynamicModule {
    const { settings, logger } = service;
    const { uri, ...options } = connectionOptions(settings.MONGODB_URI);
    return {
      module: MemoryModule,
      imports: [PlatformModule.for(service, connectBus), MongooseModule.forRoot(uri, options)],
      providers: [
        {
          provide: Projector,
          useFactory: (connection: Connection, bus: Bus) =>
            new Projector(connection, bus, busSettings(settings).leaseMs, logger),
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
