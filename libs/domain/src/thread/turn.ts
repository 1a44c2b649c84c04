import type { Amount, Quote } from '../budget/amount.js';

/** A helper is spawned for a piece of work. A consultant only reads, and gives one answer. */
export type Role = 'leader' | 'worker' | 'verifier' | 'helper' | 'consultant';

/** What a model call's cost is booked to. */
export type Purpose = 'planning' | 'producing' | 'verifying' | 'retrying' | 'merging';

export type TurnOutcome =
  /** A tool that ends the turn was accepted. */
  | { kind: 'handedIn' }
  /** The model replied in plain text. */
  | { kind: 'yielded'; text: string }
  | { kind: 'short'; quote: Quote }
  | { kind: 'provider'; cause: 'configuration' | 'quota' | 'outage'; reason: string; retryAfterMs?: number }
  | { kind: 'approval' }
  | { kind: 'paused' }
  | { kind: 'aborted' }
  /** The agent's own failure. */
  | { kind: 'fault'; cause: 'mistakes' | 'steps' | 'loop' | 'timeout' | 'crashes' | 'model'; reason: string };

/** What a mission learns of a turn that has ended. */
export interface TurnReport {
  turn: number;
  outcome: TurnOutcome;
  spent: Amount;
  /** The model replied at least once. */
  answered: boolean;
  /** The thread still has work: mail came in meanwhile, or a pause cut the turn short. */
  due: boolean;
  /** The mission's version up to which the thread had been given its notices, and had read them. */
  syncedThrough: number;
  readThrough: number;
}
