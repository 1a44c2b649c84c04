import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { briefings, DeskRunner } from '#agent';
import {
  Aggregates,
  DESK_QUEUE,
  PostOffice,
  Reporter,
  WEBHOOK_QUEUE,
  WebhookDeliveries,
  type Bus,
  type Models,
} from '#core';
import { BUS, MODELS, OUTSIDE, SETTINGS, type Outside, type Settings } from '#platform';
import { WebhookSigner } from '#web';
import { createWorkspaces } from '#workspace';

/** Answers conversations, and tells them and the webhooks of missions. Its slots are its own, so missions never delay a reply. */
@Injectable()
export class FrontDesk implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private close?: () => Promise<void>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    private readonly aggregates: Aggregates,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { settings, aggregates, models } = this;
    const { queue, feed, blobs, signals } = this.bus;
    const workspaces = createWorkspaces({ blobs, env: process.env });
    const webhooks = new WebhookDeliveries(
      aggregates,
      queue,
      new WebhookSigner(settings.MUSTERLOG_SECRET).post,
    );
    const reporter = new Reporter(aggregates, queue, workspaces, webhooks);
    const desk = new DeskRunner({
      ...{ ...this.outside, aggregates, models, blobs, queue },
      post: new PostOffice(aggregates, briefings, signals),
      dailyCap: {
        microUsd: Math.round(settings.MUSTERLOG_DESK_DAILY_USD * 1e6),
        tokens: settings.MUSTERLOG_DESK_DAILY_TOKENS,
      },
    });
    const stops = await Promise.all([
      queue.serve(DESK_QUEUE, settings.MUSTERLOG_SLOTS, (order, context) => desk.run(order, context)),
      queue.serve(WEBHOOK_QUEUE, settings.MUSTERLOG_SLOTS, (order) => webhooks.run(order)),
      feed.share('reporter', (stored) => reporter.onCommit(stored), Reporter.KINDS),
    ]);
    this.close = async () => {
      await Promise.all(stops.map((stop) => stop()));
      await workspaces.close();
    };
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.close?.();
  }
}
