import { z } from 'zod';
import type { News } from '../desk/news.js';
import type { AggregateRef } from '../log/commit.js';
import { changed, type CommitContext, type Decider } from '../log/decider.js';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';

export const WEBHOOKS: AggregateRef = {
  ownerKind: 'desk',
  ownerId: 'desk',
  kind: 'webhooks',
  id: 'webhooks',
};
/** The channel of an actor that is an incoming webhook. Like a schedule, it acts for the person who made it. */
export const WEBHOOK_CHANNEL = 'webhook';
const MOST_WEBHOOKS = 100;

export const REPORTED = ['started', 'stuck', 'decision', 'result'] as const satisfies News['kind'][];

const name = z.string().trim().min(1, 'give it a name').max(100);
const url = z
  .url({ protocol: /^https?$/, error: 'give an http or https address' })
  .max(2000)
  .refine(
    (text) => !URL.parse(text)?.username && !URL.parse(text)?.password,
    'leave the user name and password out, since the log keeps the address',
  );

const definitionSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('start'),
    name,
    team: z.string(),
    /** With none, each request gives its own. */
    goal: z.string().trim().min(1).max(20_000).optional(),
    approvePlans: z.boolean().optional(),
    budgetUsd: z.number().positive().max(1e6).optional(),
    budgetTokens: z.number().int().positive().max(1e13).optional(),
  }),
  z.strictObject({ kind: z.literal('wake'), name, mission: z.string('name the mission that it wakes') }),
  z.strictObject({
    kind: z.literal('report'),
    name,
    url,
    /** Every team's missions if left out. */
    team: z.string().optional(),
    reports: z
      .array(z.enum(REPORTED))
      .min(1)
      .default([...REPORTED]),
  }),
]);
export type WebhookDefinition = z.output<typeof definitionSchema>;
export type Webhook = WebhookDefinition & { id: string; createdAt: number; createdBy: string };
export type Webhooks = Map<string, Webhook>;

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type WebhooksEvent =
  | { type: 'webhookCreated'; webhook: string; definition: WebhookDefinition }
  | { type: 'webhookDeleted'; webhook: string };

export type WebhooksCommand =
  { type: 'create'; webhook: string; definition: unknown } | { type: 'delete'; webhook: string };

function decide(
  state: Webhooks | undefined,
  command: WebhooksCommand,
  { actor }: CommitContext,
): WebhooksEvent[] {
  const { webhook } = command;
  if (actor.kind !== 'person') refuse('forbidden', 'Only a person may change webhooks.');
  if (command.type === 'delete')
    return state?.has(webhook)
      ? [{ type: 'webhookDeleted', webhook }]
      : refuse('notFound', `There is no webhook ${webhook.slice(0, 100)}.`);
  if ((state?.size ?? 0) >= MOST_WEBHOOKS)
    refuse('limit', `There can be ${MOST_WEBHOOKS} webhooks. Delete one first.`);
  return [{ type: 'webhookCreated', webhook, definition: parseInput(definitionSchema, command.definition) }];
}

function evolve(state: Webhooks | undefined, event: WebhooksEvent, { now, actor }: CommitContext): Webhooks {
  return changed(state ?? new Map<string, Webhook>(), (hooks) => {
    const id = event.webhook;
    if (event.type === 'webhookDeleted') hooks.delete(id);
    else hooks.set(id, { ...event.definition, id, createdAt: now, createdBy: actor.id });
  });
}

export const webhooksDecider: Decider<Webhooks, WebhooksCommand, WebhooksEvent> = { decide, evolve };
