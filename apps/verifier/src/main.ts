import { runService, startMicroservice } from '#platform';
import { startTelemetry } from '#telemetry';
import { VerifierModule } from './verifier.module.js';

await runService(
  'verifier',
  (service) => startMicroservice(service, VerifierModule.for(service)),
  startTelemetry,
);
