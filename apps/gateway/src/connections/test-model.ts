import type { Models } from '#core';
import type { ModelTest } from './schema.js';

/** A local server may have to load the model first. */
const PATIENCE_SECONDS = 120;

/** One small call. It offers a tool, as every call of a mission does, since some servers refuse only that. */
export async function testModel(models: Models, model: string): Promise<ModelTest> {
  const began = performance.now();
  const result = await models.call(
    {
      model,
      reasoning: 'default',
      system: 'This is a test of the connection.',
      tools: [
        {
          name: 'note',
          description: 'Keeps a note. It is not needed now.',
          parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
        },
      ],
      transcript: [{ kind: 'user', text: 'Reply with one word.' }],
      maxOutputTokens: 64,
      cacheKey: 'connection-test',
    },
    { signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000) },
  );
  if (result.ok) {
    const usd = result.microUsd === null ? undefined : result.microUsd / 1e6;
    return { milliseconds: Math.round(performance.now() - began), usd };
  }
  if (result.failure.kind !== 'aborted') return { failure: result.failure };
  return { failure: { kind: 'unavailable', message: `${model} did not answer in ${PATIENCE_SECONDS} s.` } };
}
