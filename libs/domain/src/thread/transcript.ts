/** A tool as a model sees it. `parameters` is a JSON Schema with an object root. */
export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  /** The id on the wire, unique within the conversation. Never an idempotency key. */
  id: string;
  name: string;
  /** As the model wrote them, so possibly not JSON. */
  arguments: string;
}

/**
 * Why a reply ended. Tool calls run only after `complete`.
 * - `truncated`: cut at the output limit.
 * - `refused`: by the model or a content filter.
 * - `paused`: the provider wants the conversation sent back as it is.
 * - `invalid`: the provider disowns the reply, as when its schema enforcement failed.
 */
export type ReplyEnd = 'complete' | 'truncated' | 'refused' | 'paused' | 'invalid';

export interface Reply {
  /** What a person may read, with no reasoning in it. */
  text: string;
  /** Readable reasoning, where the provider gives any. For display only. */
  thinking: string;
  toolCalls: ToolCall[];
  end: ReplyEnd;
  /** The turn as the provider sent it, to be replayed unchanged to the model that wrote it. */
  native?: { model: string; json: string };
}

/** A PNG among the mission's blobs. */
export interface ToolImage {
  hash: string;
  width: number;
  height: number;
}

export interface ToolResult {
  output: string;
  isError: boolean;
  images?: ToolImage[];
}

/**
 * A reply with tool calls is always followed by one `results` entry, which answers every call, in the
 * calls' order. Several `user` entries may follow one another.
 */
export type TranscriptEntry =
  | { kind: 'user'; text: string }
  | { kind: 'reply'; reply: Reply }
  | { kind: 'results'; results: ToolResult[] };

export interface TokenUsage {
  /** All input, cached or not. */
  inputTokens: number;
  /** All output, reasoning included. */
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export const REASONING_LEVELS = ['default', 'low', 'medium', 'high', 'max', 'ultra'] as const;
export type ReasoningLevel = (typeof REASONING_LEVELS)[number];

export type ModelFailureKind =
  /** A missing or bad key, an unknown provider or model, a model without tools. Only a person can cure it. */
  | 'configuration'
  /** Out of credit, or past a spend limit. */
  | 'quota'
  | 'rateLimit'
  /** Overload, a 5xx, a network fault, a cut or silent stream. */
  | 'unavailable'
  /** The conversation does not fit the model's window. */
  | 'overflow'
  /** Any other refusal of the request. Sending it again cannot help. */
  | 'rejected'
  /** We cancelled it. */
  | 'aborted';

export interface ModelFailure {
  kind: ModelFailureKind;
  /** For a person. Names the setting at fault, and never holds a key. */
  message: string;
  retryAfterMs?: number;
}

/** All that tools have shown the model in this conversation. */
export function toolOutputsIn(transcript: readonly TranscriptEntry[]): string[] {
  return transcript.flatMap((entry) =>
    entry.kind === 'results' ? entry.results.map(({ output }) => output) : [],
  );
}
