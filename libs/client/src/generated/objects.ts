// Written by libs/client/codegen/generate.ts. Do not edit.
import type {
  Activity,
  ActorKind,
  DeltaKind,
  MessageKind,
  MissionStatus,
  Overlap,
  RefusalCode,
  ReportKind,
  RequestKind,
  ReviewOutcome,
  Risk,
  Role,
  TaskState,
  VerdictKind,
  Verification,
  WaitingFor,
} from './inputs.js';

export type MissionOutcome = {
  /** What the command made or changed. Null after a refusal. */
  id: string | null;
  /** The command's place in the log. Null after a refusal. */
  cursor: string | null;
  /** The answer to /status. */
  reply: string | null;
  /** Null if the command was accepted, and is durable. */
  refusal: Refusal | null;
};

export type ScheduleOutcome = {
  /** What the command made or changed. Null after a refusal. */
  id: string | null;
  /** The command's place in the log. Null after a refusal. */
  cursor: string | null;
  /** Null if the command was accepted, and is durable. */
  refusal: Refusal | null;
};

/** A lasting profile, which any number of teams can have as a member. */
export type AgentSummary = {
  /** Readable, and never changes. */
  id: string;
  name: string;
  position: string;
  /** `provider/ID`. Null for the default model. */
  model: string | null;
  /** Why its model cannot be called. Null if it can. */
  modelProblem: string | null;
  /** Those that have it as a member. */
  teams: { id: string }[];
};

/** A stored team. A mission keeps it as it was when that started. */
export type TeamSummary = {
  /** Readable, and never changes. */
  id: string;
  name: string;
  purpose: string;
  lead: string;
  /** It has an open mission. */
  live: boolean;
  memberCount: number;
  /** The first of its members' problems. A mission starts only if this is null. */
  modelProblem: string | null;
  category: { name: string };
};

export type Category = {
  /** `uncategorized` is always there, comes last, and cannot be changed. */
  id: string;
  name: string;
  teamCount: number;
};

/** A folder that missions can start from. It is only ever read. */
export type Repository = {
  /** Readable, and never changes. */
  id: string;
  name: string;
  /** On the gateway's machine. */
  path: string;
  /** This and the next two are used where `MissionInput` is silent. */
  setup: string | null;
  checks: string[];
  protect: string[];
};

export type Usage = {
  /** Calls that were answered. */
  modelCalls: number;
  failedCalls: number;
  /** All input, cached or not. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Reservations charged for failed calls that may have been billed. */
  lostTokens: number;
  /** With those reservations. Null once a model with no known price was used. */
  usd: number | null;
};

/** Who issued a command. */
export type Actor = {
  kind: ActorKind;
  id: string;
  /** The thread that an agent spoke from. */
  thread: string | null;
  channel: string | null;
  onBehalfOf: string | null;
};

export type PageInfo = {
  endCursor: string | null;
  /** A page of large items may be shorter than asked for, and still have a next. */
  hasNextPage: boolean;
};

/** Why a command was not carried out. Nothing was stored. */
export type Refusal = { code: RefusalCode; message: string };

export type MissionSummary = {
  id: string;
  goal: string;
  status: MissionStatus;
  /** Why it waits, sleeps or has ended. */
  reason: string | null;
  waitingFor: WaitingFor | null;
  startedAt: string;
  endedAt: string | null;
  usage: Usage;
};

export type MissionState = MissionSummary & {
  /** This state holds every event up to here. */
  cursor: string;
  /** Counts from 1. Only a mission that runs until stopped has more than one. */
  cycle: number;
  untilStopped: boolean;
  deadline: string | null;
  reportEverySeconds: number | null;
  qualitySignals: string[];
  checks: string[];
  /** All verified work that has been merged so far. */
  snapshot: string;
  /** The team's models that have no known price. */
  unpricedModels: string[];
  criteria: {
    /** Stable, unlike its place in the list. */
    id: string;
    text: string;
    /** `user` or `plan`. */
    source: string;
    /** A Verifier of the deliverable has found it met in this cycle. */
    met: boolean;
  }[];
  budget: {
    usd: number;
    tokens: number;
    /** What finished turns have used of the cap. Unpriced calls add nothing. */
    spentUsd: number;
    spentTokens: number;
    renewsDaily: boolean;
  };
  team: { name: string; lead: string; members: { id: string; name: string; role: Role; model: string }[] };
  /** Those that are open, oldest first. */
  requests: PersonRequest[];
  /** The latest result. It stays through a follow-up and a later cycle. */
  result: Result | null;
};

export type Task = {
  id: string;
  title: string;
  state: TaskState;
  /** How many attempts have started. */
  attempts: number;
  dependsOn: string[];
  worker: string;
  verifiers: string[];
  /** Its latest review. */
  review: string | null;
  /** The Worker's summary, once the task is done. */
  summary: string | null;
  /** A person passed it, in place of its Verifiers. */
  overridden: boolean;
  obstacle: { cause: string; reason: string } | null;
};

export type Result = {
  /** The deliverable. */
  text: string;
  verification: Verification;
  snapshot: string;
  cycle: number;
  /** This cycle found nothing new. */
  unchanged: boolean;
  publishedAt: string;
};

/** Something that only a person can settle. */
export type PersonRequest = {
  id: string;
  kind: RequestKind;
  /** The question, or one line on what needs approval. */
  text: string;
  /** The task that an escalation is about. */
  task: string | null;
  /** Suggested answers to a question. */
  suggestions: string[];
  openedAt: string;
  action: {
    tool: string;
    arguments: string;
    risk: Risk;
    /** The thread that asks. */
    thread: string | null;
  } | null;
  plan: Plan | null;
};

export type Plan = {
  criteria: string[];
  /** Only those that are new or changed. */
  tasks: {
    id: string;
    title: string;
    brief: string;
    criteria: string[];
    checks: string[];
    dependsOn: string[];
    worker: string;
    verifiers: string[];
  }[];
  options: { title: string; summary: string }[];
  specialists: {
    id: string;
    name: string;
    role: Role;
    position: string;
    instructions: string;
    model: string;
  }[];
  estimate: {
    tokens: number;
    /** Null where a model has no known price. */
    usd: number | null;
  };
};

export type Review = {
  id: string;
  /** Null for the mission's deliverable. */
  task: string | null;
  attempt: number;
  cycle: number;
  /** Null while it is open. */
  outcome: ReviewOutcome | null;
  /** Why it was rejected, inconclusive or overridden, in a few sentences. */
  summary: string | null;
  criteria: {
    /** Stable, unlike its place in the list. */
    id: string;
    text: string;
  }[];
  /** Empty until the checks have run. */
  checkResults: {
    /** The command, or the name of a check built into the engine. */
    name: string;
    passed: boolean;
    output: string;
  }[];
  panel: {
    agent: string;
    verdict: VerdictKind | null;
    findings: {
      /** The id of one of the review's criteria. */
      criterion: string;
      met: boolean;
      note: string;
    }[];
  }[];
  override: { by: string; note: string } | null;
};

export type MissionEvent = {
  /** Give it as `after` to go on with the next event. */
  cursor: string;
  type: string;
  at: string;
  /** Its fields other than `type`, as the log holds them. */
  data: unknown;
  aggregate: {
    /** `mission`, `thread`, `whiteboard`, `knowledge` or `sources`. */
    kind: string;
    id: string;
  };
  /** Its commit's number in the aggregate, from 1. */
  version: number;
  /** Its place in that commit, from 0. */
  index: number;
  /** Its commit passes 8 MiB, so long values in `data` may be cut. */
  truncated: boolean;
  actor: Actor;
};

export type Message = {
  id: string;
  at: string;
  kind: MessageKind;
  report: ReportKind | null;
  /** The address as the sender wrote it, or `user`. */
  to: string;
  text: string;
  /** Its recipient was closed before reading it. */
  bounced: boolean;
  from: Actor;
};

export type Cost = {
  /** The agent, task, purpose or model. Null for work outside any task. */
  key: string | null;
  usage: Usage;
};

export type LiveThread = {
  id: string;
  agent: string;
  role: Role;
  task: string | null;
  /** The thread that spawned it. */
  parent: string | null;
  activity: Activity;
  /** The tool that it runs, or what it waits for. */
  detail: string | null;
  /** The last thing that it said or did. */
  latest: string | null;
  steps: number;
};

/** A piece of a reply that a model is writing. */
export type Delta = {
  thread: string;
  kind: DeltaKind;
  text: string;
  /** Pieces before this one were dropped, because the subscriber was slow. */
  gap: boolean;
};

export type Schedule = {
  id: string;
  goal: string;
  cron: string | null;
  everySeconds: number | null;
  timeZone: string;
  overlap: Overlap;
  catchUpSeconds: number;
  paused: boolean;
  deleted: boolean;
  createdAt: string;
  /** What each of its missions is started with. */
  input: unknown;
};

export type System = {
  defaultModel: string | null;
  /** Why the default model cannot be called, with the cure. Null if it can. */
  modelProblem: string | null;
};

export type BuiltInTeam = {
  name: string;
  purpose: string | null;
  /** In the form that `teamDefinition` takes. */
  definition: unknown;
};
