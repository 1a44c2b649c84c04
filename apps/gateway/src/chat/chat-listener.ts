import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { LRUCache } from 'lru-cache';
import {
  accepted,
  ENGINE,
  type Aggregates,
  type Bus,
  type Channel,
  type Logger,
  type OrderResult,
  type Receive,
  type StoredCommit,
  type Workspaces,
} from '#core';
import { CHATS, conversationRef } from '#domain';
import { ChatOutbox } from './chat-outbox.js';
import { fetchAttachments } from './fetch-attachments.js';

export interface ChatDependencies {
  aggregates: Aggregates;
  bus: Bus;
  workspaces: Workspaces;
  logger: Logger;
}

const CHECK_MS = 2000;
const AFTER_FAULT_MS = 5000;

/**
 * The one gateway that polls a chat service and writes to it. That duty is an order that never ends, so the work
 * queue gives it to another gateway when this one falls silent. The log says who had it last.
 */
export class ChatListener {
  private readonly downloads = new LRUCache<string, LimitFunction>({ max: 1000 });

  constructor(
    private readonly channel: Channel,
    private readonly receive: Receive,
    private readonly uses: ChatDependencies,
  ) {}

  /** Resolves with a function that hands the duty over. */
  async stand(): Promise<() => Promise<void>> {
    const { queue } = this.uses.bus;
    const name = `chat-${this.channel.name}`;
    await queue.publish(name, { kind: 'errand', owner: this.channel.name, job: 'listen' });
    return queue.serve(name, 1, (_order, { draining }) => this.hold(draining));
  }

  private async hold(draining: AbortSignal): Promise<OrderResult> {
    const { channel, uses } = this;
    const gateway = randomUUID();
    await accepted(
      uses.aggregates.chats.execute(
        CHATS,
        { type: 'listen', channel: channel.name, gateway },
        { actor: ENGINE },
      ),
    );
    const over = new AbortController();
    const signal = AbortSignal.any([draining, over.signal]);
    const outbox = new ChatOutbox(channel, uses, signal, () => this.isReplaced(gateway));
    const stopSending = await uses.bus.feed.share(
      `chat-${channel.name}`,
      (stored) => this.onCommit(stored, outbox),
      ['conversation'],
    );
    const listening = this.listen(signal);
    const replaced = await this.untilReplaced(gateway, signal);
    over.abort();
    await Promise.all([listening, stopSending()]);
    return replaced ? 'lost' : 'again';
  }

  private async listen(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.channel.listen(this.receive, signal).catch((error: unknown) => {
        this.uses.logger.error(
          { err: error, channel: this.channel.name },
          'Could not listen to a chat service',
        );
      });
      await delay(AFTER_FAULT_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async isReplaced(gateway: string): Promise<boolean> {
    return (await this.uses.aggregates.chats.load(CHATS))?.listeners.get(this.channel.name) !== gateway;
  }

  private async untilReplaced(gateway: string, signal: AbortSignal): Promise<boolean> {
    while (await delay(CHECK_MS, true, { signal }).catch(() => false)) {
      if (await this.isReplaced(gateway).catch(() => false)) return true;
    }
    return false;
  }

  private async onCommit(stored: StoredCommit, outbox: ChatOutbox): Promise<void> {
    const { aggregates, bus } = this.uses;
    const { aggregate, version } = stored.commit;
    aggregates.observe(stored);
    const conversation = await aggregates.conversations.load(aggregate, version);
    if (conversation?.place?.channel !== this.channel.name) return;
    const one = this.downloads.get(conversation.id) ?? pLimit(1);
    this.downloads.set(conversation.id, one);
    const fetching = one(() =>
      fetchAttachments(
        aggregates.conversations.peek(conversationRef(conversation.id)) ?? conversation,
        this.channel,
        { aggregates, blobs: bus.blobs },
      ),
    );
    await Promise.all([fetching, outbox.catchUp(conversation, conversation.place)]);
  }
}
