// Written by libs/client/codegen/generate.ts. Do not edit.

export interface LimitsInput {
  /** Checkpoints in a row with nothing newly verified. */
  idleCheckpoints?: number;
  maxCases?: number;
  /** Messages sent by agents. */
  maxMessages?: number;
  maxRounds?: number;
  maxSpawns?: number;
  /** Tasks being produced or verified at one time. */
  membersAtOnce?: number;
  /** Further deliverables after a rejected one. */
  repairs?: number;
  /** Further attempts after a rejection, before the Leader must decide. */
  retries?: number;
  /** Null where there is none. Give 0 to remove it. */
  roundTimeoutSeconds?: number;
  spawnDepth?: number;
  /** For one model call, one tool call, or one check. */
  stepTimeoutSeconds?: number;
  stepsPerTurn?: number;
}

export interface MissionInput {
  allowedHosts?: string[];
  /** Approves every plan in advance, but never a risky action. */
  approvePlans?: boolean;
  budgetTokens?: number;
  budgetUsd?: number;
  /** Commands that must exit 0 on the deliverable. */
  checks?: string[];
  /** Replaces the user's criteria. */
  criteria?: string[];
  /** Such as 2027-01-31T18:00:00Z. */
  endsAt?: string;
  goal: string;
  limits?: LimitsInput;
  /** Globs of files that no submission may change. */
  protect?: string[];
  /** Preferences that agents are told, and that block nothing. */
  qualitySignals?: string[];
  renewBudgetDaily?: boolean;
  reportEverySeconds?: number;
  /** A registered repository's id or name, in place of `snapshot`. */
  repository?: string;
  /** Counted from now. */
  runSeconds?: number;
  /** A command that prepares ignored files. */
  setup?: string;
  /** From `PUT /workspaces/KEY`, with the same idempotency key. */
  snapshot?: string;
  /** A stored team's id or name; `default` if left out. */
  team?: string;
  /** A whole team, in place of `team`. */
  teamDefinition?: unknown;
  /** Runs in cycles, with a verified result in each. */
  untilStopped?: boolean;
}

export type OverrideVerdict = 'fail' | 'pass';

export interface SettingsInput {
  budgetTokens?: number;
  budgetUsd?: number;
  /** Replaces the user's criteria. */
  criteria?: string[];
  /** Such as 2027-01-31T18:00:00Z. */
  endsAt?: string;
  limits?: LimitsInput;
  /** Preferences that agents are told, and that block nothing. */
  qualitySignals?: string[];
  reportEverySeconds?: number;
  /** Counted from now. */
  runSeconds?: number;
}

/** What a schedule does while its previous mission is still open. */
export type Overlap = 'allow' | 'queue' | 'skip';

/** Give either `cron` or `everySeconds`. */
export interface TimingInput {
  /** A missed start is made up only within this long; 3600 by default. */
  catchUpSeconds?: number;
  /** Five fields, or a name such as @daily. */
  cron?: string;
  everySeconds?: number;
  /** `skip` by default. */
  overlap?: Overlap;
  /** An IANA name; UTC by default. */
  timeZone?: string;
}

export type ActorKind = 'agent' | 'engine' | 'person' | 'schedule';

export type RefusalCode =
  'budget' | 'conflict' | 'fenced' | 'forbidden' | 'invalid' | 'limit' | 'notFound' | 'unread';

export type MissionStatus =
  | 'answered'
  | 'delivered'
  | 'failed'
  | 'paused'
  | 'planning'
  | 'running'
  | 'sleeping'
  | 'stopped'
  | 'waiting';

export type WaitingFor = 'budget' | 'person' | 'provider';

export type Role = 'consultant' | 'helper' | 'leader' | 'verifier' | 'worker';

export type TaskState = 'blocked' | 'cancelled' | 'done' | 'failed' | 'pending' | 'producing' | 'verifying';

/** `overridden`: a person passed the deliverable or one of its tasks. `unverified`: a direct answer. */
export type Verification = 'overridden' | 'unverified' | 'verified';

/** A `plan` or an `action` is approved or rejected. A `question` or an `escalation` is answered. */
export type RequestKind = 'action' | 'escalation' | 'plan' | 'question';

export type Risk = 'critical' | 'high' | 'low' | 'medium';

export type ReviewOutcome = 'inconclusive' | 'passed' | 'rejected' | 'void';

export type VerdictKind = 'fail' | 'inconclusive' | 'pass';

/** `message`: to an agent. `answer`: a person's words on a request. `reply`: the Leader to the user. `report`: from the engine. */
export type MessageKind = 'answer' | 'message' | 'reply' | 'report';

export type ReportKind = 'blocked' | 'completed' | 'decision' | 'progress' | 'started';

/** `lost`: its runner does not answer, and another will take over. */
export type Activity = 'idle' | 'lost' | 'queued' | 'thinking' | 'tool' | 'waiting';

export type DeltaKind = 'text' | 'thinking';

export type CostDimension = 'agent' | 'model' | 'purpose' | 'task';
