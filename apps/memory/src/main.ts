import { runService, startMicroservice } from '#platform';
import { MemoryModule } from './memory.module.js';

await runService('memory', (service) => startMicroservice(service, MemoryModule.for(service)));
