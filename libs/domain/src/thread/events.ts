import type { Amount } from '../budget/amount.js';
import type { Recalled } from '../lessons/recall.js';
import type { Evidence } from '../mission/review.js';
import type { SnapshotId } from '../workspace/snapshot.js';
import type { Call, Mail, ThreadProfile, TurnLimits } from './state.js';
import type { ModelFailure, Reply, TokenUsage, ToolResult } from './transcript.js';
import type { Purpose, TurnOutcome } from './turn.js';
import type { ThreadCopied } from '../copy/origin.js';

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.

export interface Settlement {
  usage: TokenUsage;
  /** The provider reported no usage. */
  estimated: boolean;
  /** Null where the model has no known price. */
  microUsd: number | null;
}

export interface ToolOutcome extends ToolResult {
  key: string;
  /** The workspace after the tool, where it changed. */
  snapshot?: SnapshotId;
  evidence?: Pick<Evidence, 'id' | 'kind' | 'flaw'>;
  tampered?: string[];
  /** A refused hand-in, which counts toward the turn's bound on mistakes. */
  mistake?: boolean;
}

export interface Recall {
  text: string;
  since: number;
  lessons: Recalled[];
  retracted: string[];
}

/** `overrun`: the provider reported more than was reserved. */
type Settled = Settlement & { overrun?: boolean };

export type ThreadEvent =
  | { type: 'threadOpened'; profile: ThreadProfile; snapshot: SnapshotId }
  | { type: 'synced'; through: number; purpose: Purpose; limits: TurnLimits }
  | { type: 'mailReceived'; mail: Mail; wakes: boolean }
  /** `text`, which may be empty, joins the inbox. `since` is the version of the lessons that was looked at first. */
  | ({ type: 'memoryRecalled' } & Recall)
  | { type: 'threadWoken' }
  | { type: 'pauseChanged'; paused: boolean }
  | { type: 'rulingReceived'; key: string; approved: boolean; comment?: string }
  | { type: 'mergeQueued'; snapshot: SnapshotId }
  /** `merged`: how many queued snapshots it takes in. */
  | { type: 'workspaceMoved'; snapshot: SnapshotId; merged?: number }
  | { type: 'turnRequested'; turn: number }
  | { type: 'turnClaimed'; epoch: number; runner: string; takeover: boolean }
  | { type: 'turnReleased' }
  /** A step's start also moves the inbox into the transcript. */
  | { type: 'callStarted'; call: Call }
  | ({ type: 'callAnswered'; reply: Reply } & Settled)
  /** `lost`: its runner died. `charged` is the reservation, unless nothing can have been generated. */
  | {
      type: 'callFailed';
      failure: ModelFailure | { kind: 'lost' | 'timeout'; message: string };
      charged: Amount;
    }
  | ({ type: 'summaryAnswered' } & Settled)
  /** The transcript starts again from `text`, followed by any mail that no reply has seen. */
  | { type: 'compacted'; text: string }
  | { type: 'toolStarted'; key: string }
  | { type: 'toolFinished'; outcome: ToolOutcome }
  | { type: 'turnEnded'; outcome: TurnOutcome }
  | { type: 'threadClosed' }
  | ThreadCopied;
