import type { Responses } from 'openai/resources/responses/responses';
import type { ReplyEnd } from '#domain';
import type { AdapterFactory, Received } from '../adapter.js';
import { ProviderError } from '../failures.js';
import { createOpenAiClient } from '../openai-client.js';
import { eventsOf } from '../transport.js';
import { buildRequest } from './request.js';
import type { NativeTurn } from './request.js';

/** Older responses, and other servers that speak this format, leave out parts of it. */
interface Usage {
  input_tokens: number;
  output_tokens: number;
  input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
}

function endOf(response: Responses.Response, refused: boolean): ReplyEnd {
  if (refused || response.incomplete_details?.reason === 'content_filter') return 'refused';
  return response.status === 'incomplete' ? 'truncated' : 'complete';
}

function receive(response: Responses.Response, done: Responses.ResponseOutputItem[]): Received {
  // An item that was cut short may appear only in the final event.
  const output = [...done, ...response.output.slice(done.length)];
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const thoughts = output.flatMap((item) =>
    item.type === 'reasoning' ? [...item.summary, ...(item.content ?? [])] : [],
  );
  const usage: Usage | null | undefined = response.usage;
  return {
    text: parts.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join('\n\n'),
    thinking: thoughts.map(({ text }) => text).join('\n\n'),
    toolCalls: output.flatMap((item) =>
      item.type === 'function_call' ? { id: item.call_id, name: item.name, arguments: item.arguments } : [],
    ),
    end: endOf(
      response,
      parts.some(({ type }) => type === 'refusal'),
    ),
    native: { output } satisfies NativeTurn,
    usage: usage
      ? {
          inputTokens: usage.input_tokens,
          outputTokens: usage.output_tokens,
          cacheReadTokens: usage.input_tokens_details?.cached_tokens ?? 0,
          cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? 0,
        }
      : undefined,
  };
}

export const createAdapter: AdapterFactory = (endpoint) => {
  const client = createOpenAiClient(endpoint);
  return {
    async exchange({ request, modelId, signal, onDelta }) {
      const pending = client.responses.create(buildRequest(request, modelId), { signal });
      const done: Responses.ResponseOutputItem[] = [];
      let received: Received | undefined;
      for await (const event of await eventsOf(pending, endpoint)) {
        switch (event.type) {
          case 'response.output_text.delta':
          case 'response.refusal.delta':
            onDelta({ kind: 'text', text: event.delta });
            break;
          case 'response.reasoning_summary_text.delta':
          case 'response.reasoning_text.delta':
            onDelta({ kind: 'thinking', text: event.delta });
            break;
          case 'response.output_item.done':
            done.push(event.item);
            break;
          case 'response.completed':
          case 'response.incomplete':
            received = receive(event.response, done);
            break;
          case 'response.failed':
            throw new ProviderError(event.response.error ?? 'The response failed.');
          case 'error':
            throw new ProviderError(event);
          default:
        }
      }
      return received;
    },
  };
};
