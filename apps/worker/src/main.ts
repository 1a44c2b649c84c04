import { runService, startMicroservice } from '#platform';
import { WorkerModule } from './worker.module.js';

await runService('worker', (service) => startMicroservice(service, WorkerModule.for(service)));
