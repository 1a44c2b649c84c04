import { runService, startMicroservice } from '#platform';
import { startTelemetry } from '#telemetry';
import { LeaderModule } from './leader.module.js';

await runService(
  'leader',
  (service) => startMicroservice(service, LeaderModule.for(service)),
  startTelemetry,
);
