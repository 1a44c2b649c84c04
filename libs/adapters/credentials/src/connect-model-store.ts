import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import { Kvm, type KV, type KvEntry } from '@nats-io/kv';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { type BusSettings, type Logger, type ModelStore, type SavedModels, patiently } from '#core';
import { refuse } from '#domain';
import { Sealer } from './sealer.js';

const BUCKET = 'musterlog-credentials';
const ENTRY = 'models';
const NOTHING: SavedModels = { providers: {} };

const NO_SECRET =
  'Model settings cannot be saved until every service has the same MUSTERLOG_SECRET, of 32 characters or more.';
const OTHER_SECRET =
  'The saved model settings were encrypted under another MUSTERLOG_SECRET, and are not used. Put that secret back, or save them afresh.';

class KeyValueModelStore implements ModelStore {
  #saved = NOTHING;
  #revision = 0;
  #unreadable = false;
  readonly #listeners = new Set<() => void>();

  constructor(
    private readonly connection: NatsConnection,
    private readonly bucket: KV,
    private readonly sealer: Sealer | undefined,
    private readonly logger: Logger,
  ) {}

  current(): SavedModels {
    return this.#saved;
  }

  problem(): string | undefined {
    if (!this.sealer) return NO_SECRET;
    return this.#unreadable ? OTHER_SECRET : undefined;
  }

  async change(edit: (saved: SavedModels) => SavedModels): Promise<void> {
    const sealer = this.sealer ?? refuse('forbidden', NO_SECRET);
    for (;;) {
      await this.read();
      const value = sealer.seal(JSON.stringify(edit(this.#saved)));
      try {
        const revision = await this.bucket.put(ENTRY, value, { previousSeq: this.#revision });
        this.take({ revision, value, operation: 'PUT' });
        return;
      } catch (error) {
        if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamWrongLastSequence))
          throw error;
      }
    }
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** Resolves once the present settings are known, and follows them from then on. */
  async follow(): Promise<void> {
    const report = (error: unknown): void => {
      if (!this.connection.isClosed()) this.logger.warn({ err: error }, 'Could not read the model settings');
    };
    const entries = await patiently(() => this.bucket.watch({ key: ENTRY }));
    void (async () => {
      for await (const entry of entries) this.take(entry);
    })().catch(report);
    // A watch takes some seconds to notice that its server has restarted.
    void (async () => {
      for await (const { type } of this.connection.status())
        if (type === 'reconnect') await this.read().catch(report);
    })();
    await patiently(() => this.read());
  }

  private async read(): Promise<void> {
    const entry = await this.bucket.get(ENTRY);
    if (entry) this.take(entry);
  }

  private take({ revision, value, operation }: Pick<KvEntry, 'revision' | 'value' | 'operation'>): void {
    if (revision <= this.#revision) return;
    const text = operation === 'PUT' ? this.sealer?.open(value) : JSON.stringify(NOTHING);
    this.#revision = revision;
    this.#unreadable = text === undefined;
    this.#saved = text === undefined ? NOTHING : (JSON.parse(text) as SavedModels);
    if (this.#unreadable) this.logger.error({}, OTHER_SECRET);
    for (const listener of this.#listeners) listener();
  }
}

/** The settings are one encrypted entry in a JetStream key-value bucket, which keeps no earlier version. */
export async function connectModelStore(
  { connection: options, replicas }: BusSettings,
  secret: string | undefined,
  logger: Logger,
): Promise<ModelStore> {
  const connection = await connect({ ...options, maxReconnectAttempts: -1, reconnectTimeWait: 250 });
  // Direct reads may be answered by a replica that is behind.
  const bucket = await patiently(() =>
    new Kvm(connection).create(BUCKET, { replicas, history: 1, allow_direct: false }),
  );
  const sealer = secret === undefined ? undefined : new Sealer(secret, ENTRY);
  const store = new KeyValueModelStore(connection, bucket, sealer, logger);
  await store.follow();
  return store;
}
