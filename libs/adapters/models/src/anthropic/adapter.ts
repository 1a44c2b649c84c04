import Anthropic from '@anthropic-ai/sdk';
import type { ReplyEnd, ToolCall } from '#domain';
import type { AdapterFactory, Exchange, Received } from '../adapter.js';
import { clientOptions, eventsOf } from '../transport.js';
import { buildRequest, setupOf } from './request.js';
import type { NativeTurn } from './request.js';

const ENDS: Partial<Record<string, ReplyEnd>> = {
  max_tokens: 'truncated',
  model_context_window_exceeded: 'truncated',
  refusal: 'refused',
  pause_turn: 'paused',
  schema_enforcement_failed: 'invalid',
};

type Counts = Partial<
  Record<`${'input' | 'output' | 'cache_read_input' | 'cache_creation_input'}_tokens`, number>
>;

/** Assembles a message from its events. The SDK's own helper throws on a call with malformed arguments. */
class MessageAssembler {
  readonly #blocks = new Map<number, { block: Anthropic.ContentBlock; json: string }>();
  readonly #counts: Counts = {};
  #end: ReplyEnd = 'complete';
  #explanation = '';

  constructor(private readonly onDelta: Exchange['onDelta']) {}

  add(event: Anthropic.RawMessageStreamEvent): void {
    if (event.type === 'message_start') this.#count(event.message.usage);
    else if (event.type === 'content_block_delta') this.#extend(event);
    else if (event.type === 'content_block_start') {
      this.#blocks.set(event.index, { block: event.content_block, json: '' });
    } else if (event.type === 'message_delta') {
      this.#count(event.usage);
      this.#end = ENDS[event.delta.stop_reason ?? ''] ?? this.#end;
      this.#explanation = event.delta.stop_details?.explanation ?? '';
    }
  }

  /** Counts are cumulative, and a later event may leave out those that did not change. */
  #count(usage: object | undefined): void {
    const given = Object.entries(usage ?? {}).filter(([, value]) => typeof value === 'number');
    Object.assign(this.#counts, Object.fromEntries(given));
  }

  #extend({ index, delta }: Anthropic.RawContentBlockDeltaEvent): void {
    const entry = this.#blocks.get(index);
    if (!entry) return;
    const { block } = entry;
    if (delta.type === 'input_json_delta') entry.json += delta.partial_json;
    else if (delta.type === 'text_delta' && block.type === 'text') {
      block.text += delta.text;
      this.onDelta({ kind: 'text', text: delta.text });
    } else if (delta.type === 'thinking_delta' && block.type === 'thinking') {
      block.thinking += delta.thinking;
      this.onDelta({ kind: 'thinking', text: delta.thinking });
    } else if (delta.type === 'signature_delta' && block.type === 'thinking')
      block.signature = delta.signature;
  }

  finish(place: Omit<NativeTurn, 'content'>): Received {
    const entries = [...this.#blocks.values()];
    const content = entries.map(({ block }) => block);
    const toolCalls = entries.flatMap(({ block, json }): ToolCall[] =>
      block.type === 'tool_use'
        ? [{ id: block.id, name: block.name, arguments: json || JSON.stringify(block.input ?? {}) }]
        : [],
    );
    const {
      input_tokens: fresh = 0,
      cache_read_input_tokens: cacheReadTokens = 0,
      cache_creation_input_tokens: cacheWriteTokens = 0,
      output_tokens: outputTokens = NaN,
    } = this.#counts;
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join('') || this.#explanation,
      thinking: content.map((block) => (block.type === 'thinking' ? block.thinking : '')).join(''),
      toolCalls,
      end: this.#end,
      native: { content, ...place },
      usage: {
        inputTokens: fresh + cacheReadTokens + cacheWriteTokens,
        outputTokens,
        cacheReadTokens,
        cacheWriteTokens,
      },
    };
  }
}

export const createAdapter: AdapterFactory = (endpoint) => {
  const client = new Anthropic({
    ...clientOptions(endpoint),
    apiKey: endpoint.apiKey,
    authToken: null,
    streamIdleTimeout: null,
  });
  return {
    async exchange({ request, modelId, signal, onDelta }) {
      const setup = setupOf(request);
      const pending = client.messages.create(buildRequest(request, modelId, setup), { signal });
      const message = new MessageAssembler(onDelta);
      let stopped = false;
      // Reading to the end keeps the connection open for the next call.
      for await (const event of await eventsOf(pending, endpoint)) {
        message.add(event);
        stopped ||= event.type === 'message_stop';
      }
      return stopped ? message.finish({ setup, position: request.transcript.length }) : undefined;
    },
  };
};
