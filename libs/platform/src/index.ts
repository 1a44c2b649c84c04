export * from './platform.module.js';
export * from './run-service.js';
export * from './settings.js';
export * from './queues.module.js';
export * from './models.module.js';
export * from './memory-client.js';
export * from './outside.module.js';
export * from './operations.js';
