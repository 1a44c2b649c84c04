import { Module, type DynamicModule } from '@nestjs/common';
import { JOB_QUEUE, VERIFIER_QUEUE } from '#core';
import { connectBus } from '#event-log';
import { createModels } from '#models';
import { PlatformModule, QueuesModule, type Service } from '#platform';
import { createWorkspaces } from '#workspace';

/** Runs the engine's checks and merges, and the turns of Verifiers. */
@Module({})
export class VerifierModule {
  static for(service: Service): DynamicModule {
    const queues = QueuesModule.for({
      turns: [VERIFIER_QUEUE],
      jobs: JOB_QUEUE,
      models: createModels(process.env),
      workspaces: createWorkspaces,
    });
    return { module: VerifierModule, imports: [PlatformModule.for(service, connectBus), queues] };
  }
}
