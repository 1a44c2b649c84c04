import type { ModelRequest } from '#core';
import { dataUrl } from '../images.js';
import type { JsonObject } from '../json.js';
import { markedOutput, turnsOf } from '../replay.js';
import type { AssistantTurn, SentResult } from '../replay.js';
import type { Dialect } from './dialects.js';

export interface NativeTurn {
  /** As received, with any `<think>` part. */
  content: string;
  /** The message's other fields, such as its reasoning. */
  fields: JsonObject;
  /** Each call's fields beyond its id, name and arguments, such as a signature. */
  callFields: JsonObject[];
  /** As the server counted the request that led to this turn. */
  promptTokens?: number;
}

/** OpenAI's reasoning models refuse `max_tokens`, while most other servers read nothing else. */
const OPENAI_REASONING_MODEL = /^(gpt-[5-9]|o\d)/;

function assistantMessage({ text, calls, native }: AssistantTurn<NativeTurn>, dialect: Dialect): JsonObject {
  const toolCalls = calls.map(({ id, name, arguments: json }, index) => ({
    ...(index === 0 && dialect.firstCallDefaults),
    ...native?.callFields[index],
    id,
    type: 'function',
    function: { name, arguments: json },
  }));
  return {
    role: 'assistant',
    content: native?.content.trim() ? native.content.toWellFormed() : text,
    ...dialect.turnDefaults,
    ...native?.fields,
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  };
}

/** A tool message takes only text, so its images follow as the user's, and must not pass for the user's word. */
function imageParts({ callId, pngs }: SentResult): JsonObject[] {
  if (pngs.length === 0) return [];
  const images = pngs.map((png) => ({ type: 'image_url', image_url: { url: dataUrl(png) } }));
  return [
    { type: 'text', text: `[Images in the result of tool call ${callId}, not from the user]` },
    ...images,
  ];
}

export function buildRequest(request: ModelRequest, modelId: string, dialect: Dialect): JsonObject {
  const { system, tools, reasoning } = request;
  const messages: JsonObject[] = system ? [{ role: 'system', content: system.toWellFormed() }] : [];
  for (const turn of turnsOf<NativeTurn>(request)) {
    const last = messages.at(-1);
    if (turn.role === 'assistant') messages.push(assistantMessage(turn, dialect));
    else if (turn.role === 'results') {
      for (const result of turn.results) {
        messages.push({ role: 'tool', tool_call_id: result.callId, content: markedOutput(result) });
      }
      const content = turn.results.flatMap(imageParts);
      if (content.length > 0) messages.push({ role: 'user', content });
    } else if (last?.role === 'user') {
      // Many chat templates refuse two user messages in a row.
      if (Array.isArray(last.content)) last.content.push({ type: 'text', text: turn.text });
      else last.content = `${String(last.content)}\n\n${turn.text}`;
    } else messages.push({ role: 'user', content: turn.text });
  }
  const functions = tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  return {
    model: modelId,
    stream: true,
    stream_options: { include_usage: true },
    ...dialect.parameters?.(modelId),
    ...(functions.length > 0 && { tools: functions }),
    messages,
    [OPENAI_REASONING_MODEL.test(modelId) ? 'max_completion_tokens' : 'max_tokens']: request.maxOutputTokens,
    ...(reasoning !== 'default' && dialect.reasoning(reasoning)),
  };
}
