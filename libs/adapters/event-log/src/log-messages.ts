import { setTimeout as delay } from 'node:timers/promises';
import {
  DeliverPolicy,
  type Consumer,
  type JetStreamClient,
  type JetStreamManager,
  type OrderedConsumerOptions,
} from '@nats-io/jetstream';
import { ClosedConnectionError } from '@nats-io/transport-node';
import { patiently } from '#core';
import type { LogMessage } from './commit-codec.js';
import type { Requests } from './requests.js';
import { storedMessage } from './stored-message.js';
import { LOG_STREAM } from './subjects.js';
import { watchedMessages } from './watched-messages.js';

/** A reader that is further behind takes batches. With a round trip for each commit, it might never catch up with a busy mission. */
const SINGLE_READS = 16;
const BATCH = 256;
const RETRY_MS = 500;

/** The ways to read the log's messages as they are stored. */
export class LogMessages {
  constructor(
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly requests: Requests,
    private readonly readOne = storedMessage,
  ) {}

  /** This and the next two are never answered by a replica that may be behind. */
  at(seq: number): Promise<LogMessage | null> {
    return this.get({ seq });
  }

  last(filter: string): Promise<LogMessage | null> {
    return this.get({ last_by_subj: filter });
  }

  next(filter: string, afterSequence: number): Promise<LogMessage | null> {
    return this.get({ seq: afterSequence + 1, next_by_subj: filter });
  }

  /** Batches may stop short, and a replica may answer, so the leader is always asked for the end. */
  async *between(filter: string, after: number, through = Infinity): AsyncIterable<LogMessage> {
    for (let singles = 1; after < through; singles += 1) {
      const single = await this.next(filter, after);
      if (!single || single.seq > through) return;
      after = single.seq;
      yield single;
      if (singles % SINGLE_READS !== 0) continue;
      for await (const message of this.drain(filter, after)) {
        if (message.seq > through) return;
        after = message.seq;
        yield message;
      }
    }
  }

  async *lastOfEach(filter: string): AsyncIterable<LogMessage> {
    const { state } = await this.manager.streams.info(LOG_STREAM, { subjects_filter: filter });
    for (const subject of Object.keys(state.subjects ?? {})) {
      const message = await this.last(subject);
      if (message) yield message;
    }
  }

  async count(filter: string, after: number): Promise<number> {
    const consumer = await patiently(() => this.consumerAfter(filter, after));
    try {
      return (await consumer.info()).num_pending;
    } finally {
      consumer.delete().catch(() => undefined);
    }
  }

  /** It outlasts any outage, and ends with the signal or the connection. */
  async *follow(filter: string, after: number, signal: AbortSignal): AsyncIterable<LogMessage> {
    const stopped = (): boolean => signal.aborted;
    let consumer: Consumer | undefined = await patiently(() => this.consumerAfter(filter, after));
    for (; consumer; consumer = await this.replacement(filter, after, signal)) {
      // A short heartbeat, since that is how an ordered consumer learns that a restart has removed it.
      const messages = await consumer.consume({ max_messages: BATCH, expires: 10_000, idle_heartbeat: 1000 });
      const stop = (): void => messages.stop();
      signal.addEventListener('abort', stop);
      try {
        if (stopped()) return;
        for await (const message of watchedMessages(consumer, messages)) {
          after = message.seq;
          yield message;
        }
      } finally {
        signal.removeEventListener('abort', stop);
        stop();
        consumer.delete().catch(() => undefined);
      }
    }
  }

  private async replacement(
    filter: string,
    after: number,
    signal: AbortSignal,
  ): Promise<Consumer | undefined> {
    while (!signal.aborted) {
      try {
        return await this.consumerAfter(filter, after);
      } catch (error) {
        if (error instanceof ClosedConnectionError) break;
        await delay(RETRY_MS, undefined, { ref: false });
      }
    }
    return undefined;
  }

  private get(query: object): Promise<LogMessage | null> {
    return this.readOne(this.requests, LOG_STREAM, query);
  }

  private consumerAfter(filter: string, after: number): Promise<Consumer> {
    return this.client.consumers.get(LOG_STREAM, {
      filter_subjects: filter,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: after + 1,
      inactive_threshold: 30_000,
    } satisfies Partial<OrderedConsumerOptions>);
  }

  /**
   * What was waiting when it began. It gives up at a short batch, since what it counted may have been erased, and at
   * any fault: for some minutes a cluster still places consumers on a node that has died.
   */
  private async *drain(filter: string, after: number): AsyncIterable<LogMessage> {
    let consumer: Consumer | undefined;
    try {
      consumer = await this.consumerAfter(filter, after);
      for (let left = (await consumer.info()).num_pending; left > 0; left -= BATCH) {
        const wanted = Math.min(left, BATCH);
        const messages = await consumer.fetch({ max_messages: wanted, expires: 5000 });
        const batch = await Array.fromAsync(watchedMessages(consumer, messages));
        yield* batch;
        if (batch.length < wanted) return;
      }
    } catch {
      // Single reads go on, and meet any fault that lasts.
    } finally {
      consumer?.delete().catch(() => undefined);
    }
  }
}
