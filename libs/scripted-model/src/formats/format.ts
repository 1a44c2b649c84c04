import type { ErrorFault, ScriptedMessage, ScriptedReply, ScriptedUsage, WireFormat } from '../script.js';

export type Json = Record<string, unknown>;

export interface Conversation {
  system: string;
  tools: string[];
  messages: ScriptedMessage[];
  maxOutputTokens: number;
  /** Whether the request may use the prompt cache. */
  cached: boolean;
  /** What the reply's reasoning is bound to. */
  binding: string;
}

/** A reply as it goes out, already cut to the output limit. */
export interface Turn {
  text: string;
  thinking: string;
  calls: { id: string | undefined; name: string; arguments: string }[];
  end: NonNullable<ScriptedReply['end']>;
  usage: ScriptedUsage | undefined;
}

export interface ErrorResponse {
  status: number;
  body: Json;
}

export interface Format {
  name: WireFormat;
  /** Where the key may be sent. */
  keyHeaders: ('authorization' | 'x-api-key')[];
  /** Throws a `Rejection` for anything that the real API refuses. */
  read(body: Json): Conversation;
  error(kind: ErrorFault | 'badKey' | Rejection): ErrorResponse;
  errorEvent(error: ErrorResponse): string;
  /** The reply as server-sent events. */
  stream(turn: Turn, conversation: Conversation, body: Json): string[];
  /** The reply as one document. A format without this only streams. */
  whole?(turn: Turn, body: Json): Json;
}

export class Rejection extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function check(condition: unknown, message: string, status?: number): asserts condition {
  if (!condition) throw new Rejection(message, status);
}

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectsAt(value: unknown, path: string): Json[] {
  check(Array.isArray(value) && value.every(isObject), `${path}: Input should be a valid list of objects`);
  return value;
}

export function stringAt(value: unknown, path: string, pattern?: RegExp): string {
  check(typeof value === 'string', `${path}: Input should be a valid string`);
  check(value.isWellFormed(), `${path}: The request body is not valid JSON: unpaired surrogate in string`);
  if (pattern) check(pattern.test(value), `${path}: String should match pattern '${pattern.source}'`);
  return value;
}

/** Content is a string or a list of text parts. */
export function textAt(value: unknown, path: string): string {
  if (!Array.isArray(value)) return stringAt(value, path);
  return objectsAt(value, path)
    .map((part, index) => stringAt(part.text ?? part.refusal, `${path}.${index}.text`))
    .join('\n\n');
}

export function limitAt(value: unknown, path: string, least: number): number {
  check(value !== undefined, `${path}: Field required`);
  check(
    typeof value === 'number' && Number.isInteger(value) && value >= least,
    `${path}: Input should be an integer greater than or equal to ${least}`,
  );
  return value;
}

export function parseObject(json: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function event(data: Json & { type: string }): string {
  return `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** Cuts text into at most three deltas, so that clients must join them while a reply stays cheap. */
export function fragments(text: string): string[] {
  const characters = Array.from(text);
  const size = Math.ceil(characters.length / 3);
  return [0, 1, 2].map((part) => characters.slice(part * size, (part + 1) * size).join('')).filter(Boolean);
}
