import type { ModelFailure, ReasoningLevel, Reply, TokenUsage, ToolSpec, TranscriptEntry } from '#domain';

export interface ModelRequest {
  /** `provider/ID`. */
  model: string;
  reasoning: ReasoningLevel;
  system: string;
  tools: readonly ToolSpec[];
  transcript: readonly TranscriptEntry[];
  /** The PNGs that the transcript's tool results name, in base64, by hash. Give all of them, every time. */
  images?: ReadonlyMap<string, string>;
  maxOutputTokens: number;
  /** The same for every request of one conversation, so that the provider can route it to its cache. */
  cacheKey: string;
}

export interface ModelDelta {
  kind: 'text' | 'thinking';
  text: string;
}

export type ModelResult =
  | {
      ok: true;
      reply: Reply;
      usage: TokenUsage;
      /** The provider reported no usage, so `usage` is our estimate. */
      estimated: boolean;
      /** Millionths of a dollar, rounded up. Null where the model has no known price. */
      microUsd: number | null;
    }
  | {
      ok: false;
      failure: ModelFailure;
      /** False only when the provider certainly generated nothing, so that the call cost nothing. */
      mayBeBilled: boolean;
    };

export interface ModelProfile {
  contextWindow: number;
  maxOutputTokens: number;
  /**
   * The most that one token can cost, in millionths of a dollar, in any tier and with a cache write.
   * Null where the model has no known price.
   */
  worstRates: { input: number; output: number } | null;
  /** Where false, a line of text stands in for each image. */
  acceptsImages: boolean;
  /** It bills an image as many times the tokens that it uses, as GPT-4o mini does. */
  inflatesImageTokens: boolean;
}

export interface Models {
  /** For members that name none. */
  defaultModel(): string | undefined;
  /** Why this model cannot be called with today's settings, naming the setting. No request is made. */
  problemWith(model: string): string | undefined;
  /** Answers for any name, with cautious figures for a model that it does not know. */
  profile(model: string): ModelProfile;
  /** Makes exactly one streamed request. Failures are values: it neither throws nor retries. */
  call(
    request: ModelRequest,
    options: { signal: AbortSignal; onDelta?: (delta: ModelDelta) => void },
  ): Promise<ModelResult>;
}

export interface Embedder {
  /** Vectors can be compared only with others from the same model. */
  readonly model: string;
  /** One vector of unit length for each text, in order. It does not retry, and throws a message for a person. */
  embed(texts: string[], signal: AbortSignal): Promise<Float32Array[]>;
}
