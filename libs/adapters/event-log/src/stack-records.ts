import type { JetStreamClient, JetStreamManager, StreamConfig } from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import type { Blobs, StackRecord } from '#core';
import { markOf } from './copy-marks.js';
import { listObjects } from './list-objects.js';
import type { LogMessages } from './log-messages.js';
import { LOG_STREAM, logFilter, PARKED_BUCKET, aggregateAt } from './subjects.js';

export interface BucketSettings {
  history: number;
  /** In milliseconds, and 0 for none. */
  ttl: number;
  allow_direct: boolean;
}

/**
 * Nothing is owed for these once their readers have handled them, or a resume orders it again. Other kinds leave
 * orders in the work queues, which a backup lacks, so their readers see them again after a restore.
 */
const SETTLED_KINDS = ['mission', 'thread', 'skills', 'erasure'];

export const isOurBucket = ({ name }: StreamConfig): boolean => name.startsWith('KV_musterlog-');

/** The place up to which every reader of the log has made its reactions. */
async function handledThrough(manager: JetStreamManager, last: number): Promise<number> {
  const consumers = await Array.fromAsync(manager.consumers.list(LOG_STREAM));
  const floors = consumers
    .filter(({ config }) => config.durable_name !== undefined)
    .map(({ num_pending, num_ack_pending, ack_floor }) =>
      num_pending + num_ack_pending === 0 ? last : ack_floor.stream_seq,
    );
  return floors.length > 0 ? Math.min(...floors) : 0;
}

async function* bucketRecords(
  client: JetStreamClient,
  manager: JetStreamManager,
): AsyncIterable<StackRecord> {
  for (const { config } of await Array.fromAsync(manager.streams.list())) {
    const bucket = config.name.slice('KV_'.length);
    // What is parked goes by places in this log, which a restore renumbers.
    if (!isOurBucket(config) || bucket === PARKED_BUCKET) continue;
    const { max_msgs_per_subject: history, max_age, allow_direct } = config;
    const settings: BucketSettings = { history, ttl: max_age / 1e6, allow_direct };
    yield { kind: 'bucket', bucket, data: Buffer.from(JSON.stringify(settings)) };
    const store = await new Kvm(client).open(bucket, { allow_direct: false });
    for (const key of await Array.fromAsync(await store.keys())) {
      const entry = await store.get(key);
      if (entry?.operation === 'PUT') yield { kind: 'entry', bucket, key, data: entry.value };
    }
  }
}

/** Nothing is locked. The log only grows, and a blob is stored before the commit that names it. */
export async function* stackRecords(
  client: JetStreamClient,
  manager: JetStreamManager,
  messages: LogMessages,
  blobs: Blobs,
): AsyncIterable<StackRecord> {
  const through = (await manager.streams.info(LOG_STREAM)).state.last_seq;
  const handled = await handledThrough(manager, through);
  const { subjects = {} } = (await manager.streams.info(`KV_${PARKED_BUCKET}`, { subjects_filter: '>' }))
    .state;
  const parked = new Set(Object.keys(subjects).map((subject) => Number(subject.split('.').at(-1))));

  yield* bucketRecords(client, manager);
  for await (const message of messages.between(logFilter('all'), 0, through)) {
    const { subject, seq, data } = message;
    const settled = seq <= handled && !parked.has(seq) && SETTLED_KINDS.includes(aggregateAt(subject).kind);
    const mark = markOf(message) ?? (settled ? 'done' : undefined);
    yield { kind: 'commit', subject, mark, data };
  }
  for (const { name } of await listObjects(manager)) {
    const [owner = '', hash = ''] = name.split('/');
    const data = await blobs.get(owner, hash);
    if (data) yield { kind: 'blob', owner, data };
  }
  if (((await messages.last(logFilter({ ofKind: 'erasure' })))?.seq ?? 0) > through)
    throw new Error('A mission was erased during the backup, which may hold a part of it.');
}
