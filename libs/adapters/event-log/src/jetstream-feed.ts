import {
  AckPolicy,
  DeliverPolicy,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Blobs, LogFeed, Logger, LogScope, StoredCommit } from '#core';
import { decodeCommit } from './commit-codec.js';
import { LOG_STREAM, logFilter, shardOf, SHARDS } from './subjects.js';

const ACK_WAIT_MS = 5000;
const MAX_RETRY_DELAY_MS = 30_000;

export class JetStreamFeed implements LogFeed {
  readonly shards = SHARDS;
  readonly shardOf = shardOf;

  constructor(
    readonly id: string,
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly blobs: Blobs,
    private readonly logger: Logger,
  ) {}

  async lastSequence(scope: LogScope): Promise<number> {
    return (await this.manager.streams.getMessage(LOG_STREAM, { last_by_subj: logFilter(scope) }))?.seq ?? 0;
  }

  async *follow(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<StoredCommit> {
    const consumer = await this.client.consumers.get(LOG_STREAM, {
      filter_subjects: logFilter(scope),
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: afterSequence + 1,
      inactive_threshold: 30_000,
    });
    // A short heartbeat, since that is how an ordered consumer learns that a restart has removed it.
    const messages = await consumer.consume({ max_messages: 256, expires: 10_000, idle_heartbeat: 1000 });
    const stop = (): void => messages.stop();
    signal.addEventListener('abort', stop);
    try {
      if (signal.aborted) return;
      for await (const message of messages) yield await decodeCommit(message.data, message.seq, this.blobs);
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
      consumer.delete().catch(() => undefined);
    }
  }

  async share(
    name: string,
    handle: (stored: StoredCommit) => Promise<void>,
    kinds?: string[],
  ): Promise<() => Promise<void>> {
    await this.manager.consumers.add(LOG_STREAM, {
      durable_name: name,
      filter_subjects: kinds?.map((kind) => `log.*.*.*.${kind}.*`),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: 10_000,
    });
    const running = new Set<Promise<void>>();
    const run = async (message: JsMsg): Promise<void> => {
      try {
        await handle(await decodeCommit(message.data, message.seq, this.blobs));
        message.ack();
      } catch (error) {
        this.logger.warn(
          { err: error, subject: message.subject, sequence: message.seq },
          'A commit will be handled again',
        );
        message.nak(Math.min(250 * 2 ** message.info.deliveryCount, MAX_RETRY_DELAY_MS));
      }
    };
    const consumer = await this.client.consumers.get(LOG_STREAM, name);
    const messages = await consumer.consume({
      max_messages: 500,
      expires: 10_000,
      idle_heartbeat: 1000,
      callback: (message) => {
        const handling = run(message)
          .catch(() => undefined)
          .finally(() => running.delete(handling));
        running.add(handling);
      },
    });
    return async () => {
      await messages.close();
      await Promise.all(running);
    };
  }
}
