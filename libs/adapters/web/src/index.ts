export { createWeb } from './create-web.js';
export { WebhookSigner } from './webhooks.js';
export { AddressGuard } from './address-guard.js';
