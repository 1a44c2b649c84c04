// The rules of replay that hold in every format. A turn's form depends only on it and the turns before it,
// so a longer transcript never changes the start of a request.
import { hash } from 'node:crypto';
import type { ModelRequest } from '#core';
import type { ToolCall, ToolResult, TranscriptEntry } from '#domain';
import { ImageAllowance } from './images.js';
import { isObject, parseJson } from './json.js';
import type { Provider } from './providers.js';

/** Stands in for a turn with no text and no calls, which the APIs refuse to take back. */
export const EMPTY_REPLY = '(no reply)';

const VALID_ID: Record<Provider['format'], RegExp> = {
  anthropic: /^[\w-]+$/,
  responses: /^[!-~]{1,64}$/,
  chat: /^[!-~]{1,40}$/,
};

export interface AssistantTurn<Native> {
  role: 'assistant';
  /** Never blank unless there are calls. */
  text: string;
  /** With valid names and unique ids, and arguments that are a JSON object. */
  calls: ToolCall[];
  /** Present where the turn is to be replayed as it was received. Its calls match `calls` by order. */
  native: Native | undefined;
}

export interface SentResult {
  callId: string;
  output: string;
  isError: boolean;
  /** In base64. */
  pngs: string[];
}

export type Turn<Native> =
  { role: 'user'; text: string } | AssistantTurn<Native> | { role: 'results'; results: SentResult[] };

/** Nine letters and digits, the one form that every server takes. */
function mintId(position: number, index: number): string {
  return hash('sha256', `${position}.${index}`).slice(0, 9);
}

function printable(text: string, ifBlank: string): string {
  return text.trim() ? text.toWellFormed() : ifBlank;
}

/** Gives the calls of the next reply ids that are valid and new to the conversation. */
export function withUniqueIds(
  calls: ToolCall[],
  transcript: readonly TranscriptEntry[],
  format: Provider['format'],
): ToolCall[] {
  const earlier = transcript.flatMap((entry) => (entry.kind === 'reply' ? entry.reply.toolCalls : []));
  const taken = new Set(earlier.map(({ id }) => id));
  return calls.map((call, index) => {
    const id =
      VALID_ID[format].test(call.id) && !taken.has(call.id) ? call.id : mintId(transcript.length, index);
    taken.add(id);
    return { ...call, id };
  });
}

/** `usable` may turn down a native turn, which is then rebuilt from its text and calls like a foreign one. */
export function turnsOf<Native>(
  { model, transcript, images }: ModelRequest,
  usable: (native: Native, position: number) => boolean = () => true,
): Turn<Native>[] {
  const allowance = new ImageAllowance(images);
  let calls: ToolCall[] = [];
  return transcript.map((entry, position) => {
    if (entry.kind === 'user') return { role: 'user', text: printable(entry.text, '(empty message)') };
    if (entry.kind === 'results') {
      const results = calls.map(({ id }, index) => {
        const result = entry.results[index] ?? { output: '', isError: true };
        const { output, pngs } = allowance.take(result);
        return { callId: id, output: printable(output, '(no output)'), isError: result.isError, pngs };
      });
      return { role: 'results', results };
    }
    const { reply } = entry;
    const stored = reply.native?.model === model ? (parseJson(reply.native.json) as Native) : undefined;
    const native = stored && usable(stored, position) ? stored : undefined;
    calls = reply.toolCalls.map((call, index) => ({
      id: native ? call.id : mintId(position, index),
      name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
      arguments: isObject(parseJson(call.arguments)) ? call.arguments.toWellFormed() : '{}',
    }));
    return {
      role: 'assistant',
      text: printable(reply.text, calls.length > 0 ? '' : EMPTY_REPLY),
      calls,
      native,
    };
  });
}

/** For formats with no error flag. The mark goes last, because a result's first line may be its evidence id. */
export function markedOutput({ output, isError }: ToolResult): string {
  return isError ? `${output}\n[tool error]` : output;
}
