import { AckPolicy, type JetStreamClient, type JetStreamManager, type JsMsg } from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import {
  UnreadableCommit,
  type Blobs,
  type LogEntry,
  type LogFeed,
  type Logger,
  type LogScope,
  type Parking,
  type StoredCommit,
  patiently,
} from '#core';
import { decodeEntry, readable, type LogMessage, copyMarkOf } from './commit-codec.js';
import type { LogMessages } from './log-messages.js';
import { LOG_STREAM, logFilter, shardOf, SHARDS } from './subjects.js';

const ACK_WAIT_MS = 5000;
/** The server syncs a consumer's state to disk after each burst of them. */
const GATHER_ACKS_MS = 200;
const MAX_RETRY_DELAY_MS = 30_000;

type Handle = (stored: StoredCommit) => Promise<void>;

export class JetStreamFeed implements LogFeed {
  readonly shards = SHARDS;
  readonly shardOf = shardOf;

  constructor(
    readonly id: string,
    private readonly connection: NatsConnection,
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly messages: LogMessages,
    private readonly blobs: Blobs,
    private readonly parking: Parking,
    private readonly logger: Logger,
  ) {}

  async lastSequence(scope: LogScope): Promise<number> {
    return (await this.messages.last(logFilter(scope)))?.seq ?? 0;
  }

  backlog(scope: LogScope, afterSequence: number): Promise<number> {
    return this.messages.count(logFilter(scope), afterSequence);
  }

  async *follow(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<StoredCommit> {
    for await (const entry of this.tail(scope, afterSequence, signal)) yield readable(entry);
  }

  tail(scope: LogScope, afterSequence: number, signal: AbortSignal): AsyncIterable<LogEntry> {
    return this.decoded(this.messages.follow(logFilter(scope), afterSequence, signal));
  }

  range(scope: LogScope, afterSequence: number, throughSequence: number): AsyncIterable<LogEntry> {
    return this.decoded(this.messages.between(logFilter(scope), afterSequence, throughSequence));
  }

  latest(kind: string): AsyncIterable<LogEntry> {
    return this.decoded(this.messages.lastOfEach(logFilter({ ofKind: kind })));
  }

  async share(name: string, handle: Handle, kinds?: string[]): Promise<() => Promise<void>> {
    await patiently(() =>
      this.manager.consumers.add(LOG_STREAM, {
        durable_name: name,
        filter_subjects: kinds?.map((kind) => logFilter({ ofKind: kind })),
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(ACK_WAIT_MS),
        max_ack_pending: 10_000,
      }),
    );
    const running = new Map<JsMsg, Promise<void>>();
    // A handler may wait for long, as for a chat service that is down, and must not be joined by more of itself.
    const keepAlive = setInterval(() => {
      if (!this.connection.isClosed()) for (const message of running.keys()) message.working();
    }, ACK_WAIT_MS / 3).unref();
    const handled: JsMsg[] = [];
    const acknowledge = (): void => {
      if (!this.connection.isClosed()) for (const message of handled.splice(0)) message.ack();
    };
    const run = async (message: JsMsg): Promise<void> => {
      try {
        // Copied history has had its effects.
        if (copyMarkOf(message) === undefined) await this.handleOrPark(name, message, handle);
        if (handled.push(message) === 1) setTimeout(acknowledge, GATHER_ACKS_MS);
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
          .finally(() => running.delete(message));
        running.set(message, handling);
      },
    });
    let retrying = this.retryParked(name, handle);
    const stopRetrying = this.parking.onRetry(() => {
      retrying = retrying.then(() => this.retryParked(name, handle));
    });
    return async () => {
      stopRetrying();
      await messages.close();
      await Promise.all([...running.values(), retrying]);
      clearInterval(keepAlive);
      acknowledge();
    };
  }

  /** Whether it was handled. */
  private async handleOrPark(name: string, message: LogMessage, handle: Handle): Promise<boolean> {
    try {
      await handle(readable(await decodeEntry(message, this.blobs)));
      return true;
    } catch (error) {
      if (!(error instanceof UnreadableCommit)) throw error;
      // An erasure takes a commit's blob and its forerunners from under a reader that is behind.
      if (await this.messages.at(message.seq)) await this.parking.park(name, message.seq, error);
      return false;
    }
  }

  private async retryParked(name: string, handle: Handle): Promise<void> {
    const warn = (error: unknown): void => this.logger.warn({ err: error }, 'Could not retry what is parked');
    const retry = async (sequence: number): Promise<void> => {
      const message = await this.messages.at(sequence);
      if (!message || (await this.handleOrPark(name, message, handle)))
        await this.parking.release(name, sequence);
    };
    for (const { sequence } of (await this.parking.list(name).catch(warn)) ?? [])
      await retry(sequence).catch(warn);
  }

  private async *decoded(messages: AsyncIterable<LogMessage>): AsyncIterable<LogEntry> {
    for await (const message of messages) yield await decodeEntry(message, this.blobs);
  }
}
