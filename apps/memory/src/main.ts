import { runService, startMicroservice } from '#platform';
import { startTelemetry } from '#telemetry';
import { MemoryModule } from './memory.module.js';

await runService(
  'memory',
  (service) => startMicroservice(service, MemoryModule.for(service)),
  startTelemetry,
);
