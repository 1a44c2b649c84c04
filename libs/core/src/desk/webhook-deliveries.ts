import {
  deliveriesRef,
  digest,
  nextDelivery,
  standingOf,
  WEBHOOKS,
  type AggregateRef,
  type Mission,
  type News,
  type Webhook,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Order, OrderResult, WorkQueue } from '../ports/work-queue.js';
import { ENGINE } from '../post-office.js';
import { WEBHOOK_QUEUE } from '../queues.js';
import { accepted } from './accepted.js';

/** Makes one signed request. No `problem` means that it was taken. */
export type PostWebhook = (request: {
  webhook: string;
  url: string;
  id: string;
  body: string;
}) => Promise<{ problem?: string; final?: boolean; afterMs?: number }>;

type Reporting = Extract<Webhook, { kind: 'report' }>;

function bodyOf(mission: Mission, { kind, text, request, output }: News, at: number): string {
  const { status, reason } = standingOf(mission);
  const { id, spec, result } = mission;
  return JSON.stringify({
    type: `mission.${kind}`,
    timestamp: new Date(at).toISOString(),
    data: {
      ...{ mission: id, team: spec.teamId ?? null, status, reason, text: `Mission ${id} ${text}`, request },
      result: output && {
        deliverable: result?.text,
        verification: result?.verification,
        snapshot: output.snapshot,
        files: output.paths,
        moreFiles: output.more,
      },
    },
  });
}

/** Sends missions' news to outgoing webhooks: each at least once, and one mission's in order. */
export class WebhookDeliveries {
  private checkedAt = 0;

  constructor(
    private readonly aggregates: Aggregates,
    private readonly queue: WorkQueue,
    private readonly post: PostWebhook,
  ) {}

  /** `at` is when the mission changed. A webhook hears only of missions that began after it was made. */
  async queueFor(mission: Mission, at: number, news: () => Promise<News[]>): Promise<void> {
    const hooks = (await this.reporting(mission.startedAt)).filter(
      ({ team, createdAt }) =>
        createdAt <= mission.startedAt && (team === undefined || team === mission.spec.teamId),
    );
    if (hooks.length === 0) return;
    const all = await news();
    for (const { id, reports: wanted } of hooks) {
      const reports = all
        .filter(({ kind }) => wanted.some((one) => one === kind))
        .map((item) => ({ key: item.key, body: bodyOf(mission, item, at) }));
      await this.aggregates.deliveries.execute(
        deliveriesRef(id, mission.id),
        { type: 'queue', version: mission.version, reports },
        { actor: ENGINE },
      );
    }
  }

  async orderNext(ref: AggregateRef, version: number): Promise<void> {
    const state = await this.aggregates.deliveries.load(ref, version);
    const next = nextDelivery(state);
    if (state && next)
      await this.queue.publish(WEBHOOK_QUEUE, {
        kind: 'errand',
        owner: ref.ownerId,
        job: `${ref.id}_${state.list.indexOf(next)}`,
      });
  }

  async run(order: Order): Promise<OrderResult> {
    if (order.kind !== 'errand') return 'done';
    const { deliveries, webhooks } = this.aggregates;
    const [mission = '', index] = order.job.split('_');
    const ref = deliveriesRef(order.owner, mission);
    const [state, hooks] = await Promise.all([deliveries.load(ref), webhooks.load(WEBHOOKS)]);
    const [delivery, hook] = [state?.list[Number(index)], hooks?.get(order.owner)];
    if (!delivery || delivery.outcome || hook?.kind !== 'report') return 'done';
    if (delivery.dueAt > Date.now()) return { afterMs: delivery.dueAt - Date.now() };
    const { key, tries, body } = delivery;
    const answer = await this.post({
      webhook: hook.id,
      url: hook.url,
      id: `msg_${digest(32, hook.id, mission, key)}`,
      body,
    });
    const after = await accepted(
      deliveries.execute(ref, { type: 'recordTry', key, tries, ...answer }, { actor: ENGINE }),
    );
    return after.state.list[Number(index)]?.outcome ? 'done' : 'again';
  }

  /** The list is read again only for a mission that began since it was last read, allowing for clocks that differ. */
  private async reporting(since: number): Promise<Reporting[]> {
    const { webhooks } = this.aggregates;
    const now = Date.now();
    const stale = since > this.checkedAt - 1000;
    const hooks = stale ? await webhooks.load(WEBHOOKS) : webhooks.peek(WEBHOOKS);
    if (stale) this.checkedAt = now;
    return [...(hooks?.values() ?? [])].filter((hook) => hook.kind === 'report');
  }
}
