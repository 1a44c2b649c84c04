import type { ScriptedMessage } from '../script.js';
import { check, isObject, limitAt, objectsAt, stringAt } from './format.js';
import type { Conversation, Json } from './format.js';
import { contentAt } from './images.js';
import { digest, hadReasoning } from './seals.js';

const TOOL_NAME = /^[a-zA-Z0-9_-]{1,128}$/;
const CALL_ID = /^[a-zA-Z0-9_-]+$/;
const EFFORTS: unknown[] = [undefined, 'low', 'medium', 'high', 'xhigh', 'max'];
const FIELDS = new Set(
  'model max_tokens messages system tools tool_choice stream thinking output_config cache_control metadata stop_sequences service_tier'.split(
    ' ',
  ),
);

export function sign(thinking: string, binding: string, paused: boolean): string {
  return [digest(thinking), binding, paused ? 'paused' : 'ended'].join('.');
}

function blocksAt(content: unknown, path: string): Json[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : objectsAt(content, path);
}

/** Moving a cache breakpoint does not change a prefix. */
function unmarked(blocks: Json[]): Json[] {
  return blocks.map(({ cache_control, ...block }) => block);
}

function textBlockAt(block: Json, path: string): string {
  check(block.type === 'text', `${path}: Input tag '${String(block.type)}' is not expected here`);
  const text = stringAt(block.text, `${path}.text`);
  check(text !== '', 'messages: text content blocks must be non-empty');
  check(text.trim() !== '', 'messages: text content blocks must contain non-whitespace text');
  return text;
}

function checkParameters(body: Json): void {
  for (const field of Object.keys(body)) check(FIELDS.has(field), `${field}: Extra inputs are not permitted`);
  const { tool_choice: choice, thinking, output_config: output } = body;
  check(
    !isObject(choice) || choice.type === 'auto' || choice.type === 'none',
    'tool_choice: type "tool" and "any" are not supported for this model.',
  );
  check(
    !isObject(thinking) || thinking.type === 'adaptive',
    'thinking.type: only "adaptive" is supported for this model. Use "output_config.effort" to control thinking.',
  );
  check(
    !isObject(output) || EFFORTS.includes(output.effort),
    "output_config.effort: Input should be 'low', 'medium', 'high', 'xhigh' or 'max'",
  );
}

function readAssistant(blocks: Json[], path: string, binding: string, ids: Set<string>) {
  const turn: ScriptedMessage = { role: 'assistant', text: '', calls: [] };
  let paused = false;
  for (const [index, block] of blocks.entries()) {
    const at = `${path}.content.${index}`;
    if (block.type === 'thinking') {
      const [content, prefix, end] = stringAt(block.signature, `${at}.signature`).split('.');
      check(content === digest(block.thinking), `${at}: Invalid \`signature\` in \`thinking\` block`);
      check(
        prefix === binding,
        `${at}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`,
      );
      paused = end === 'paused';
    } else if (block.type === 'tool_use') {
      const id = stringAt(block.id, `${at}.tool_use.id`, CALL_ID);
      check(!ids.has(id), `${at}: \`tool_use\` ids must be unique`);
      ids.add(id);
      check(isObject(block.input), `${at}.tool_use.input: Input should be a valid dictionary`);
      check(
        !hadReasoning(id) || blocks[0]?.type === 'thinking',
        `${path}.content.0.type: Expected \`thinking\` or \`redacted_thinking\`, but found \`${String(blocks[0]?.type)}\`.`,
      );
      turn.calls.push({
        id,
        name: stringAt(block.name, `${at}.tool_use.name`, TOOL_NAME),
        args: block.input,
      });
    } else {
      turn.text += textBlockAt(block, at);
    }
  }
  check(
    blocks.at(-1)?.type !== 'thinking',
    `${path}: The final block in an assistant message cannot be \`thinking\`.`,
  );
  return { turn, paused };
}

function checkAnswered(open: Map<string, string>, path: string): void {
  check(
    open.size === 0,
    `${path}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${[...open.keys()].join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
  );
}

function readUser(blocks: Json[], path: string, open: Map<string, string>): ScriptedMessage[] {
  return blocks.map((block, index) => {
    const at = `${path}.content.${index}`;
    if (block.type !== 'tool_result') {
      checkAnswered(open, path);
      if (block.type === 'image') return { role: 'user', ...contentAt([block], at, 'image') };
      return { role: 'user', text: textBlockAt(block, at) };
    }
    const callId = stringAt(block.tool_use_id, `${at}.tool_result.tool_use_id`, CALL_ID);
    const name = open.get(callId);
    check(name, `${at}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${callId}.`);
    open.delete(callId);
    const content = contentAt(block.content ?? '', `${at}.tool_result.content`, 'image');
    const isError = block.is_error === true;
    check(
      !content.images || !isError,
      `${at}.tool_result: all content must be type \`text\` if \`is_error\` is true`,
    );
    check(content.text || !isError, `${at}.tool_result: content cannot be empty if \`is_error\` is true`);
    return { role: 'tool', callId, name, ...content, isError };
  });
}

/** Applies the rules of the newest models, whatever model is named. */
export function readAnthropicRequest(body: Json): Conversation {
  checkParameters(body);
  const maxOutputTokens = limitAt(body.max_tokens, 'max_tokens', 1);
  const systemBlocks = body.system ? blocksAt(body.system, 'system') : [];
  const system = systemBlocks.map((block, index) => textBlockAt(block, `system.${index}`)).join('\n\n');
  const definitions = objectsAt(body.tools ?? [], 'tools');
  const tools = definitions.map(({ name, input_schema: schema }, index) => {
    const at = `tools.${index}.custom`;
    check(isObject(schema) && schema.type === 'object', `${at}.input_schema.type: Input should be 'object'`);
    check(
      !(schema.oneOf ?? schema.allOf ?? schema.anyOf),
      `${at}.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level`,
    );
    return stringAt(name, `${at}.name`, TOOL_NAME);
  });
  check(new Set(tools).size === tools.length, 'tools: Tool names must be unique.');

  const marks = (blocks: Json[]) => blocks.filter((block) => block.cache_control).length;
  let breakpoints = marks([body, ...systemBlocks, ...definitions]);
  let binding = digest(body.model, unmarked(systemBlocks), unmarked(definitions));
  let awaitsReply = false;
  const messages: ScriptedMessage[] = [];
  const ids = new Set<string>();
  const open = new Map<string, string>();
  for (const [index, { role, content }] of objectsAt(body.messages, 'messages').entries()) {
    const path = `messages.${index}`;
    const blocks = blocksAt(content, `${path}.content`);
    check(blocks.length > 0, `${path}: all messages must have non-empty content`);
    if (role === 'assistant') {
      checkAnswered(open, path);
      const { turn, paused } = readAssistant(blocks, path, binding, ids);
      for (const { id, name } of turn.calls) open.set(id, name);
      messages.push(turn);
      awaitsReply = paused;
    } else {
      check(role === 'user', `${path}.role: Input should be 'user' or 'assistant'`);
      messages.push(...readUser(blocks, path, open));
      checkAnswered(open, path);
      awaitsReply = true;
    }
    breakpoints += marks(blocks);
    binding = digest(binding, role, unmarked(blocks));
  }
  checkAnswered(open, 'messages');
  check(messages.length > 0, 'messages: at least one message is required');
  check(
    awaitsReply,
    'This model does not support assistant message prefill. The conversation must end with a user message.',
  );
  check(breakpoints <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${breakpoints}.`);
  return { system, tools, messages, maxOutputTokens, cached: breakpoints > 0, binding };
}
