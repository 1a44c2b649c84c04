// Written by libs/client/codegen/generate.ts. Do not edit.

export interface LimitsInput {
  /** For one command or check. Null for the usual times. */
  commandTimeoutSeconds?: number;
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
  /** A simulated environment, in the same way. */
  environment?: unknown;
  goal: string;
  limits?: LimitsInput;
  /** A simulated population: an object, or YAML or JSON text that holds one. */
  population?: unknown;
  /** Globs of files that no submission may change. */
  protect?: string[];
  /** The protocol that the Leader must follow. It chooses one if left out. */
  protocol?: string;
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

export type Role = 'consultant' | 'helper' | 'leader' | 'verifier' | 'worker';

/** `said` is a person's, `reply` is the lead's, and the rest are the engine's. */
export type ConversationEntryKind =
  'decision' | 'notice' | 'progress' | 'reply' | 'result' | 'said' | 'started' | 'stuck';

export type ActorKind = 'agent' | 'engine' | 'person' | 'schedule';

/** `start` and `wake` come in, at `POST /webhooks/ID`. `report` goes out. */
export type WebhookKind = 'report' | 'start' | 'wake';

export type WebhookReport = 'decision' | 'result' | 'started' | 'stuck';

export type RefusalCode =
  'budget' | 'conflict' | 'fenced' | 'forbidden' | 'invalid' | 'limit' | 'notFound' | 'unread';

export interface AttachmentInput {
  /** From `PUT /conversations/ID/files?name=NAME`. */
  blob: string;
  name: string;
}

export interface WebhookInput {
  /** `start` only. */
  approvePlans?: boolean;
  /** `start` only. */
  budgetTokens?: number;
  /** `start` only. */
  budgetUsd?: number;
  /** `start`: the body is added to it as untrusted material. With none, the body gives a `goal`. */
  goal?: string;
  kind: WebhookKind;
  /** `wake` only. */
  mission?: string;
  /** For `wake`, also the name of the event that the mission is told of. */
  name: string;
  /** `report` only; all by default. */
  reports?: WebhookReport[];
  /** `start`: whose mission it is. `report`: only the missions of this team. */
  team?: string;
  /** `report` only. */
  url?: string;
}

export type Toolkit = 'documents' | 'repository' | 'search' | 'sources';

/** What an import does where a different agent or team has the same id or name. `keepBoth` numbers the newcomer. */
export type OnClash = 'keepBoth' | 'refuse' | 'replace';

export interface ModesInput {
  deep?: boolean;
  rag?: boolean;
  work?: boolean;
}

export type RuleEffect = 'allow' | 'ask' | 'deny';

export interface PermissionRuleInput {
  effect: RuleEffect;
  /** Matched against the call's command or path. */
  pattern?: string;
  /** A tool's name, or `edit` for all that change files. `*` stands for any text. */
  tool: string;
}

export type Reasoning = 'default' | 'high' | 'low' | 'max' | 'medium' | 'ultra';

/** What is left out stays as it is. Null puts a field back to its default. */
export interface AgentChanges {
  accent?: string;
  /** The engine's own checks, for each of its tasks. */
  checks?: string[];
  face?: string;
  /** The same, for a deliverable that it had a hand in. */
  finalChecks?: string[];
  instructions?: string;
  /** By their names in the stack's settings. */
  mcpServers?: string[];
  model?: string;
  modes?: ModesInput;
  name?: string;
  /** Replaces the list. */
  permissions?: PermissionRuleInput[];
  pool?: string;
  position?: string;
  reasoning?: Reasoning;
  /** By their names. */
  skills?: string[];
  /** A Worker's tasks go to the team's Verifiers of the same speciality. */
  speciality?: string;
  toolkits?: Toolkit[];
  tools?: string[];
}

/** Conversations are compacted at 300,000, 500,000 or 1,000,000 tokens, or sooner in a smaller window. */
export type ContextSize = 'balanced' | 'deep' | 'fast';

/** `auto` asks for a plan with several tasks or a specialist. */
export type PlanApproval = 'always' | 'auto' | 'never';

/** `standard` asks a person before critical actions, and `strict` before those of high risk too. */
export type Safety = 'standard' | 'strict';

/** What is left out stays as it is. Null puts a field back to its default. */
export interface CoordinationInput {
  context?: ContextSize;
  guidance?: string;
  membersStartConversations?: boolean;
  planApproval?: PlanApproval;
  runtime?: boolean;
  safety?: Safety;
  sharedInbox?: boolean;
  teamCommunication?: boolean;
}

export interface GradientInput {
  from: string;
  to: string;
}

/** A member's `rag` mode. `team`: as the agent came to the team. */
export type MemorySearch = 'off' | 'on' | 'team';

export interface PlaceInput {
  x: number;
  y: number;
}

/** Any member can be the lead. A `leader` does nothing else. */
export type MemberRole = 'leader' | 'verifier' | 'worker';

/** A member's `work` mode. `team`: as the agent came to the team. */
export type WorkMode = 'off' | 'team' | 'work';

export interface MemberInput {
  agent: string;
  /** An emoji or a name, of up to 32 characters. */
  icon?: string;
  /** Another way to set `modes.rag`. */
  memorySearch?: MemorySearch;
  /** In this team. Null for the agent's own. */
  model?: string;
  /** In this team. Null for the agent's own. */
  modes?: ModesInput;
  place?: PlaceInput;
  /** In this team. Null for the agent's own. */
  reasoning?: Reasoning;
  reportsTo?: string;
  /** `worker` by default. */
  role?: MemberRole;
  trusts?: string;
  /** Another way to set `modes.work`. */
  workMode?: WorkMode;
}

/** What is left out stays as it is. Null puts a field back to its default. */
export interface MissionDefaultsInput {
  budgetTokens?: number;
  budgetUsd?: number;
  criteria?: string[];
  qualitySignals?: string[];
  renewBudgetDaily?: boolean;
  reportEverySeconds?: number;
  runSeconds?: number;
  untilStopped?: boolean;
}

/** What is left out stays as it is. Null puts a field back to its default. */
export interface TeamChanges {
  /** From `POST /images`. */
  avatar?: string;
  /** An id or a name. */
  category?: string;
  coordination?: CoordinationInput;
  /** From `POST /images`. */
  cover?: string;
  defaultVerifiers?: string[];
  defaultWorker?: string;
  gradient?: GradientInput;
  /** By default the first `leader`, or else the first member. */
  lead?: string;
  limits?: LimitsInput;
  /** Replaces them all, each given whole. One who stays keeps its `place` if given none. */
  members?: MemberInput[];
  missionDefaults?: MissionDefaultsInput;
  name?: string;
  purpose?: string;
}

/** What is left out stays as it is. Null puts a field back to its default. */
export interface MemberChanges {
  /** An emoji or a name, of up to 32 characters. */
  icon?: string;
  /** Another way to set `modes.rag`. */
  memorySearch?: MemorySearch;
  /** In this team. Null for the agent's own. */
  model?: string;
  /** In this team. Null for the agent's own. */
  modes?: ModesInput;
  place?: PlaceInput;
  /** In this team. Null for the agent's own. */
  reasoning?: Reasoning;
  reportsTo?: string;
  /** `worker` by default. */
  role?: MemberRole;
  trusts?: string;
  /** Another way to set `modes.work`. */
  workMode?: WorkMode;
}

/** A new one needs `name` and `path`. What is left out stays as it is. Null puts a field back to its default. */
export interface RepositoryInput {
  checks?: string[];
  name?: string;
  /** Absolute. */
  path?: string;
  protect?: string[];
  setup?: string;
}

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

/** A `viewer` reads. An `operator` also starts and steers missions. An `admin` also configures. */
export type AccessRole = 'admin' | 'operator' | 'viewer';

export type ApiKeyStatus = 'active' | 'expired' | 'revoked';

export interface ApiKeyInput {
  /** For a program with a model behind it. Not with `admin`. */
  agent?: boolean;
  /** Never, if left out. */
  expiresAt?: string;
  /** Up to 64 letters, digits and `._@-`. No name is used twice. */
  name: string;
  role: AccessRole;
  /** Stored teams' ids or names. The whole stack if left out. */
  teams?: string[];
}

/** `provisional`: its work is going on. `unconfirmed`: its work passed, but had read outside text, so it waits for a person. `lapsed`: its work never passed. */
export type LessonStatus = 'lapsed' | 'lasting' | 'provisional' | 'unconfirmed' | 'withdrawn';

export type LessonScopeKind = 'agent' | 'team' | 'user';

/** `preference`: a person's own words in a mission. `rejection`: made by the engine from a rejection that was fixed. */
export type LessonSourceKind = 'agent' | 'person' | 'preference' | 'rejection';

/** `draft`: its mission is going on. `open`: that was verified, and a person may decide. `lapsed`: it never was. */
export type ProposalStatus = 'accepted' | 'draft' | 'lapsed' | 'open' | 'rejected';

/** From `embedding` on, full text finds it. */
export type KnowledgeStatus = 'embedding' | 'failed' | 'reading' | 'ready';

/** `both` is full text alone where no embedding model is set. */
export type SearchMode = 'both' | 'embeddings' | 'text';

export type FileChange = 'added' | 'deleted' | 'modified';

export type CostDimension = 'agent' | 'model' | 'purpose' | 'task';

export type ThreadStatus = 'closed' | 'killed' | 'open' | 'retired';

export type ReplayKind = 'check' | 'rebuild';

/** A rebuild ends as `switched`, and a check as `equal` or `different`. */
export type ReplayState = 'different' | 'equal' | 'failed' | 'running' | 'switched';

/** `waiting`: no copy of the memory service has taken it up yet. */
export type ReplayPhase = 'comparing' | 'done' | 'indexing' | 'projecting' | 'waiting';

/** How the live document differs from the rebuilt one. */
export type DifferenceKind = 'changed' | 'extra' | 'missing';

/** `newer`: a later release wrote it. `damaged`: it is no commit, or does not fit what came before it. */
export type Flaw = 'damaged' | 'newer';

export type ErasureReason = 'request' | 'retention';
