import type { MusterlogError } from './errors.js';

export interface ClientOptions {
  /** The gateway's address, with or without `/graphql`. */
  url: string;
  token: string;
  /** Recorded with the actor of each command. `api` by default. */
  channel?: string;
  /** How long to keep trying while the gateway is away. 60 by default; `Infinity` never gives up. */
  retrySeconds?: number;
  /** Hears of each failure that will be tried again. */
  onRetry?: (error: MusterlogError) => void;
}

export interface CallOptions {
  /** Ends the call or the iteration, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface CommandOptions extends CallOptions {
  /** Give your own to make the command safe to repeat across runs of your program. A UUID by default. */
  idempotencyKey?: string;
}

/** A command that was accepted, and is durable. */
export interface Receipt {
  /** What the command made or changed. */
  id: string;
  /** The command's place in the log. */
  cursor: string;
  /** The answer to a prompt of `/status`. */
  reply?: string;
  /** What an import renamed or reused. */
  notes?: string[];
}
