import { randomUUID } from 'node:crypto';
import {
  DiscardPolicy,
  jetstream,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  RetentionPolicy,
  StorageType,
  type JetStreamManager,
  type StreamConfig,
  type StreamInfo,
} from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { connect } from '@nats-io/transport-node';
import { type Bus, type BusSettings, type Logger, patiently } from '#core';
import { JetStreamFeed } from './jetstream-feed.js';
import { JetStreamLog } from './jetstream-log.js';
import { JetStreamQueue } from './jetstream-queue.js';
import { KvParking } from './kv-parking.js';
import { LogMessages } from './log-messages.js';
import { MissionPurge } from './mission-purge.js';
import { NatsSignals } from './nats-signals.js';
import { ObjectStoreBlobs } from './object-store-blobs.js';
import { BLOB_BUCKET, LOG_STREAM, WORK_STREAM, PARKED_BUCKET } from './subjects.js';
import { Tombstones } from './tombstones.js';
import { JetStreamArchive } from './jetstream-archive.js';
import { RESTORING } from './open-restore.js';
import { Requests } from './requests.js';
import { directMessage, storedMessage } from './stored-message.js';

const STREAM_NAME_IN_USE = 10058;

async function ensureStream(
  manager: JetStreamManager,
  config: Partial<StreamConfig> & { name: string },
): Promise<StreamInfo> {
  const hasCode = (error: unknown, code: number): boolean =>
    error instanceof JetStreamApiError && error.code === code;
  try {
    return await manager.streams.info(config.name);
  } catch (error) {
    if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
  }
  return manager.streams.add({ storage: StorageType.File, ...config }).catch((error: unknown) => {
    // Services start together, and one of them wins.
    if (hasCode(error, STREAM_NAME_IN_USE)) return manager.streams.info(config.name);
    throw error;
  });
}

/** Whether they can be made. They only save time, so a server that refuses the change is used without them. */
async function allowDirectReads(manager: JetStreamManager, { config }: StreamInfo): Promise<boolean> {
  if (config.num_replicas > 1) return false;
  if (config.allow_direct) return true;
  return manager.streams.update(config.name, { allow_direct: true }).then(
    () => true,
    () => false,
  );
}

/** Connects, and creates the streams and the bucket where they are missing. It reconnects for ever. */
export async function connectBus(
  { connection: options, replicas, leaseMs }: BusSettings,
  logger: Logger,
): Promise<Bus> {
  const connection = await connect({
    ...options,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    noAsyncTraces: true,
  });
  const client = jetstream(connection);
  const manager = await patiently(() => jetstreamManager(connection));
  const [logStream, store, parked] = await patiently(() =>
    Promise.all([
      ensureStream(manager, {
        name: LOG_STREAM,
        subjects: ['log.>'],
        num_replicas: replicas,
        metadata: { 'musterlog.id': randomUUID() },
      }),
      new Objm(client).create(BLOB_BUCKET, { replicas }),
      new Kvm(client).create(PARKED_BUCKET, { replicas }),
      ensureStream(manager, {
        name: WORK_STREAM,
        subjects: ['work.>'],
        num_replicas: replicas,
        retention: RetentionPolicy.Workqueue,
        // An order has a subject of its own, so it can be in its queue only once.
        max_msgs_per_subject: 1,
        discard: DiscardPolicy.New,
        discard_new_per_subject: true,
      }),
    ]),
  );
  if (logStream.config.metadata?.[RESTORING]) {
    await connection.close();
    throw new Error('A restore into this log has not finished. If it was cut short, run it again.');
  }
  const requests = new Requests(connection);
  const direct = !connection.info?.cluster && (await allowDirectReads(manager, logStream));
  const messages = new LogMessages(client, manager, requests, direct ? directMessage : storedMessage);
  const tombstones = new Tombstones(messages, logger);
  const blobs = new ObjectStoreBlobs(store, requests, (owner) => tombstones.has(owner));
  const parking = new KvParking(connection, manager, parked, logger);
  const purge = new MissionPurge(manager, parking, tombstones);
  const closing = new AbortController();
  void tombstones.follow(logStream.state.last_seq, closing.signal);
  const id = logStream.config.metadata?.['musterlog.id'] ?? logStream.created;
  return {
    log: new JetStreamLog(requests, messages, blobs, tombstones),
    feed: new JetStreamFeed(id, connection, client, manager, messages, blobs, parking, logger),
    queue: new JetStreamQueue(connection, client, manager, requests, leaseMs, logger),
    signals: new NatsSignals(connection),
    archive: new JetStreamArchive(client, manager, messages, blobs),
    blobs,
    async check() {
      const { cluster } = await manager.streams.info(LOG_STREAM);
      if (cluster?.replicas?.length && !cluster.leader) throw new Error('The log has no leader.');
    },

    parking,
    purge: (mission) => purge.run(mission),
    async close() {
      closing.abort();
      // Acknowledgements are not awaited, so they are flushed first. With the server gone that would never end.
      await Promise.race([
        connection.flush(),
        new Promise((resolve) => setTimeout(resolve, 1000).unref()),
      ]).catch(() => undefined);
      await connection.close();
    },
  };
}
