import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Embedder, Logger } from '#core';
import { busSettings, type Settings } from '#platform';
import { createLocalEmbedder, LOCAL_PREFIX } from '#search';

export const EMBEDDING = Symbol('embedding');

export interface Embedding {
  embedder?: Embedder;
  onApplicationShutdown?(): Promise<void>;
}

/** The providers' clients are large, so a service that needs none does not load them. */
export async function connectEmbedding(settings: Settings, logger: Logger): Promise<Embedding> {
  const { MUSTERLOG_EMBEDDING_MODEL: model, MUSTERLOG_CACHE: cache = tmpdir() } = settings;
  if (model === undefined) return {};
  if (model.startsWith(LOCAL_PREFIX))
    return { embedder: createLocalEmbedder(model, path.join(cache, 'models')) };
  const [{ connectModelStore }, { createProviderEmbedder }] = await Promise.all([
    import('#credentials'),
    import('#models'),
  ]);
  const store = await connectModelStore(busSettings(settings), settings.MUSTERLOG_SECRET, logger);
  return {
    embedder: createProviderEmbedder(model, process.env, () => store.current()),
    onApplicationShutdown: () => store.close(),
  };
}
