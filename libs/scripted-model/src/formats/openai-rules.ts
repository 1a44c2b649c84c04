// What the Responses and Chat Completions APIs have in common.
import type { ScriptedImage, ScriptedMessage } from '../script.js';
import { check, isObject, parseObject, Rejection, stringAt } from './format.js';
import type { ErrorResponse, Format, Json } from './format.js';

export const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const EFFORTS: unknown[] = [undefined, 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

/** These formats have no error flag on a tool result, so Musterlog ends a failed one with this line. */
const ERROR_MARK = '\n[tool error]';

function failure(status: number, type: string, code: string | null, message: string): ErrorResponse {
  return { status, body: { error: { message, type, param: null, code } } };
}

const ERRORS = {
  badKey: failure(401, 'invalid_request_error', 'invalid_api_key', 'Incorrect API key provided.'),
  rateLimit: failure(429, 'tokens', 'rate_limit_exceeded', 'Rate limit reached on tokens per min (TPM).'),
  quota: failure(429, 'insufficient_quota', 'insufficient_quota', 'You exceeded your current quota.'),
  overloaded: failure(503, 'service_unavailable_error', 'server_is_overloaded', 'The server is overloaded.'),
  serverError: failure(500, 'server_error', 'server_error', 'The server had an error.'),
  overflow: failure(
    400,
    'invalid_request_error',
    'context_length_exceeded',
    'Your input exceeds the context window of this model.',
  ),
};

export const openAiAccess: Pick<Format, 'keyHeaders' | 'error'> = {
  keyHeaders: ['authorization'],
  error: (kind) =>
    kind instanceof Rejection
      ? failure(kind.status, 'invalid_request_error', null, kind.message)
      : ERRORS[kind],
};

export function checkParameters(body: Json, effort: unknown): void {
  for (const name of ['temperature', 'top_p', 'n', 'stop']) {
    check(!(name in body), `Unsupported parameter: '${name}' is not supported with this model.`);
  }
  check(
    body.tool_choice === undefined || body.tool_choice === 'auto' || body.tool_choice === 'none',
    "Unsupported value: 'tool_choice' cannot force a tool with this model.",
  );
  check(EFFORTS.includes(effort), `Unsupported value: '${String(effort)}' is not supported with this model.`);
  if ('prompt_cache_key' in body) stringAt(body.prompt_cache_key, 'prompt_cache_key', /^.{1,64}$/s);
}

export function readFunction(definition: unknown, path: string): string {
  check(isObject(definition), `Missing required parameter: '${path}'.`);
  const name = stringAt(definition.name, `${path}.name`, TOOL_NAME);
  const { parameters, strict } = definition;
  check(
    isObject(parameters) && parameters.type === 'object',
    `Invalid schema for function '${name}': schema must be a JSON Schema of 'type: "object"'.`,
  );
  const { properties, required, additionalProperties } = parameters;
  const optional = Object.keys(isObject(properties) ? properties : {}).filter(
    (key) => !Array.isArray(required) || !required.includes(key),
  );
  check(
    strict !== true || (additionalProperties === false && optional.length === 0),
    `Invalid schema for function '${name}': a strict schema needs 'additionalProperties': false and every property in 'required'.`,
  );
  return name;
}

/** Tracks which calls of a conversation still lack a result. */
export class CallLedger {
  readonly #seen = new Set<string>();
  readonly #open = new Map<string, string>();

  constructor(private readonly idPattern: RegExp) {}

  get unanswered(): string {
    return [...this.#open.keys()].join(', ');
  }

  open(rawId: unknown, call: unknown, path: string) {
    const id = stringAt(rawId, `${path}.id`, this.idPattern);
    check(!this.#seen.has(id), `Duplicate tool call id '${id}' in ${path}.`);
    check(isObject(call), `Missing required parameter: '${path}.function'.`);
    const name = stringAt(call.name, `${path}.name`, TOOL_NAME);
    const args = parseObject(stringAt(call.arguments, `${path}.arguments`));
    check(args, `${path}.arguments: invalid tool call arguments`);
    this.#seen.add(id);
    this.#open.set(id, name);
    return { id, name, args };
  }

  answer(
    callId: string,
    content: { text: string; images?: ScriptedImage[] },
    ifUnknown: string,
  ): ScriptedMessage {
    const output = content.text;
    const name = this.#open.get(callId);
    check(name, ifUnknown);
    this.#open.delete(callId);
    const isError = output.endsWith(ERROR_MARK);
    return {
      role: 'tool',
      callId,
      name,
      ...content,
      text: isError ? output.slice(0, -ERROR_MARK.length) : output,
      isError,
    };
  }
}
