import type { Amount } from '../budget/amount.js';
import type { Recollection } from '../lessons/recall.js';
import type { Actor } from '../log/commit.js';
import type { Evidence } from '../mission/review.js';
import type { OutsideTool } from '../team/outside-tool.js';
import type { Rule, Safety } from '../team/permissions.js';
import type { Environment, SnapshotId } from '../workspace/snapshot.js';
import type { ReasoningLevel, ToolCall, ToolResult, ToolSpec, TranscriptEntry } from './transcript.js';
import type { Purpose, Role, TurnReport } from './turn.js';

/** Fixed when the thread opens. Providers bind reasoning to the prompt and the tools, so they never change. */
export interface ThreadProfile {
  role: Role;
  agent: string;
  task?: string;
  model: string;
  reasoning: ReasoningLevel;
  pool: string;
  system: string;
  tools: ToolSpec[];
  /** The agent's own rules, then those of each agent above it. */
  rules: Rule[][];
  safety: Safety;
  environment: Environment;
  contextTokens: number;
  /** It plays a member of the simulated population. */
  simulated?: true;
  /** Those of `tools` that MCP servers provide. */
  outsideTools?: Omit<OutsideTool, 'description' | 'parameters'>[];
}

export interface TurnLimits {
  stepsPerTurn: number;
  stepTimeoutSeconds: number;
  commandTimeoutSeconds?: number;
}

/** Text on its way into the transcript. */
export interface Mail {
  from: Actor;
  text: string;
  /** How many of its tokens, roughly, are one agent's results passed to another. */
  handOffTokens?: number;
}

export interface Call {
  /** A `summary` call compacts the conversation. */
  kind: 'step' | 'summary';
  purpose: Purpose;
  reserved: Amount;
  maxOutputTokens: number;
}

/** A tool call of the last reply. `key` is ours, and unique in the thread. */
export interface PendingCall {
  key: string;
  call: ToolCall;
  /** Its start was committed, so it may have had its effect. */
  started: boolean;
  ruling?: { approved: boolean; comment?: string };
  result?: ToolResult;
}

export interface Turn {
  /** Absent until the turn is claimed, and after it is released. */
  runner?: string;
  /** Runners lost since the last reply. */
  takeovers: number;
  steps: number;
  mistakes: number;
  /** Failed model calls since the last reply. */
  failures: number;
  answered: boolean;
  spent: Amount;
  /** What the last few replies asked for, to catch a loop. */
  recent: string[];
}

export interface Thread {
  id: string;
  profile: ThreadProfile;
  limits: TurnLimits;
  purpose: Purpose;
  /** The mission's version up to which it has been given its notices, and has read them. */
  syncedThrough: number;
  readThrough: number;
  inbox: Mail[];
  /** It should get a turn as soon as it is free to have one. */
  due: boolean;
  paused: boolean;
  awaitingRuling: boolean;
  closed: boolean;

  turnNumber: number;
  /** Rises with every claim. A command that carries an older one is refused. */
  epoch: number;
  /** Present from its request to its end. */
  turn?: Turn;
  call?: Call;
  batch?: PendingCall[];
  reports: TurnReport[];

  transcript: TranscriptEntry[];
  replies: number;
  /** What the provider counted for the first `entries` of the transcript, with the prompt and the tools. */
  measured?: { tokens: number; entries: number };
  /** Absent until the first step of a conversation that is told anything from memory. */
  recollection?: Recollection;
  /** The provider refused the conversation as too long. */
  overflowed: boolean;

  snapshot: SnapshotId;
  /** Helpers' work, to be merged in before the next call. */
  toMerge: SnapshotId[];
  evidence: Evidence[];
  /** Submitted files that this Verifier has changed. */
  tampered: string[];
}
