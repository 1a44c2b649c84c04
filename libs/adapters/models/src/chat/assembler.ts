import type { ReplyEnd, TokenUsage, ToolCall } from '#domain';
import type { Exchange, Received } from '../adapter.js';
import { holdsError, ProviderError } from '../failures.js';
import { isObject } from '../json.js';
import type { JsonObject } from '../json.js';
import type { NativeTurn } from './request.js';
import { splitThinking, ThinkTagFilter } from './think-tags.js';

type Loose<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

type CallDelta = Loose<{
  index: number;
  id: string;
  type: string;
  function: Loose<{ name: string; arguments: string | JsonObject }>;
}>;

type Delta = Loose<{
  role: string;
  content: string | { type: string; text?: string }[];
  refusal: string;
  tool_calls: CallDelta[];
  reasoning_details: JsonObject[];
}>;

type Usage = Loose<{
  prompt_tokens: number;
  completion_tokens: number;
  total_tokens: number;
  prompt_cache_hit_tokens: number;
  prompt_tokens_details: Loose<{ cached_tokens: number; cache_write_tokens: number }>;
}>;

/** A chunk as servers really send it: any field may be missing or null. */
export type Chunk = Loose<{ usage: Usage; choices: Loose<{ delta: Delta; finish_reason: string }>[] }>;

const REASONING_FIELDS = ['reasoning_content', 'reasoning'];
const DETAIL_TEXTS = ['text', 'summary'];

function endOf(finishReason: string): ReplyEnd {
  if (/length|max_tokens/i.test(finishReason)) return 'truncated';
  if (/malformed/i.test(finishReason)) return 'invalid';
  return /content_filter|safety|sensitive/i.test(finishReason) ? 'refused' : 'complete';
}

function usageOf(usage: Usage): TokenUsage {
  const inputTokens = usage.prompt_tokens ?? 0;
  return {
    inputTokens,
    // Gemini counts its thinking, which it bills as output, in the total only.
    outputTokens: Math.max(usage.completion_tokens ?? NaN, (usage.total_tokens ?? 0) - inputTokens),
    cacheReadTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
    cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
  };
}

/** Adds a delta's fields. Those named in `streamed` come in fragments; for the others the last value holds. */
function merge(target: JsonObject, delta: JsonObject, streamed: string[] = []): void {
  for (const [name, value] of Object.entries(delta)) {
    const known = target[name];
    if (value === null || (value === '' && known !== undefined)) continue;
    const joins = streamed.includes(name) && typeof known === 'string' && typeof value === 'string';
    target[name] = joins ? known + value : value;
  }
}

/** Assembles one reply from its chunks. */
export class ChunkAssembler {
  readonly #calls: (ToolCall & { index: CallDelta['index']; fields: JsonObject })[] = [];
  readonly #fields: JsonObject = {};
  readonly #details: JsonObject[] = [];
  readonly #tags: ThinkTagFilter;
  #content = '';
  #thinking = '';
  #refused = false;
  #end: ReplyEnd | undefined;
  #usage: TokenUsage | undefined;

  constructor(private readonly onDelta: Exchange['onDelta']) {
    this.#tags = new ThinkTagFilter(onDelta);
  }

  add(chunk: Chunk): void {
    const choice = chunk.choices?.[0];
    for (const part of [chunk, choice]) if (holdsError(part)) throw new ProviderError(part);
    if (chunk.usage) this.#usage = usageOf(chunk.usage);
    if (choice?.delta) this.#addDelta(choice.delta);
    const reason = choice?.finish_reason;
    if (!reason) return;
    if (/error|insufficient_system_resource|abort/.test(reason))
      throw new ProviderError(`finish_reason: ${reason}`);
    // A later `stop` must not make a truncated call look whole.
    if (!this.#end || this.#end === 'complete') this.#end = endOf(reason);
  }

  #addDelta({ role, content, refusal, tool_calls: calls, reasoning_details: details, ...rest }: Delta): void {
    const fields: JsonObject = rest;
    merge(this.#fields, fields, REASONING_FIELDS);
    for (const detail of details ?? []) this.#addDetail(detail);
    // Some servers send the same reasoning in several fields.
    const thought = [...REASONING_FIELDS.map((name) => fields[name]), details?.[0]?.text].find(Boolean);
    if (typeof thought === 'string') {
      this.#thinking += thought;
      this.onDelta({ kind: 'thinking', text: thought });
    }
    const written = Array.isArray(content)
      ? content.map((part) => part.text ?? '').join('')
      : (content ?? '');
    const text = written + (refusal ?? '');
    this.#refused ||= Boolean(refusal);
    this.#content += text;
    this.#tags.write(text);
    for (const call of calls ?? []) this.#addCall(call);
  }

  #addDetail(detail: JsonObject): void {
    const last = this.#details.at(-1);
    const continues =
      last &&
      last.type === detail.type &&
      last.index === detail.index &&
      !last.signature &&
      !('data' in last);
    if (continues) merge(last, detail, DETAIL_TEXTS);
    else this.#details.push({ ...detail });
  }

  #addCall({ index, id, type, function: called, ...fields }: CallDelta): void {
    const name = called?.name;
    const given = called?.arguments;
    const json = isObject(given) ? JSON.stringify(given) : (given ?? '');
    const indexed = typeof index === 'number';
    let call = indexed ? this.#calls.findLast((known) => known.index === index) : this.#calls.at(-1);
    // Some servers give every call the same index, or none. There, a name starts a new call.
    const startsAnother = name && call?.name && (id ? id !== call.id : !indexed);
    if (!call || startsAnother) {
      call = { index, id: '', name: '', arguments: '', fields: {} };
      this.#calls.push(call);
    }
    call.id ||= id ?? '';
    call.name ||= name ?? '';
    call.arguments += json;
    merge(call.fields, fields);
  }

  /** Gives nothing unless the server said why the reply ended. */
  finish(): Received | undefined {
    if (!this.#end) return undefined;
    this.#tags.flush();
    const { text, thinking } = splitThinking(this.#content);
    const native: NativeTurn = {
      content: this.#content,
      fields: { ...this.#fields, ...(this.#details.length > 0 && { reasoning_details: this.#details }) },
      callFields: this.#calls.map(({ fields }) => fields),
      promptTokens: this.#usage?.inputTokens,
    };
    return {
      text,
      thinking: this.#thinking || thinking,
      toolCalls: this.#calls.map(({ index, fields, ...call }) => call),
      end: this.#refused ? 'refused' : this.#end,
      native,
      usage: this.#usage,
    };
  }
}
