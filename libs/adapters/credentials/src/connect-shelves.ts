import { Kvm, type KV } from '@nats-io/kv';
import { connect } from '@nats-io/transport-node';
import { type BusSettings, patiently } from '#core';
import { Sealer } from './sealer.js';

/** Small JSON values that every process sees alike. A key is a NATS subject. */
export interface Shelf {
  get<Value>(key: string): Promise<Value | undefined>;
  put(key: string, value: unknown): Promise<void>;
  remove(key: string): Promise<void>;
  /** Those that match a subject with wildcards. */
  keys(filter: string): Promise<string[]>;
}

export interface Shelves {
  plain: Shelf;
  /** Absent where there is no secret. What was sealed under another secret reads as missing. */
  sealed?: Shelf;
  close(): Promise<void>;
}

function shelfIn(bucket: KV, secret?: string): Shelf {
  return {
    async get<Value>(key: string) {
      const entry = await bucket.get(key);
      if (entry?.operation !== 'PUT') return undefined;
      const text = secret === undefined ? entry.string() : new Sealer(secret, key).open(entry.value);
      return text === undefined ? undefined : (JSON.parse(text) as Value);
    },
    async put(key, value) {
      const text = JSON.stringify(value);
      await bucket.put(key, secret === undefined ? text : new Sealer(secret, key).seal(text));
    },
    remove: (key) => bucket.purge(key),
    keys: async (filter) => Array.fromAsync(await bucket.keys(filter)),
  };
}

/** A JetStream key-value bucket, outside the log, which keeps no earlier version. */
export async function connectShelves(
  { connection: options, replicas }: BusSettings,
  name: string,
  secret: string | undefined,
): Promise<Shelves> {
  const connection = await connect({ ...options, maxReconnectAttempts: -1, reconnectTimeWait: 250 });
  const close = () => connection.close();
  // Direct reads may be answered by a replica that is behind.
  const bucket = await patiently(() =>
    new Kvm(connection).create(name, { replicas, history: 1, allow_direct: false }),
  ).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    plain: shelfIn(bucket),
    sealed: secret === undefined ? undefined : shelfIn(bucket, secret),
    close,
  };
}
