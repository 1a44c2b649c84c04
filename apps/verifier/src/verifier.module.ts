import { Module, type DynamicModule } from '@nestjs/common';
import { JOB_QUEUE, VERIFIER_QUEUE } from '#core';
import { connectModelStore } from '#credentials';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { ModelsModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';

/** Runs the engine's checks and merges, and the turns of Verifiers. */
@Module({})
export class VerifierModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [VERIFIER_QUEUE],
      jobs: JOB_QUEUE,

      workspaces: createWorkspaces,
    });
    return {
      module: VerifierModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        queues,
      ],
    };
  }
}
