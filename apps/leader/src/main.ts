import { runService, startMicroservice } from '#platform';
import { LeaderModule } from './leader.module.js';

await runService('leader', (service) => startMicroservice(service, LeaderModule.for(service)));
