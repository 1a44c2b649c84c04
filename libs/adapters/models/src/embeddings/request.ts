import { z } from 'zod';
import { holdsError, ProviderError, ReplyFailure } from '../failures.js';
import { parseJson } from '../json.js';
import { createOpenAiClient } from '../openai-client.js';
import type { Endpoint } from '../providers.js';

/** Gemini leaves out an index of zero. */
const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().nullish(), embedding: z.array(z.number()) })),
});

/** Makes one request, and gives its vectors in the order of `input`. */
export async function requestVectors(
  endpoint: Endpoint,
  modelId: string,
  input: string[],
  signal: AbortSignal,
): Promise<number[][]> {
  // The SDK would ask for base64, which some servers refuse and others ignore.
  const response = await createOpenAiClient(endpoint)
    .embeddings.create({ model: modelId, input, encoding_format: 'float' }, { signal })
    .asResponse();
  const body = parseJson(await response.text());
  if (holdsError(body)) throw new ProviderError(body, response.status, response.headers);
  const data = answerSchema.safeParse(body).data?.data;
  if (data?.length !== input.length) {
    throw new ReplyFailure(
      'configuration',
      `The server did not answer with one vector for each text. Check that ${endpoint.urlSetting} is the address of its API, and that ${modelId} is an embedding model.`,
    );
  }
  return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
}
