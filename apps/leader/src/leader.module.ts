import { Module, type DynamicModule } from '@nestjs/common';
import { LEADER_QUEUE } from '#core';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';
import { TeamEngine } from './team-engine.js';

/** Turns commits into their effects, hosts the workflows, and runs the turns of Leaders. */
@Module({})
export class LeaderModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [LEADER_QUEUE],
      models: createModels(process.env),
      workspaces: createWorkspaces,
    });
    return {
      module: LeaderModule,
      imports: [PlatformModule.for(service, connectBus), queues],
      providers: [TeamEngine],
    };
  }
}
