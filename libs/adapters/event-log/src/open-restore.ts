import { randomUUID } from 'node:crypto';
import {
  jetstream,
  jetstreamManager,
  StorageType,
  type JetStreamManager,
  type StreamInfo,
} from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { connect } from '@nats-io/transport-node';
import type { BusSettings, LogArchive, StackRecord } from '#core';
import { refuse, type Commit } from '#domain';
import { marked } from './copy-marks.js';
import { JetStreamArchive } from './jetstream-archive.js';
import { LogMessages } from './log-messages.js';
import { ObjectStoreBlobs } from './object-store-blobs.js';
import { isOurBucket, type BucketSettings } from './stack-records.js';
import { BLOB_BUCKET, BLOB_STREAM, LOG_STREAM, logFilter, WORK_STREAM, aggregateAt } from './subjects.js';
import { Requests } from './requests.js';

/** In the log stream's metadata from a restore's start to its end. No service starts while it is there. */
export const RESTORING = 'musterlog.restoring';
const IN_FLIGHT = 64;
const WRITTEN_AT_START = ['directory', 'chats'];

export interface Restore {
  put(record: StackRecord): Promise<void>;
  /** Resolves once all that was put is stored. */
  flush(): Promise<void>;
  archive: LogArchive;
  /** Lets services start. */
  finish(): Promise<void>;
}

/** A stack that was only started holds the starter teams, and which gateway listens to each chat service. */
async function hasData(streams: StreamInfo[], messages: LogMessages): Promise<boolean> {
  const named = (name: string) => streams.find(({ config }) => config.name === name);
  const log = named(LOG_STREAM);
  if (log?.config.metadata?.[RESTORING]) return false;
  if ([BLOB_STREAM, 'KV_musterlog-credentials'].some((name) => named(name)?.state.messages)) return true;
  if (!log) return false;
  for await (const { subject, data } of messages.between(logFilter('all'), 0)) {
    if (!WRITTEN_AT_START.includes(aggregateAt(subject).kind)) return true;
    if ((JSON.parse(new TextDecoder().decode(data)) as Commit).actor.kind !== 'engine') return true;
  }
  return false;
}

async function isInUse(streams: StreamInfo[], manager: JetStreamManager): Promise<boolean> {
  for (const { config } of streams)
    for await (const consumer of manager.consumers.list(config.name))
      if (consumer.num_waiting > 0 || consumer.push_bound) return true;
  return false;
}

async function clear(manager: JetStreamManager, messages: LogMessages): Promise<void> {
  const streams = (await Array.fromAsync(manager.streams.list())).filter(
    ({ config }) => [LOG_STREAM, WORK_STREAM, BLOB_STREAM].includes(config.name) || isOurBucket(config),
  );
  if (await hasData(streams, messages))
    refuse(
      'conflict',
      'This stack has data, and a restore overwrites none. Restore into a new MUSTERLOG_HOME, or an empty NATS.',
    );
  if (await isInUse(streams, manager))
    refuse('conflict', 'Services are running on this NATS. Stop them, restore, and start them again.');
  // The log goes last, since its mark is what makes the rest of an unfinished restore disposable.
  const names = streams.map(({ config }) => config.name);
  for (const name of names.toSorted((a, b) => Number(a === LOG_STREAM) - Number(b === LOG_STREAM)))
    await manager.streams.delete(name);
}

/** Gives the work an empty log, with a new id. Throws a `Refusal` where the stack has data, or is running. */
export async function withRestore<Result>(
  { connection: options, replicas }: BusSettings,
  work: (restore: Restore) => Promise<Result>,
): Promise<Result> {
  const connection = await connect(options);
  try {
    const client = jetstream(connection, { timeout: 30_000 });
    const manager = await jetstreamManager(connection);
    const requests = new Requests(connection);
    const messages = new LogMessages(client, manager, requests);
    await clear(manager, messages);
    const metadata = { 'musterlog.id': randomUUID() };
    await manager.streams.add({
      ...{ name: LOG_STREAM, subjects: ['log.>'], storage: StorageType.File, num_replicas: replicas },
      metadata: { ...metadata, [RESTORING]: 'true' },
    });
    const blobs = new ObjectStoreBlobs(await new Objm(client).create(BLOB_BUCKET, { replicas }), requests);
    const buckets = new Kvm(client);
    const sent: Promise<unknown>[] = [];
    let stored = 0;
    const flush = async (): Promise<void> => {
      await Promise.all(sent.splice(0));
    };

    async function put(record: StackRecord): Promise<void> {
      if (record.kind === 'blob') {
        await blobs.put(record.owner, record.data);
      } else if (record.kind === 'bucket') {
        const settings = JSON.parse(new TextDecoder().decode(record.data)) as BucketSettings;
        await buckets.create(record.bucket, { ...settings, replicas });
      } else if (record.kind === 'entry') {
        await (await buckets.open(record.bucket)).put(record.key, record.data);
      } else {
        const expect = { lastSequence: stored++ };
        const ack = client.publish(record.subject, record.data, { headers: marked(record.mark), expect });
        ack.catch(() => undefined); // `flush` throws it.
        if (sent.push(ack) >= IN_FLIGHT) await flush();
      }
    }
    const finish = async (): Promise<void> => {
      await manager.streams.update(LOG_STREAM, { metadata });
    };
    return await work({
      put,
      flush,
      finish,
      archive: new JetStreamArchive(client, manager, messages, blobs),
    });
  } finally {
    await connection.close();
  }
}
