import { runService, startMicroservice } from '#platform';
import { VerifierModule } from './verifier.module.js';

await runService('verifier', (service) => startMicroservice(service, VerifierModule.for(service)));
