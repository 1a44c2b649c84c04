import { Module, type DynamicModule } from '@nestjs/common';
import { workerQueue } from '#core';
import { connectModelStore } from '#credentials';
import { createDocumentReader } from '#documents';
import { connectBus } from '#event-log';
import { createOutsideTools } from '#mcp';
import { createModels } from '#models';
import { ModelsModule, OutsideModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createPublisher } from '#publishing';
import { createRemoteAgents } from '#remote-agents';
import { createWeb } from '#web';
import { createWorkspaces } from '#workspace';

/** Runs the turns of Workers and their helpers, from the pools that it is given. */
@Module({})
export class WorkerModule {
  static for(service: Service): DynamicModule {
    const turns = service.settings.MUSTERLOG_POOLS.map(workerQueue);
    const queues = QueuesModule.for({
      turns,
      workspaces: createWorkspaces,
      reader: createDocumentReader,
      publisher: createPublisher,
      remoteAgents: createRemoteAgents,
    });
    return {
      module: WorkerModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        OutsideModule.for(createWeb, createOutsideTools),
        queues,
      ],
    };
  }
}
