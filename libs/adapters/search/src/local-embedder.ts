import type { FeatureExtractionPipeline } from '@huggingface/transformers';
import type { Embedder } from '#core';

export const LOCAL_PREFIX = 'local/';
/** Small, since the model holds the process's thread while it works. */
const BATCH = 4;

/** `local/OWNER/NAME` is fetched from Hugging Face into `cache` at its first use. `local//PATH` is a folder. */
export function createLocalEmbedder(model: string, cache: string): Embedder {
  const name = model.slice(LOCAL_PREFIX.length);
  let loading: Promise<FeatureExtractionPipeline> | undefined;

  async function load(): Promise<FeatureExtractionPipeline> {
    try {
      const { pipeline } = await import('@huggingface/transformers');
      return await pipeline('feature-extraction', name, { cache_dir: cache, dtype: 'fp32' });
    } catch (error) {
      loading = undefined;
      const why = error instanceof Error ? error.message : String(error);
      throw new Error(`MUSTERLOG_EMBEDDING_MODEL: ${name} could not be loaded. ${why}`, { cause: error });
    }
  }

  return {
    model,
    async embed(texts, signal) {
      const extract = await (loading ??= load());
      const vectors: Float32Array[] = [];
      for (let from = 0; from < texts.length; from += BATCH) {
        signal.throwIfAborted();
        const batch = await extract(texts.slice(from, from + BATCH), { pooling: 'mean', normalize: true });
        for (const vector of batch.tolist() as number[][]) vectors.push(Float32Array.from(vector));
      }
      return vectors;
    },
  };
}
