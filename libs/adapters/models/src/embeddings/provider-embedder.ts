import type { Embedder, SavedModels } from '#core';
import type { ModelFailure } from '#domain';
import { classify, ReplyFailure } from '../failures.js';
import { describeBadName, parseModelName, resolveEndpoint } from '../providers.js';
import type { Endpoint, Env } from '../providers.js';
import { batchesOf } from './batches.js';

export const EMBEDDING_SETTING = 'MUSTERLOG_EMBEDDING_MODEL';

/** `failure.kind` tells whether trying again can help. */
export class EmbeddingError extends Error {
  constructor(readonly failure: ModelFailure) {
    super(failure.message);
  }
}

function route(model: string, env: Env, saved: SavedModels | undefined): [Endpoint, string] | string {
  const name = parseModelName(model);
  if (!name) return `${EMBEDDING_SETTING}: ${describeBadName(model)}`;
  if (name.provider.format === 'anthropic')
    return `Anthropic has no embedding models. Set ${EMBEDDING_SETTING} to another provider's, such as openai/text-embedding-3-small.`;
  const endpoint = resolveEndpoint(name, env, saved?.providers[name.providerName]);
  return typeof endpoint === 'string'
    ? endpoint
    : [{ ...endpoint, modelSetting: EMBEDDING_SETTING }, name.id];
}

function scaled(vector: number[], length: number): number[] {
  const norm = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  return vector.map((value) => (value / norm) * length);
}

/** A text that was split gets the mean of its pieces, weighted by their lengths. */
async function embedAll(endpoint: Endpoint, modelId: string, texts: string[], signal: AbortSignal) {
  const { requestVectors } = await import('./request.js');
  const sums: number[][] = [];
  for (const batch of batchesOf(texts)) {
    const input = batch.map(({ text }) => text);
    const vectors = await requestVectors(endpoint, modelId, input, signal);
    for (const [index, { owner, text }] of batch.entries()) {
      const vector = vectors[index] ?? [];
      if (!vector.some(Boolean) || vector.length !== (sums[0] ?? vector).length) {
        throw new ReplyFailure(
          'configuration',
          `${modelId} gave a vector that is empty, or of another size than the rest. Check ${EMBEDDING_SETTING}.`,
        );
      }
      sums[owner] = scaled(vector, text.length).map((value, at) => value + (sums[owner]?.[at] ?? 0));
    }
  }
  return sums.map((sum) => Float32Array.from(scaled(sum, 1)));
}

/**
 * Embeds with `PROVIDER/ID`, over the connection that the provider's chat models use at the time of each call.
 * `embed` throws an `EmbeddingError`, or the signal's reason.
 */
export function createProviderEmbedder(model: string, env: Env, saved?: () => SavedModels): Embedder {
  return {
    model,
    async embed(texts, signal) {
      const found = route(model, env, saved?.());
      if (typeof found === 'string') throw new EmbeddingError({ kind: 'configuration', message: found });
      const [endpoint, modelId] = found;
      try {
        return await embedAll(endpoint, modelId, texts, signal);
      } catch (error) {
        signal.throwIfAborted();
        throw new EmbeddingError(classify(error, model, endpoint).failure);
      }
    },
  };
}
