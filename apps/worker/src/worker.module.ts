import { Module, type DynamicModule } from '@nestjs/common';
import { workerQueue } from '#core';
import { connectModelStore } from '#credentials';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { ModelsModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';

/** Runs the turns of Workers and their helpers, from the pools that it is given. */
@Module({})
export class WorkerModule {
  static for(service: Service): DynamicModule {
    const turns = service.settings.MUSTERLOG_POOLS.map(workerQueue);
    const queues = QueuesModule.for({
      turns,

      workspaces: createWorkspaces,
    });
    return {
      module: WorkerModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        queues,
      ],
    };
  }
}
