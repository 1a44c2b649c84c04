import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { AdapterFactory } from '../adapter.js';
import { createOpenAiClient } from '../openai-client.js';
import { eventsOf } from '../transport.js';
import { ChunkAssembler } from './assembler.js';
import { dialectOf } from './dialects.js';
import { checkNotTruncated } from './ollama-truncation.js';
import { buildRequest } from './request.js';

export const createAdapter: AdapterFactory = (endpoint) => {
  const client = createOpenAiClient(endpoint);
  const dialect = dialectOf(endpoint.providerName);
  return {
    async exchange({ request, modelId, signal, onDelta }) {
      // The body has fields of other servers, which the SDK passes on but has no types for.
      const body = buildRequest(request, modelId, dialect) as unknown as ChatCompletionCreateParamsStreaming;
      const reply = new ChunkAssembler(onDelta);
      for await (const chunk of await eventsOf(client.chat.completions.create(body, { signal }), endpoint)) {
        reply.add(chunk);
      }
      const received = reply.finish();
      const promptTokens = received?.usage?.inputTokens;
      if (endpoint.providerName === 'ollama' && promptTokens) checkNotTruncated(request, promptTokens);
      return received;
    },
  };
};
