import type {
  Actor,
  AttemptReason,
  Cause,
  CheckResult,
  Criterion,
  Finding,
  Member,
  Mission,
  MissionStatus,
  Obstacle,
  Plan,
  Purpose,
  ReportKind,
  Request,
  Result,
  ReviewOutcome,
  Risk,
  Role,
  Seat,
  Standing,
  Survey,
  TaskDefinition,
  TaskState,
  Team,
  Timing,
  VerdictKind,
  AggregateRef,
  Flaw,
} from '#domain';
import type { DirectoryDocument } from './directory/documents.js';
import type { MemoryDocuments } from './memory/documents.js';
import type { ControlDocument } from './replay/documents.js';
import type { EntryDocument } from './runs/documents.js';
import { type ProtocolView } from './projection/protocol-view.js';
import { type PollDocument, type WorldChangeDocument, type WorldView } from './simulation/documents.js';

// Every document is a function of the log up to its shard's position: none holds a clock's time or a random id.
// When their shape or meaning changes, raise `LAYOUT` in collections.ts, and they are projected afresh.

export interface Tally {
  modelCalls: number;
  failedCalls: number;
  /** Answered by a model with no known price. */
  unpricedCalls: number;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  lostTokens: number;
  microUsd: number;
}

export type Usage = Tally & { usd: number | null };
/** Tokens. */
export type Overhead = Record<'handOff' | 'sharing' | 'recall' | 'merging', number>;
export type CostDimension = 'agent' | 'task' | 'purpose' | 'model';
export type MessageKind = 'message' | 'answer' | 'reply' | 'report';

export interface Listed {
  _id: string;
  /** Unique, and sorts by the document's first appearance in the log. */
  order: string;
}

export interface OfMission extends Listed {
  mission: string;
}

export type PublishedResult = Result & { unchanged: boolean; cycle: number; publishedAt: Date };
export type ResultDocument = OfMission & PublishedResult;

export interface MissionDocument extends Listed {
  id: string;
  /** The last commit of the mission or of any of its threads. */
  sequence: number;
  updatedAt: Date;
  startedBy: Actor;
  /** While its projection is parked, its standing says so, and this keeps the one that the log had given it. */
  beforeParking: Pick<MissionDocument, 'status' | 'reason' | 'waitingFor'> | null;
  schedule: string | null;
  startedAt: Date;
  endedAt: Date | null;
  goal: string;
  status: MissionStatus;
  reason: string | null;
  waitingFor: Standing['waitingFor'] | null;
  progress: string;
  deadline: Date | null;
  cycle: number;
  teamId: string | null;
  team: Omit<Team, 'members' | 'guidance' | 'purpose'> & {
    id: string | null;
    members: Omit<Member, 'instructions' | 'permissions'>[];
    former: Omit<Member, 'instructions' | 'permissions'>[];
  };
  criteria: (Mission['criteria'][number] & { met: boolean })[];
  qualitySignals: string[];
  checks: string[];
  protect: string[];
  setup: string | null;
  allowedHosts: string[];
  approvePlans: boolean;
  untilStopped: boolean;
  reportEverySeconds: number | null;
  /** The files that it began with. */
  base: string;
  snapshot: string;
  result: PublishedResult | null;
  survey: Survey | null;
  baseline: CheckResult[] | null;
  protocol: ProtocolView | null;
  environment: WorldView | null;
  /** As JSON. */
  population: string | null;
  overhead: Overhead;
  usage: Usage;
  budget: {
    usd: number;
    tokens: number;
    spentUsd: number;
    spentTokens: number;
    since: Date;
    renewsDaily: boolean;
  };
}

export interface TaskDocument extends OfMission, TaskDefinition {
  cycle: number;
  state: TaskState;
  attempts: number;
  history: {
    number: number;
    reason: AttemptReason;
    note?: string;
    agent: string;
    thread: string;
    startedAt: Date;
  }[];
  thread: string | null;
  review: string | null;
  obstacle: Obstacle | null;
  summary: string | null;
  overridden: boolean;
  chosen: boolean;
}

export interface ReviewDocument extends OfMission {
  id: string;
  cycle: number;
  task: string | null;
  attempt: number;
  base: string;
  snapshot: string;
  text: string;
  producers: string[];
  criteria: Criterion[];
  checks: string[];
  checkResults: CheckResult[];
  panel: { agent: string; thread?: string; faults: string[]; verdict?: VerdictKind; findings: Finding[] }[];
  outcome: ReviewOutcome | null;
  summary: string | null;
  override: { by: string; note: string } | null;
  openedAt: Date;
  closedAt: Date | null;
}

export interface RequestDocument extends OfMission {
  id: string;
  kind: Request['kind'];
  open: boolean;
  text: string;
  suggestions: string[];
  task: string | null;
  plan:
    | (Omit<Plan, 'estimate' | 'protocol' | 'batch'> & {
        protocol?: ProtocolView;
        cases?: number;
        estimate: { tokens: number; usd: number | null };
      })
    | null;
  action: {
    tool: string;
    arguments: string;
    risk: Risk;
    snapshot: string;
    thread?: string;
    review?: string;
  } | null;
  openedAt: Date;
}

export interface ThreadDocument extends OfMission {
  id: string;
  cycle: number;
  role: Role;
  agent: string;
  model: string;
  task: string | null;
  review: string | null;
  parent: string | null;
  status: Seat['status'];
  openedAt: Date;
  /** The member of the simulated population that it plays. */
  persona?: string;
  /** That of its latest model call. */
  purpose: Purpose;
  usage: Usage;
  spending: { purpose: Purpose; usage: Usage }[];
  /** What each of its requests now holds of these. */
  carried?: Partial<Overhead>;
  /** Every lesson that it has been given. */
  lessons: string[];
  /** Those of its latest reply, whose results are yet to be paired with them. */
  calls?: { id: string; tool: string }[];
}

/** One model call. */
export interface ChargeDocument extends OfMission {
  at: Date;
  teamId: string | null;
  teamName: string;
  model: string;
  /** At the `desk`, `mission` is the conversation. */
  purpose: Purpose | 'desk';
  usage: Partial<Tally>;
}

export interface MessageDocument extends OfMission {
  id: string;
  kind: MessageKind;
  at: Date;
  from: Actor;
  to: string;
  thread?: string;
  text: string;
  report?: ReportKind;
  bounced: boolean;
}

export interface ScheduleDocument extends Listed, Timing {
  id: string;
  goal: string;
  /** The mission's request, as JSON. */
  input: string;
  paused: boolean;
  deleted: boolean;
  createdBy: string;
  createdAt: Date;
}

export interface CommitDocument {
  /** Its sequence in the log. */
  _id: number;
  owner: string;
  /** Its number among its owner's commits, from 1. */
  position: number;
  aggregate: { kind: string; id: string };
  version: number;
  at: Date;
  actor: Actor;
  cause?: Cause;
  truncated: boolean;
  /** `data` is JSON, since its keys come from outside. */
  events: { type: string; data: string; task?: string }[];
}

/** An aggregate's last commit. For an owner, `version` counts the commits of all its aggregates. */
export interface HeadDocument {
  _id: string;
  sequence: number;
  version: number;
  hash: string | null;
  /** An erased mission keeps this and nothing else. */
  erased?: true;
}

/** An owner whose commits are not projected from `sequence` on. */
export interface ParkedDocument {
  _id: string;
  shard: number;
  sequence: number;
  aggregate: AggregateRef;
  flaw: Flaw;
  why: string;
}

export interface PositionDocument {
  _id: number;
  sequence: number;
  /** Raised when documents change and `sequence` does not, so that other writers notice. */
  retries?: number;
}

export interface ListedDocuments extends MemoryDocuments {
  missions: MissionDocument;
  tasks: TaskDocument;
  reviews: ReviewDocument;
  requests: RequestDocument;
  results: ResultDocument;
  threads: ThreadDocument;
  messages: MessageDocument;
  entries: EntryDocument;
  charges: ChargeDocument;
  polls: PollDocument;
  worldChanges: WorldChangeDocument;
  schedules: ScheduleDocument;
  directory: DirectoryDocument;
}

export interface Documents extends ListedDocuments {
  commits: CommitDocument;
  /** For each shard, its last projected commit. */
  positions: PositionDocument;
  heads: HeadDocument;
  parked: ParkedDocument;
}

/** What all generations share. Neither is a read model. */
export interface SharedDocuments {
  /** The running copies of the projector, each named by its MongoDB session. `builders` are its sessions for replays. */
  projectors: { _id: string; builders?: string[]; seenAt: Date };
  control: ControlDocument;
}
