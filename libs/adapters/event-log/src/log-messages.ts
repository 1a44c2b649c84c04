import {
  DeliverPolicy,
  type Consumer,
  type JetStreamClient,
  type JetStreamManager,
  type OrderedConsumerOptions,
  JetStreamApiCodes,
  JetStreamApiError,
} from '@nats-io/jetstream';
import { MsgHdrsImpl } from '@nats-io/transport-node';
import type { LogMessage } from './commit-codec.js';
import type { Requests } from './requests.js';
import { LOG_STREAM } from './subjects.js';

/** A reader that is further behind takes batches. With a round trip for each commit, it might never catch up with a busy mission. */
const SINGLE_READS = 16;
const BATCH = 256;

interface Encoded {
  subject: string;
  seq: number;
  data?: string;
  hdrs?: string;
}

/** The ways to read the log's messages as they are stored. */
export class LogMessages {
  constructor(
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly requests: Requests,
  ) {}

  /** Unlike a direct get, this and the next two are always answered by the stream's leader. */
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
      for await (const message of this.drain(await this.consumerAfter(filter, after))) {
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
    const consumer = await this.consumerAfter(filter, after);
    try {
      return (await consumer.info()).num_pending;
    } finally {
      consumer.delete().catch(() => undefined);
    }
  }

  async *follow(filter: string, after: number, signal: AbortSignal): AsyncIterable<LogMessage> {
    const consumer = await this.consumerAfter(filter, after);
    // A short heartbeat, since that is how an ordered consumer learns that a restart has removed it.
    const messages = await consumer.consume({ max_messages: BATCH, expires: 10_000, idle_heartbeat: 1000 });
    const stop = (): void => messages.stop();
    signal.addEventListener('abort', stop);
    try {
      if (!signal.aborted) yield* messages;
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
      consumer.delete().catch(() => undefined);
    }
  }

  private async get(query: object): Promise<LogMessage | null> {
    const answer = await this.requests.ask<{ message: Encoded }>(
      `$JS.API.STREAM.MSG.GET.${LOG_STREAM}`,
      JSON.stringify(query),
    );
    if (answer.error?.err_code === JetStreamApiCodes.NoMessageFound) return null;
    if (answer.error) throw new JetStreamApiError(answer.error);
    const { subject, seq, data = '', hdrs } = answer.message;
    const headers = hdrs === undefined ? undefined : MsgHdrsImpl.decode(Buffer.from(hdrs, 'base64'));
    return { subject, seq, data: Buffer.from(data, 'base64'), headers };
  }

  private consumerAfter(filter: string, after: number): Promise<Consumer> {
    return this.client.consumers.get(LOG_STREAM, {
      filter_subjects: filter,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: after + 1,
      inactive_threshold: 30_000,
    } satisfies Partial<OrderedConsumerOptions>);
  }

  /** What was waiting when it began. It gives up at a short batch, since what it counted may have been erased. */
  private async *drain(consumer: Consumer): AsyncIterable<LogMessage> {
    try {
      for (let left = (await consumer.info()).num_pending; left > 0; left -= BATCH) {
        const wanted = Math.min(left, BATCH);
        const batch = await Array.fromAsync(await consumer.fetch({ max_messages: wanted, expires: 5000 }));
        yield* batch;
        if (batch.length < wanted) return;
      }
    } finally {
      consumer.delete().catch(() => undefined);
    }
  }
}
