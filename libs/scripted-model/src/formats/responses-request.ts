import type { ScriptedMessage } from '../script.js';
import { check, isObject, limitAt, objectsAt, stringAt, textAt } from './format.js';
import type { Conversation, Json } from './format.js';
import { contentAt } from './images.js';
import { CallLedger, checkParameters, readFunction } from './openai-rules.js';
import { digest } from './seals.js';

export function encrypt(id: unknown, summary: unknown, model: unknown): string {
  return `gAAAA${digest(id, summary, model)}`;
}

/** The items of one response have ids of the form `KIND_RESPONSE_INDEX`. */
function responseOf(item: Json | undefined): string | undefined {
  return typeof item?.id === 'string' ? item.id.split('_')[1] : undefined;
}

function checkReasoning(item: Json, next: Json | undefined, body: Json): void {
  const id = stringAt(item.id, 'input.id');
  check(
    item.encrypted_content,
    `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false.`,
    404,
  );
  check(
    item.encrypted_content === encrypt(id, item.summary, body.model),
    `The encrypted content for item ${id} could not be verified.`,
  );
  check(
    responseOf(next) === responseOf(item),
    `Item '${id}' of type 'reasoning' was provided without its required following item.`,
  );
}

export function readResponsesRequest(body: Json): Conversation {
  checkParameters(body, isObject(body.reasoning) ? body.reasoning.effort : undefined);
  for (const name of ['messages', 'max_tokens', 'max_completion_tokens', 'reasoning_effort']) {
    check(!(name in body), `Unknown parameter: '${name}'.`);
  }
  const tools = objectsAt(body.tools ?? [], 'tools').map((tool, index) =>
    readFunction(tool, `tools[${index}]`),
  );
  const items =
    typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : objectsAt(body.input, 'input');
  const ledger = new CallLedger(/^.{1,64}$/);
  const checkAnswered = () =>
    check(!ledger.unanswered, `No tool output found for function call ${ledger.unanswered}.`);
  const messages: ScriptedMessage[] = [];
  const currentTurn = () => {
    const last = messages.at(-1);
    if (last?.role === 'assistant') return last;
    checkAnswered();
    const turn: ScriptedMessage = { role: 'assistant', text: '', calls: [] };
    messages.push(turn);
    return turn;
  };

  let reasoned: string | undefined;
  for (const [index, item] of items.entries()) {
    const path = `input[${index}]`;
    if (item.type === 'reasoning') {
      checkReasoning(item, items[index + 1], body);
      reasoned = responseOf(item);
    } else if (item.type === 'function_call_output') {
      const id = stringAt(item.call_id, `${path}.call_id`);
      const ifUnknown = `No tool call found for function call output with call_id ${id}.`;
      messages.push(ledger.answer(id, contentAt(item.output, `${path}.output`, 'input_image'), ifUnknown));
    } else if (item.role === 'user') {
      checkAnswered();
      messages.push({ role: 'user', ...contentAt(item.content, `${path}.content`, 'input_image') });
    } else {
      check(
        item.id === undefined || responseOf(item) === reasoned,
        `Item '${String(item.id)}' of type '${String(item.type)}' was provided without its required 'reasoning' item.`,
      );
      const turn = currentTurn();
      if (item.type === 'function_call') turn.calls.push(ledger.open(item.call_id, item, path));
      else {
        check(item.role === 'assistant', `Invalid value for '${path}.role': '${String(item.role)}'.`);
        turn.text += textAt(item.content, `${path}.content`);
      }
    }
  }
  checkAnswered();
  check(messages.length > 0, "Missing required parameter: 'input'.");
  return {
    system: stringAt(body.instructions ?? '', 'instructions'),
    tools,
    messages,
    maxOutputTokens: limitAt(body.max_output_tokens ?? 128_000, 'max_output_tokens', 16),
    cached: true,
    binding: '',
  };
}
