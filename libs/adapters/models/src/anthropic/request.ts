import { hash } from 'node:crypto';
import type Anthropic from '@anthropic-ai/sdk';
import type { ModelRequest } from '#core';
import { markedOutput, turnsOf } from '../replay.js';
import type { AssistantTurn, SentResult } from '../replay.js';

type Block = Anthropic.ContentBlockParam;

export interface NativeTurn {
  content: Block[];
  /** The API takes thinking back only after the same prefix, so this records where the turn was made. */
  setup: string;
  position: number;
}

const CACHE = { type: 'ephemeral' } as const;
const EFFORTS = { low: 'low', medium: 'medium', high: 'high', max: 'xhigh', ultra: 'max' } as const;
const BUDGETS = { low: 2048, medium: 8192, high: 16_384, max: 24_576, ultra: 32_768 };
const SMALLEST_BUDGET = 1024;

export function setupOf({ system, tools }: ModelRequest): string {
  return hash('sha256', JSON.stringify([system, tools])).slice(0, 16);
}

function reasoningOf({ reasoning, maxOutputTokens }: ModelRequest, modelId: string) {
  if (reasoning === 'default' || /^claude-3-(?!7)/.test(modelId)) return {};
  if (/^claude-(3-7|[a-z]+-4-([0-5]\b|\d{8}))/.test(modelId)) {
    const budget = Math.min(BUDGETS[reasoning], Math.floor(maxOutputTokens / 2));
    return budget < SMALLEST_BUDGET ? {} : { thinking: { type: 'enabled', budget_tokens: budget } as const };
  }
  const effort = reasoning === 'max' && /-4-6\b/.test(modelId) ? 'max' : EFFORTS[reasoning];
  return { thinking: { type: 'adaptive', display: 'summarized' }, output_config: { effort } } as const;
}

function assistantBlocks({ text, calls, native }: AssistantTurn<NativeTurn>): Block[] {
  const uses = calls.map(({ id, name, arguments: json }) => ({
    type: 'tool_use' as const,
    id,
    name,
    input: JSON.parse(json) as unknown,
  }));
  if (!native) return text ? [{ type: 'text', text }, ...uses] : uses;
  const blocks = native.content.flatMap((block): Block[] => {
    if (block.type === 'tool_use') return [{ ...block, ...uses.shift() }];
    // Thinking that was cut at the output limit has no signature.
    const unusable =
      block.type === 'text' ? !block.text.trim() : block.type === 'thinking' && !block.signature;
    return unusable ? [] : [block];
  });
  const thinkingOnly = blocks.every(({ type }) => type === 'thinking' || type === 'redacted_thinking');
  return thinkingOnly ? [...blocks, { type: 'text', text }] : blocks;
}

function resultBlock(result: SentResult): Block {
  const { callId, output, isError, pngs } = result;
  const block = { type: 'tool_result', tool_use_id: callId } as const;
  if (pngs.length === 0) return { ...block, content: output, ...(isError && { is_error: true }) };
  const images = pngs.map(
    (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }) as const,
  );
  // The API takes only text beside `is_error`.
  return { ...block, content: [{ type: 'text', text: markedOutput(result) }, ...images] };
}

export function buildRequest(request: ModelRequest, modelId: string, setup: string) {
  const messages: { role: 'user' | 'assistant'; content: Block[] }[] = [];
  const append = (role: 'user' | 'assistant', content: Block[]) => {
    const last = messages.at(-1);
    if (role === 'user' && last?.role === role) last.content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  };
  const stillBound = (native: NativeTurn, position: number) =>
    native.setup === setup && native.position === position;
  for (const turn of turnsOf(request, stillBound)) {
    if (turn.role === 'user') append('user', [{ type: 'text', text: turn.text }]);
    else if (turn.role === 'assistant') append('assistant', assistantBlocks(turn));
    else append('user', turn.results.map(resultBlock));
  }
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: parameters as Anthropic.Tool.InputSchema,
  }));
  return {
    model: modelId,
    stream: true,
    // One breakpoint follows the end of the conversation. The other lets threads of one role share a prefix.
    cache_control: CACHE,
    ...(tools.length > 0 && { tools }),
    ...(request.system.trim() && {
      system: [{ type: 'text', text: request.system.toWellFormed(), cache_control: CACHE }],
    }),
    messages,
    max_tokens: request.maxOutputTokens,
    ...reasoningOf(request, modelId),
  } satisfies Anthropic.MessageCreateParamsStreaming;
}
