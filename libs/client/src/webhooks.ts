import { randomUUID } from 'node:crypto';
import { RefusalError } from './errors.js';
import type { WebhookInput } from './generated/inputs.js';
import type { Webhook, WebhookDelivery } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

/** Signed requests that start or wake a mission, and those that carry missions' reports. */
export class Webhooks {
  constructor(private readonly transport: Transport) {}

  async list(options?: CallOptions): Promise<Webhook[]> {
    return (await this.transport.query('webhooks', {}, options)).webhooks;
  }

  /** Only this gives the secret. */
  async create(
    input: WebhookInput,
    { idempotencyKey: key = randomUUID(), signal }: CommandOptions = {},
  ): Promise<Receipt & { secret: string }> {
    const { refusal, ...created } = (await this.transport.query('createWebhook', { input, key }, { signal }))
      .created;
    if (refusal) throw new RefusalError(refusal.code, refusal.message);
    return created as Receipt & { secret: string };
  }

  /** What an outgoing webhook has been told of one mission, in order. */
  async deliveries(webhook: string, mission: string, options?: CallOptions): Promise<WebhookDelivery[]> {
    return (await this.transport.query('webhookDeliveries', { webhook, mission }, options)).webhookDeliveries;
  }

  delete(webhook: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('deleteWebhook', { ...options, webhook });
  }
}
