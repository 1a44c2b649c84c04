export type WireFormat = 'anthropic' | 'responses' | 'chat';

export interface ScriptedImage {
  width: number;
  height: number;
}

/** Chat Completions has a tool's images in the next user message. */
export type ScriptedMessage =
  | { role: 'user'; text: string; images?: ScriptedImage[] }
  | { role: 'assistant'; text: string; calls: { id: string; name: string; args: Record<string, unknown> }[] }
  /** `name` is the tool that was called. */
  | { role: 'tool'; callId: string; name: string; text: string; isError: boolean; images?: ScriptedImage[] };

/** A request that passed the API's rules, the same in every format. */
export interface ScriptedRequest {
  format: WireFormat;
  model: string;
  system: string;
  tools: string[];
  /** Told by the tool that ends the role's turn. */
  role: 'leader' | 'worker' | 'verifier' | undefined;
  messages: ScriptedMessage[];
  /** All user text before the first assistant turn. */
  firstMessage: string;
  /** The number of assistant turns so far. */
  step: number;
  /** All text, from users and tools, since the last assistant turn. */
  latest: string;
  /** All that the request holds, oldest first. */
  images: ScriptedImage[];
  maxOutputTokens: number;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
}

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so it can be malformed JSON. */
  args: Record<string, unknown> | string;
  /** Replaces the generated id, to imitate servers whose ids are empty or repeated. */
  id?: string;
}

export interface ScriptedUsage {
  /** All input, cached or not. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export interface ScriptedReply {
  text?: string;
  thinking?: string;
  calls?: ScriptedCall[];
  /** The wait before the first byte. */
  delayMs?: number;
  /** Replaces the counted figures. With null, the reply is billed but reports no usage. */
  usage?: Partial<ScriptedUsage> | null;
  /** Only the Anthropic format has `paused` and `invalid`; the others send those as complete. */
  end?: 'complete' | 'truncated' | 'refused' | 'paused' | 'invalid';
}

export type ErrorFault = 'rateLimit' | 'overloaded' | 'serverError' | 'quota' | 'overflow';

/** `usage` replaces the counted figures of a reply that was begun. */
export type ScriptedFault =
  | {
      fault: ErrorFault;
      retryAfterSeconds?: number;
      /** Sends the error as an event, after HTTP 200 and the start of a reply. */
      midStream?: boolean;
      delayMs?: number;
      usage?: Partial<ScriptedUsage>;
    }
  /**
   * Starts a reply, then drops the connection (`cutStream`), ends the response without its final event
   * (`endEarly`), or sends nothing more (`stall`).
   */
  | { fault: 'cutStream' | 'endEarly' | 'stall'; delayMs?: number; usage?: Partial<ScriptedUsage> };

export type Script = (
  request: ScriptedRequest,
) => ScriptedReply | ScriptedFault | Promise<ScriptedReply | ScriptedFault>;

export function call(name: string, args: ScriptedCall['args'] = {}): ScriptedCall {
  return { name, args };
}

/** The ids of the tool results whose first line is `evidence: ID`, oldest first. */
export function evidenceIds({ messages }: Pick<ScriptedRequest, 'messages'>): string[] {
  return messages.flatMap((message) =>
    message.role === 'tool' ? (/^evidence: (\S+)/.exec(message.text)?.[1] ?? []) : [],
  );
}
