import type { Amount } from '../budget/amount.js';
import type { SnapshotId } from '../workspace/snapshot.js';
import type { Recall, Settlement, ToolOutcome } from './events.js';
import type { ModelTerms } from './quote.js';
import type { Mail, ThreadProfile, TurnLimits } from './state.js';
import type { ModelFailure, Reply } from './transcript.js';
import type { Purpose, TurnOutcome } from './turn.js';

/** One of the mission's notices, in the form that a thread can store. */
export interface Delivery {
  version: number;
  wakes: boolean;
  mail?: Mail;
  control?: 'pause' | 'resume' | 'abort' | 'close';
  ruling?: { key: string; approved: boolean; comment?: string };
  /** Becomes the workspace. */
  snapshot?: SnapshotId;
  /** Is merged into the workspace. */
  merge?: SnapshotId;
}

/** What follows a batch of results in the same commit. */
export type NextMove =
  /** Starts a model call if the loan covers it. With `lower`, the output limit may shrink to fit. */
  | { kind: 'call'; terms: ModelTerms; loan: Amount; lower: boolean }
  | { kind: 'tool'; key: string }
  | { kind: 'end'; outcome: TurnOutcome };

export type RunnerCommand = { epoch: number } & (
  | { type: 'proceed'; outcomes: ToolOutcome[]; recall?: Recall; next?: NextMove }
  | { type: 'recordReply'; reply: Reply; settlement: Settlement }
  | {
      type: 'recordFailure';
      failure: ModelFailure | { kind: 'timeout'; message: string };
      mayBeBilled: boolean;
    }
  /** `settlement` is absent where no summary could be had. */
  | { type: 'compact'; text: string; settlement?: Settlement }
  | { type: 'recordMerge'; snapshot: SnapshotId; merged: number; conflicts: string[] }
  | { type: 'release' }
);

export type TurnCommand =
  /** Only a redelivered order may take the turn from another runner. */
  { type: 'claim'; turn: number; runner: string; takeOver: boolean } | RunnerCommand;

export type ThreadCommand =
  /** Deliveries that the thread already has are ignored, so anyone may send this, any number of times. */
  | {
      type: 'sync';
      open?: { profile: ThreadProfile; snapshot: SnapshotId };
      purpose: Purpose;
      limits: TurnLimits;
      deliveries: Delivery[];
    }
  | TurnCommand
  /** One after another, in one commit. If any is refused, all are. */
  | { type: 'together'; commands: TurnCommand[] };
