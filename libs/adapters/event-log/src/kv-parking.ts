import type { JetStreamManager } from '@nats-io/jetstream';
import type { KV } from '@nats-io/kv';
import type { NatsConnection } from '@nats-io/transport-node';
import type { Logger, Parked, Parking, UnreadableCommit } from '#core';
import { PARKED_BUCKET, subjectOf } from './subjects.js';

const RETRY_SUBJECT = 'parked.retry';
const RETRY_MS = 60_000;
const STREAM = `KV_${PARKED_BUCKET}`;
const PREFIX = `$KV.${PARKED_BUCKET}.`;

const keyOf = (reader: string, sequence: number): string => subjectOf(reader, String(sequence));

export class KvParking implements Parking {
  constructor(
    private readonly connection: NatsConnection,
    private readonly manager: JetStreamManager,
    private readonly bucket: KV,
    private readonly logger: Logger,
  ) {}

  async park(reader: string, sequence: number, unreadable: UnreadableCommit): Promise<void> {
    const key = keyOf(reader, sequence);
    const earlier = await this.get(PREFIX + key);
    const { aggregate, flaw, why } = unreadable;
    const obstacle = { sequence: unreadable.sequence, aggregate, flaw, why };
    const triedAt = Date.now();
    const parked: Parked = { reader, sequence, obstacle, parkedAt: earlier?.parkedAt ?? triedAt, triedAt };
    await this.bucket.put(key, JSON.stringify(parked));
    if (!earlier)
      this.logger.error({ reader, ...obstacle }, 'A commit is parked. `musterlog parked` lists them');
  }

  /** A purge of the stream, since the bucket's own would leave a marker for ever. */
  async release(reader: string, sequence: number): Promise<void> {
    const { purged } = await this.manager.streams.purge(STREAM, { filter: PREFIX + keyOf(reader, sequence) });
    if (purged > 0) this.logger.info({ reader, sequence }, 'A commit is no longer parked');
  }

  async list(reader?: string): Promise<Parked[]> {
    const filter = `${PREFIX}${reader === undefined ? '*' : subjectOf(reader)}.*`;
    const { state } = await this.manager.streams.info(STREAM, { subjects_filter: filter });
    const all: Parked[] = [];
    for (const subject of Object.keys(state.subjects ?? {})) {
      const parked = await this.get(subject);
      if (parked) all.push(parked);
    }
    return all.sort((a, b) => a.sequence - b.sequence);
  }

  retry(): void {
    this.connection.publish(RETRY_SUBJECT);
  }

  onRetry(listener: () => void): () => void {
    const timer = setInterval(listener, RETRY_MS).unref();
    const subscription = this.connection.subscribe(RETRY_SUBJECT, { callback: () => listener() });
    return () => {
      clearInterval(timer);
      subscription.unsubscribe();
    };
  }

  private async get(subject: string): Promise<Parked | undefined> {
    const message = await this.manager.streams.getMessage(STREAM, { last_by_subj: subject });
    return message?.data.length ? message.json<Parked>() : undefined;
  }
}
