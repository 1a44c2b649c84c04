import { hash } from 'node:crypto';
import type { Responses } from 'openai/resources/responses/responses';
import type { ModelRequest } from '#core';
import type { ReasoningLevel } from '#domain';
import { dataUrl } from '../images.js';
import { markedOutput, turnsOf } from '../replay.js';
import type { AssistantTurn, SentResult } from '../replay.js';

type Item = Responses.ResponseInputItem;

export interface NativeTurn {
  output: Responses.ResponseOutputItem[];
}

const NO_REASONING = /^(ft:)?(gpt-[34]|chatgpt)|-chat\b/;

function effortOf(level: Exclude<ReasoningLevel, 'default'>, modelId: string) {
  if (level !== 'max' && level !== 'ultra') return level;
  if (/^(o\d|gpt-oss|gpt-5(\.1)?(-|$))/.test(modelId)) return 'high';
  return level === 'max' || /^gpt-5\.[2-5](-|$)/.test(modelId) ? 'xhigh' : 'max';
}

function assistantItems({ text, calls, native }: AssistantTurn<NativeTurn>): Item[] {
  const callItems = calls.map(({ id, name, arguments: json }) => ({
    type: 'function_call' as const,
    call_id: id,
    name,
    arguments: json,
  }));
  const output = (native?.output ?? []).filter((item) => item.type !== 'message' || item.content.length > 0);
  // Reasoning that nothing follows is refused, and so is reasoning that we cannot send back whole.
  const kept = output.slice(0, output.findLastIndex(({ type }) => type !== 'reasoning') + 1);
  if (kept.length === 0 || kept.some((item) => item.type === 'reasoning' && !item.encrypted_content)) {
    return text ? [{ role: 'assistant', content: text }, ...callItems] : callItems;
  }
  return kept.map((item) =>
    item.type === 'function_call' ? { ...item, ...callItems.shift() } : (item as Item),
  );
}

function resultItem(result: SentResult): Item {
  const text = markedOutput(result);
  const images = result.pngs.map(
    (png) => ({ type: 'input_image', image_url: dataUrl(png), detail: 'high' }) as const,
  );
  const output = images.length > 0 ? [{ type: 'input_text' as const, text }, ...images] : text;
  return { type: 'function_call_output', call_id: result.callId, output };
}

export function buildRequest(
  request: ModelRequest,
  modelId: string,
): Responses.ResponseCreateParamsStreaming {
  const { reasoning, system, tools } = request;
  const reasons = !NO_REASONING.test(modelId);
  return {
    model: modelId,
    stream: true,
    store: false,
    prompt_cache_key: hash('sha256', request.cacheKey).slice(0, 32),
    ...(reasons && { include: ['reasoning.encrypted_content'] }),
    // Strict mode, the default, would make every optional argument required.
    tools: tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      parameters,
      strict: false,
    })),
    ...(system && { instructions: system.toWellFormed() }),
    input: turnsOf<NativeTurn>(request).flatMap((turn): Item[] => {
      if (turn.role === 'user') return [{ role: 'user', content: turn.text }];
      if (turn.role === 'assistant') return assistantItems(turn);
      return turn.results.map(resultItem);
    }),
    max_output_tokens: request.maxOutputTokens,
    ...(reasons && reasoning !== 'default' && { reasoning: { effort: effortOf(reasoning, modelId) } }),
  };
}
