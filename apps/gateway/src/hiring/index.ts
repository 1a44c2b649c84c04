import { A2aStore } from './a2a/a2a-store.js';
import { PushDeliveries } from './a2a/push-deliveries.js';
import { Loopback } from './loopback.js';

export { HiringController } from './hiring.controller.js';
export const HIRING_PROVIDERS = [Loopback, A2aStore, PushDeliveries];
