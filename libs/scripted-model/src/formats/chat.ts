import type { ScriptedMessage, ScriptedUsage } from '../script.js';
import { check, fragments, isObject, limitAt, objectsAt, stringAt, textAt } from './format.js';
import type { Conversation, Format, Json, Turn } from './format.js';
import { contentAt } from './images.js';
import { CallLedger, checkParameters, openAiAccess, readFunction } from './openai-rules.js';
import { callId, digest, hadReasoning, randomId } from './seals.js';

const data = (chunk: Json) => `data: ${JSON.stringify(chunk)}\n\n`;

/** Reasoning is checked both as DeepSeek does (it must come back) and as Gemini does (by a signature). */
function readAssistant(message: Json, path: string, ledger: CallLedger): ScriptedMessage {
  const text = textAt(message.content ?? '', `${path}.content`);
  const calls = objectsAt(message.tool_calls ?? [], `${path}.tool_calls`).map((call, index) => {
    const at = `${path}.tool_calls[${index}]`;
    check(call.type === 'function', `Missing required parameter: '${at}.type'.`);
    const opened = ledger.open(call.id, call.function, at);
    if (hadReasoning(opened.id)) {
      check(
        typeof message.reasoning_content === 'string',
        'The `reasoning_content` in the thinking mode must be passed back to the API.',
      );
      check(
        JSON.stringify(call.extra_content) === JSON.stringify(signed(message.reasoning_content)),
        `Function call is missing a valid thought_signature in ${at}.`,
      );
    }
    return opened;
  });
  check(
    message.tool_calls === undefined || calls.length > 0,
    `Invalid '${path}.tool_calls': empty array. Expected an array with minimum length 1.`,
  );
  check(text || calls.length > 0, 'Assistant message must have either content or tool_calls, but not none.');
  return { role: 'assistant', text, calls };
}

function signed(thinking: string): Json {
  return { google: { thought_signature: digest(thinking) } };
}

function read(body: Json): Conversation {
  checkParameters(body, body.reasoning_effort);
  const definitions = objectsAt(body.tools ?? [], 'tools');
  check(!body.tools || definitions.length > 0, "Invalid 'tools': empty array.");
  const tools = definitions.map((tool, index) => readFunction(tool.function, `tools[${index}].function`));
  const ledger = new CallLedger(/^.{1,40}$/);
  const checkAnswered = () =>
    check(
      !ledger.unanswered,
      `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${ledger.unanswered}`,
    );
  let system = '';
  const messages: ScriptedMessage[] = [];
  for (const [index, message] of objectsAt(body.messages, 'messages').entries()) {
    const path = `messages[${index}]`;
    const content = () => textAt(message.content, `${path}.content`);
    if (message.role === 'tool') {
      const id = stringAt(message.tool_call_id, `${path}.tool_call_id`);
      const ifUnknown =
        "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'.";
      const answer = contentAt(message.content, `${path}.content`, 'image_url');
      check(!answer.images, `Invalid '${path}'. Image URLs are only allowed for messages with role 'user'.`);
      messages.push(ledger.answer(id, answer, ifUnknown));
      continue;
    }
    checkAnswered();
    if (message.role === 'assistant') messages.push(readAssistant(message, path, ledger));
    else if (message.role === 'system' && index === 0) system = content();
    else {
      check(message.role === 'user', `Invalid value for '${path}.role': '${String(message.role)}'.`);
      check(messages.at(-1)?.role !== 'user', 'Conversation roles must alternate user/assistant/user/...');
      messages.push({ role: 'user', ...contentAt(message.content, `${path}.content`, 'image_url') });
    }
  }
  checkAnswered();
  check(messages.length > 0, "Invalid 'messages': empty array.");
  const maxOutputTokens = limitAt(body.max_completion_tokens ?? body.max_tokens ?? 128_000, 'max_tokens', 1);
  return { system, tools, messages, maxOutputTokens, cached: true, binding: '' };
}

function finishReason({ end, calls }: Turn): string {
  if (end === 'truncated') return 'length';
  return end === 'refused' ? 'content_filter' : calls.length > 0 ? 'tool_calls' : 'stop';
}

function toolCall({ id, name }: Turn['calls'][number], json: string, thinking: string): Json {
  return {
    id: id ?? callId('call', thinking !== ''),
    type: 'function',
    function: { name, arguments: json },
    extra_content: thinking ? signed(thinking) : undefined,
  };
}

function countsOf(usage: ScriptedUsage): Json {
  return {
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    total_tokens: usage.inputTokens + usage.outputTokens,
    prompt_tokens_details: {
      cached_tokens: usage.cacheReadTokens,
      cache_write_tokens: usage.cacheWriteTokens,
    },
  };
}

export const chat: Format = {
  ...openAiAccess,
  name: 'chat',
  read,
  errorEvent: ({ body }) => data(body),

  stream(turn, _conversation, { model, stream_options: options }) {
    const { text, thinking, calls, usage } = turn;
    const head = { id: `chatcmpl-${randomId()}`, object: 'chat.completion.chunk', created: 0, model };
    const chunk = (delta: Json, finish: string | null = null) =>
      data({ ...head, choices: [{ index: 0, delta, finish_reason: finish }] });
    const events = [
      chunk({ role: 'assistant', content: '' }),
      ...fragments(thinking).map((part) => chunk({ reasoning_content: part })),
      ...fragments(text).map((part) => chunk({ content: part })),
      ...calls.flatMap((call, index) =>
        [
          toolCall(call, '', thinking),
          ...fragments(call.arguments).map((part) => ({ function: { arguments: part } })),
        ].map((delta) => chunk({ tool_calls: [{ index, ...delta }] })),
      ),
      chunk({}, finishReason(turn)),
    ];
    if (usage && isObject(options) && options.include_usage)
      events.push(data({ ...head, choices: [], usage: countsOf(usage) }));
    return [...events, 'data: [DONE]\n\n'];
  },

  whole(turn, { model }) {
    const { text, thinking, calls, usage } = turn;
    const message = {
      role: 'assistant',
      content: text || null,
      reasoning_content: thinking || undefined,
      tool_calls:
        calls.length > 0 ? calls.map((call) => toolCall(call, call.arguments, thinking)) : undefined,
    };
    return {
      ...{ id: `chatcmpl-${randomId()}`, object: 'chat.completion', created: 0, model },
      choices: [{ index: 0, message, finish_reason: finishReason(turn) }],
      usage: usage && countsOf(usage),
    };
  },
};
