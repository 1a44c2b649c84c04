import type { AggregateRef } from '../log/commit.js';
import { changed, known, type CommitContext, type Decider } from '../log/decider.js';

/** What one webhook has been told of one mission. */
export const deliveriesRef = (webhook: string, mission: string): AggregateRef => ({
  ownerKind: 'webhook',
  ownerId: webhook,
  kind: 'deliveries',
  id: mission,
});

/** Seconds before each further try. They come to about a day. */
const RETRIES = [1, 5, 30, 120, 600, 1800, 3600, 7200, 18_000, 28_800, 28_800];

export interface WebhookDelivery {
  key: string;
  /** JSON, the same at every try. */
  body: string;
  tries: number;
  dueAt: number;
  /** Why the latest try failed. */
  problem?: string;
  outcome?: 'delivered' | 'abandoned';
}

export interface Deliveries {
  /** The mission's version that was last reported. */
  seen: number;
  /** They go out in this order, one at a time. */
  list: WebhookDelivery[];
}

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type DeliveriesEvent =
  | { type: 'deliveryQueued'; key: string; body: string; version: number }
  /** With a `problem` and no `retryAt`, it is given up. */
  | { type: 'deliveryTried'; key: string; problem?: string; retryAt?: number };

export type DeliveriesCommand =
  | { type: 'queue'; version: number; reports: { key: string; body: string }[] }
  /** `afterMs` is how long the receiver asked to be left alone. */
  | { type: 'recordTry'; key: string; tries: number; problem?: string; final?: boolean; afterMs?: number };

export const nextDelivery = (state: Deliveries | undefined): WebhookDelivery | undefined =>
  state?.list.find(({ outcome }) => !outcome);

function decide(
  state: Deliveries | undefined,
  command: DeliveriesCommand,
  { now }: CommitContext,
): DeliveriesEvent[] {
  if (command.type === 'queue') {
    const { version, reports } = command;
    if (version <= (state?.seen ?? 0)) return [];
    return reports
      .filter(({ key }) => !state?.list.some((old) => old.key === key))
      .map((report) => ({ type: 'deliveryQueued', ...report, version }));
  }
  const { key, tries, problem, final, afterMs = 0 } = command;
  const next = nextDelivery(state);
  if (next?.key !== key || next.tries !== tries) return [];
  const seconds = problem === undefined || final ? undefined : RETRIES[tries];
  const retryAt = seconds && now + Math.max(seconds * 1000, Math.min(afterMs, 3_600_000));
  return [{ type: 'deliveryTried', key, problem, retryAt }];
}

function evolve(state: Deliveries | undefined, event: DeliveriesEvent, { now }: CommitContext): Deliveries {
  return changed(state ?? { seen: 0, list: [] }, (draft) => {
    if (event.type === 'deliveryQueued') {
      draft.seen = event.version;
      draft.list.push({ key: event.key, body: event.body, tries: 0, dueAt: now });
      return;
    }
    const delivery = known(nextDelivery(draft), `the delivery ${event.key}`);
    delivery.tries += 1;
    delivery.problem = event.problem;
    if (event.retryAt === undefined)
      delivery.outcome = event.problem === undefined ? 'delivered' : 'abandoned';
    else delivery.dueAt = event.retryAt;
  });
}

export const deliveriesDecider: Decider<Deliveries, DeliveriesCommand, DeliveriesEvent> = { decide, evolve };
