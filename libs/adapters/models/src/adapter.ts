import type { ModelDelta, ModelRequest } from '#core';
import type { ReplyEnd, TokenUsage, ToolCall } from '#domain';
import type { Endpoint } from './providers.js';

export interface Exchange {
  request: ModelRequest;
  /** The model's id at its provider. */
  modelId: string;
  signal: AbortSignal;
  onDelta: (delta: ModelDelta) => void;
}

/** A finished reply. Its calls' ids are the provider's, so they may be empty or repeated. */
export interface Received {
  text: string;
  thinking: string;
  toolCalls: ToolCall[];
  end: ReplyEnd;
  /** What this adapter needs to replay the turn. It is stored in the log, so its shape can only grow. */
  native: unknown;
  usage: TokenUsage | undefined;
}

export interface Adapter {
  /** Makes one request. Throws on any failure, and gives nothing if the stream lacks its final event. */
  exchange(exchange: Exchange): Promise<Received | undefined>;
}

export type AdapterFactory = (endpoint: Endpoint) => Adapter;
