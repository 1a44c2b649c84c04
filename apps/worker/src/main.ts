import { runService, startMicroservice } from '#platform';
import { startTelemetry } from '#telemetry';
import { WorkerModule } from './worker.module.js';

await runService(
  'worker',
  (service) => startMicroservice(service, WorkerModule.for(service)),
  startTelemetry,
);
