import { event, fragments } from './format.js';
import type { Format, Json } from './format.js';
import { openAiAccess } from './openai-rules.js';
import { encrypt, readResponsesRequest } from './responses-request.js';
import { callId, randomId } from './seals.js';

interface Output {
  item: Json & { id: string };
  /** What the item lacks when it is announced. */
  blank: Json;
  deltaType: string;
  streamed: string;
}

export const responses: Format = {
  ...openAiAccess,
  name: 'responses',
  read: readResponsesRequest,
  errorEvent: ({ body }) => event({ type: 'error', ...body }),

  stream({ text, thinking, calls, end, usage }, _conversation, { model, include }) {
    const key = randomId();
    const summary = thinking ? [{ type: 'summary_text', text: thinking }] : [];
    const id = `rs_${key}_0`;
    const encrypted = Array.isArray(include) && include.includes('reasoning.encrypted_content');
    const outputs: Output[] = [
      {
        item: {
          id,
          type: 'reasoning',
          summary,
          encrypted_content: encrypted ? encrypt(id, summary, model) : null,
        },
        blank: { summary: [], encrypted_content: encrypted ? 'gAAAA' : null },
        deltaType: 'response.reasoning_summary_text.delta',
        streamed: thinking,
      },
    ];
    if (text || end === 'refused') {
      const part =
        end === 'refused'
          ? { type: 'refusal', refusal: text }
          : { type: 'output_text', text, annotations: [] };
      const phase = calls.length > 0 ? 'commentary' : 'final_answer';
      outputs.push({
        item: {
          id: `msg_${key}_1`,
          type: 'message',
          role: 'assistant',
          status: 'completed',
          phase,
          content: [part],
        },
        blank: { status: 'in_progress', content: [] },
        deltaType: `response.${part.type}.delta`,
        streamed: text,
      });
    }
    for (const call of calls) {
      outputs.push({
        item: {
          id: `fc_${key}_${outputs.length}`,
          type: 'function_call',
          status: 'completed',
          call_id: call.id ?? callId('call', true),
          name: call.name,
          arguments: call.arguments,
        },
        blank: { status: 'in_progress', arguments: '' },
        deltaType: 'response.function_call_arguments.delta',
        streamed: call.arguments,
      });
    }
    const head = { id: `resp_${key}`, object: 'response', model, error: null };
    const status = end === 'truncated' ? 'incomplete' : 'completed';
    const response = {
      ...head,
      status,
      incomplete_details: end === 'truncated' ? { reason: 'max_output_tokens' } : null,
      output: outputs.map(({ item }) => item),
      usage: usage && {
        input_tokens: usage.inputTokens,
        input_tokens_details: {
          cached_tokens: usage.cacheReadTokens,
          cache_write_tokens: usage.cacheWriteTokens,
        },
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
      },
    };
    return [
      { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
      ...outputs.flatMap(({ item, blank, deltaType, streamed }, output_index) => [
        { type: 'response.output_item.added', output_index, item: { ...item, ...blank } },
        ...fragments(streamed).map((delta) => ({ type: deltaType, output_index, item_id: item.id, delta })),
        { type: 'response.output_item.done', output_index, item },
      ]),
      { type: `response.${status}`, response },
    ].map((data, sequence_number) => event({ ...data, sequence_number }));
  },
};
