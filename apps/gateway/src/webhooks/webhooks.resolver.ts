import { Inject } from '@nestjs/common';
import { Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Aggregates, loadDirectory } from '#core';
import {
  definedOnly,
  deliveriesRef,
  mintId,
  missionRef,
  refuse,
  teamIn,
  WEBHOOKS,
  type Actor,
} from '#domain';
import { SETTINGS, type Settings } from '#platform';
import { WebhookSigner } from '#web';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { Given } from '../resolvers/given.js';
import {
  CreateWebhookArgs,
  DeleteWebhookArgs,
  DeliveriesArgs,
  Webhook,
  WebhookDelivery,
  WebhookReceipt,
  type WebhookInput,
} from './schema.js';

@Needs('admin')
@Resolver()
export class WebhooksResolver {
  private readonly signer: WebhookSigner;

  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.signer = new WebhookSigner(settings.MUSTERLOG_SECRET);
  }

  @Query(() => [Webhook], READS)
  async webhooks(): Promise<Webhook[]> {
    const hooks = (await this.aggregates.webhooks.load(WEBHOOKS))?.values() ?? [];
    return [...hooks].map((hook) => ({ ...hook, createdAt: new Date(hook.createdAt) }));
  }

  @Query(() => [WebhookDelivery], {
    description: 'What one webhook has been told of one mission, in order.',
    ...READS,
  })
  async webhookDeliveries(@Given() { webhook, mission }: DeliveriesArgs): Promise<WebhookDelivery[]> {
    const { list = [] } = (await this.aggregates.deliveries.load(deliveriesRef(webhook, mission))) ?? {};
    return list.map((delivery) => ({
      ...delivery,
      nextTryAt: delivery.outcome ? undefined : new Date(delivery.dueAt),
    }));
  }

  @Mutation(() => WebhookReceipt)
  async createWebhook(
    @Given() { idempotencyKey: key, input }: CreateWebhookArgs,
    @Context('actor') actor: Actor,
  ) {
    const webhook = mintId('w', actor, key);
    const receipt = await this.receipts.for(
      { to: WEBHOOKS, actor, key, type: 'create', input },
      async (envelope) => {
        // It refuses where there is nothing to derive a secret from.
        this.signer.secretOf(webhook);
        return this.aggregates.webhooks.execute(
          WEBHOOKS,
          { type: 'create', webhook, definition: await this.resolved(input) },
          envelope,
        );
      },
    );
    return receipt.refusal ? receipt : { ...receipt, id: webhook, secret: this.signer.secretOf(webhook) };
  }

  @Mutation(() => WebhookReceipt, { description: 'What it has not delivered yet is dropped.' })
  async deleteWebhook(
    @Given() { idempotencyKey: key, webhook }: DeleteWebhookArgs,
    @Context('actor') actor: Actor,
  ) {
    const receipt = await this.receipts.for(
      { to: WEBHOOKS, actor, key, type: 'delete', input: webhook },
      (envelope) => this.aggregates.webhooks.execute(WEBHOOKS, { type: 'delete', webhook }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: webhook };
  }

  private async resolved(input: WebhookInput): Promise<object> {
    const { kind, mission, team = kind === 'start' ? 'default' : undefined } = input;
    if (mission !== undefined && !(await this.aggregates.missions.load(missionRef(mission))))
      refuse('notFound', `There is no mission ${mission.slice(0, 100)}.`);
    return definedOnly({ ...input, team: team && teamIn(await loadDirectory(this.aggregates), team).id });
  }
}
