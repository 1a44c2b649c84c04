// A token here is four characters.
import type { Conversation, Json, Turn } from './formats/format.js';
import { imagesOf } from './formats/images.js';
import type { ScriptedImage, ScriptedMessage, ScriptedReply, ScriptedUsage } from './script.js';

const CHARACTERS_PER_TOKEN = 4;
const SMALLEST_CACHED_PREFIX = 1024;

export const tokens = (characters: number) => Math.ceil(characters / CHARACTERS_PER_TOKEN);

/** By Claude's patches, or by the tiles of GPT-4o mini, which bills far more than any other model. */
function imageTokens({ width, height }: ScriptedImage, model: unknown): number {
  const grid = (side: number) => Math.ceil(width / side) * Math.ceil(height / side);
  if (!String(model).includes('gpt-4o-mini')) return grid(28);
  const shrink = Math.max(1, Math.max(width, height) / 2048, Math.min(width, height) / 768);
  return 2833 + 5667 * grid(512 * shrink);
}

function lengthOf(message: ScriptedMessage): number {
  const calls = message.role === 'assistant' ? message.calls : [];
  return calls.reduce(
    (sum, call) => sum + call.name.length + JSON.stringify(call.args).length,
    message.text.length,
  );
}

/** Counts the input. What came before the last assistant turn was the previous request, so it is cached. */
export function meterInput(conversation: Conversation, body: Json, billsCacheWrites: boolean): ScriptedUsage {
  let length = conversation.system.length + JSON.stringify(body.tools ?? []).length;
  let previous = 0;
  for (const message of conversation.messages) {
    if (message.role === 'assistant') previous = tokens(length);
    length += lengthOf(message);
    for (const image of imagesOf([message])) length += imageTokens(image, body.model) * CHARACTERS_PER_TOKEN;
  }
  const inputTokens = tokens(length);
  const cached = (count: number) => (conversation.cached && count >= SMALLEST_CACHED_PREFIX ? count : 0);
  return {
    inputTokens,
    outputTokens: 0,
    cacheReadTokens: cached(previous),
    cacheWriteTokens: billsCacheWrites ? cached(inputTokens) - cached(previous) : 0,
  };
}

/** Generates thinking, text and calls, in that order, until the output limit is reached. */
export function generate(reply: ScriptedReply, input: ScriptedUsage, maxOutputTokens: number) {
  const room = maxOutputTokens * CHARACTERS_PER_TOKEN;
  let wanted = 0;
  const fit = (text: string) => {
    const kept = text.slice(0, Math.max(0, room - wanted)).toWellFormed();
    wanted += text.length;
    return kept;
  };
  const thinking = fit(reply.thinking ?? '');
  const text = fit(reply.text ?? '');
  const calls = (reply.calls ?? []).flatMap(({ id, name, args }) =>
    fit(name) === name
      ? { id, name, arguments: fit(typeof args === 'string' ? args : JSON.stringify(args)) }
      : [],
  );
  const uncached = reply.usage?.inputTokens !== undefined && { cacheReadTokens: 0, cacheWriteTokens: 0 };
  const outputTokens = Math.max(1, tokens(Math.min(wanted, room)));
  const billed: ScriptedUsage = { ...input, outputTokens, ...uncached, ...reply.usage };
  const end = wanted > room ? 'truncated' : (reply.end ?? 'complete');
  const turn: Turn = { thinking, text, calls, end, usage: reply.usage === null ? undefined : billed };
  return { turn, billed };
}
