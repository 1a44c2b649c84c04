import { Module, type DynamicModule } from '@nestjs/common';
import { workerQueue } from '#core';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';

/** Runs the turns of Workers and their helpers, from the pools that it is given. */
@Module({})
export class WorkerModule {
  static for(service: Service): DynamicModule {
    const turns = service.settings.MUSTERLOG_POOLS.map(workerQueue);
    const queues = QueuesModule.for({
      turns,
      models: createModels(process.env),
      workspaces: createWorkspaces,
    });
    return { module: WorkerModule, imports: [PlatformModule.for(service, connectBus), queues] };
  }
}
