import { Module, type DynamicModule } from '@nestjs/common';
import { LEADER_QUEUE } from '#core';
import { connectModelStore } from '#credentials';
import { createDocumentReader } from '#documents';
import { connectBus } from '#event-log';
import { createOutsideTools } from '#mcp';
import { createModels } from '#models';
import { ModelsModule, OutsideModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createPublisher } from '#publishing';
import { createWeb } from '#web';
import { createWorkspaces } from '#workspace';
import { TeamEngine } from './team-engine.js';
import { FrontDesk } from './front-desk.js';

/** Turns commits into their effects, hosts the workflows, and runs the turns of Leaders. */
@Module({})
export class LeaderModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [LEADER_QUEUE],
      workspaces: createWorkspaces,
      reader: createDocumentReader,
      publisher: createPublisher,
    });
    return {
      module: LeaderModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        OutsideModule.for(createWeb, createOutsideTools),
        queues,
      ],
      providers: [TeamEngine, FrontDesk],
    };
  }
}
