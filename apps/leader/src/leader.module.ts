import { Module, type DynamicModule } from '@nestjs/common';
import { LEADER_QUEUE } from '#core';
import { connectModelStore } from '#credentials';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { ModelsModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';
import { TeamEngine } from './team-engine.js';

/** Turns commits into their effects, hosts the workflows, and runs the turns of Leaders. */
@Module({})
export class LeaderModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [LEADER_QUEUE],

      workspaces: createWorkspaces,
    });
    return {
      module: LeaderModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        queues,
      ],
      providers: [TeamEngine],
    };
  }
}
