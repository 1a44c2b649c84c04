import { readAnthropicRequest, sign } from './anthropic-request.js';
import { event, fragments, Rejection } from './format.js';
import type { ErrorResponse, Format, Json } from './format.js';
import { callId, randomId } from './seals.js';

function failure(status: number, type: string, message: string, details?: Json): ErrorResponse {
  return { status, body: { type: 'error', error: { type, message, details } } };
}

const ERRORS = {
  badKey: failure(401, 'authentication_error', 'invalid x-api-key'),
  rateLimit: failure(
    429,
    'rate_limit_error',
    'This request would exceed the rate limit for your organization.',
  ),
  quota: failure(429, 'rate_limit_error', 'Your organization cannot make more requests this month.', {
    error_code: 'enforced_spend_limit_reached',
  }),
  overloaded: failure(529, 'overloaded_error', 'Overloaded'),
  serverError: failure(500, 'api_error', 'Internal server error'),
  overflow: failure(400, 'invalid_request_error', 'prompt is too long'),
};

const STOP_REASONS = {
  truncated: 'max_tokens',
  refused: 'refusal',
  paused: 'pause_turn',
  invalid: 'schema_enforcement_failed',
};

export const anthropic: Format = {
  name: 'anthropic',
  keyHeaders: ['x-api-key', 'authorization'],
  read: readAnthropicRequest,
  error: (kind) =>
    kind instanceof Rejection ? failure(kind.status, 'invalid_request_error', kind.message) : ERRORS[kind],
  errorEvent: ({ body }) => event({ ...body, type: 'error' }),

  stream({ text, thinking, calls, end, usage }, { binding }, { model }) {
    const blocks: { start: Json; deltas: Json[] }[] = [
      {
        start: { type: 'thinking', thinking: '', signature: '' },
        deltas: [
          ...fragments(thinking).map((part) => ({ type: 'thinking_delta', thinking: part })),
          { type: 'signature_delta', signature: sign(thinking, binding, end === 'paused') },
        ],
      },
    ];
    // The real API can send an empty text block, which it then refuses to take back.
    if (text || calls.length === 0) {
      const deltas = fragments(text).map((part) => ({ type: 'text_delta', text: part }));
      blocks.push({ start: { type: 'text', text: '' }, deltas });
    }
    for (const { id, name, arguments: json } of calls) {
      const parts = json === '{}' ? [''] : fragments(json);
      blocks.push({
        start: { type: 'tool_use', id: id ?? callId('toolu', true), name, input: {} },
        deltas: parts.map((part) => ({ type: 'input_json_delta', partial_json: part })),
      });
    }
    const input = usage && {
      input_tokens: usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens,
      cache_read_input_tokens: usage.cacheReadTokens,
      cache_creation_input_tokens: usage.cacheWriteTokens,
      output_tokens: 1,
    };
    const message = { id: `msg_${randomId()}`, type: 'message', role: 'assistant', model, content: [] };
    const completed = calls.length > 0 ? 'tool_use' : 'end_turn';
    return [
      { type: 'message_start', message: { ...message, stop_reason: null, usage: input } },
      { type: 'ping' },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: end === 'complete' ? completed : STOP_REASONS[end], stop_sequence: null },
        usage: usage && { output_tokens: usage.outputTokens },
      },
      { type: 'message_stop' },
    ].map(event);
  },
};
