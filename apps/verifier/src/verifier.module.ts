import { Module, type DynamicModule } from '@nestjs/common';
import { JOB_QUEUE, VERIFIER_QUEUE } from '#core';
import { connectModelStore } from '#credentials';
import { createDocumentReader } from '#documents';
import { connectBus } from '#event-log';
import { createOutsideTools } from '#mcp';
import { createModels } from '#models';
import { ModelsModule, OutsideModule, PlatformModule, QueuesModule, type Service } from '#platform';
import { createPublisher } from '#publishing';
import { createWeb } from '#web';
import { createWorkspaces } from '#workspace';

/** Runs the engine's checks and merges, and the turns of Verifiers. */
@Module({})
export class VerifierModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [VERIFIER_QUEUE],
      jobs: JOB_QUEUE,
      workspaces: createWorkspaces,
      reader: createDocumentReader,
      publisher: createPublisher,
    });
    return {
      module: VerifierModule,
      imports: [
        PlatformModule.for(service, connectBus),
        ModelsModule.for(connectModelStore, createModels),
        OutsideModule.for(createWeb, createOutsideTools),
        queues,
      ],
    };
  }
}
