// Written by libs/client/codegen/generate.ts. Do not edit.
import type {
  AccessRole,
  Activity,
  ActorKind,
  ApiKeyStatus,
  ConversationEntryKind,
  DeltaKind,
  DifferenceKind,
  ErasureReason,
  FileChange,
  Flaw,
  KnowledgeStatus,
  LessonScopeKind,
  LessonSourceKind,
  LessonStatus,
  MessageKind,
  MissionStatus,
  Overlap,
  ProposalStatus,
  RefusalCode,
  ReplayKind,
  ReplayPhase,
  ReplayState,
  ReportKind,
  RequestKind,
  ReviewOutcome,
  Risk,
  Role,
  TaskState,
  ThreadStatus,
  Toolkit,
  VerdictKind,
  Verification,
  WaitingFor,
  WebhookKind,
  WebhookReport,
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

/** How a mission came to be in this stack, where it did not begin here. */
export type Origin = {
  /** `fork`, `import` or `restore`. */
  kind: string;
  /** A fork's original. It may have been erased since. */
  mission: string | null;
  /** The last position that a fork shares with its original. */
  position: number | null;
  /** The public key that signed an import. */
  signer: string | null;
};

export type ConversationEntry = {
  /** Counts from 1. */
  number: number;
  /** The conversation's version when it last changed. */
  revision: number;
  kind: ConversationEntryKind;
  at: string;
  /** Markdown, which a model or a person may have written. */
  text: string;
  /** What they call themselves in their chat. */
  name: string | null;
  replyTo: number | null;
  mission: string | null;
  request: string | null;
  /** Why its choices are no longer open. */
  settled: string | null;
  /** Who said it. */
  from: { kind: ActorKind; id: string; channel: string | null } | null;
  files: {
    name: string;
    /** Why it was not kept. */
    problem: string | null;
  }[];
  /** Empty once it is settled. */
  choices: { id: string; label: string }[];
  output: {
    snapshot: string;
    paths: string[];
    /** How many more there are. */
    more: number;
  } | null;
};

/** A lasting conversation with a team's lead. It is read from the log, so it is never behind. */
export type Conversation = {
  id: string;
  version: number;
  team: string;
  /** The start of its first message. */
  title: string;
  openedAt: string;
  /** When its last entry was made. */
  updatedAt: string;
  /** A message is still to be dealt with. */
  busy: boolean;
  /** How many entries wait for a choice. */
  openChoices: number;
  /** Mission 1 first. */
  missions: string[];
  /** Used by the lead here. Missions have their own budgets. */
  tokens: number;
  /** Null once a model with no known price has answered. */
  usd: number | null;
  /** Where it also goes on in a chat service. */
  place: { channel: string; chat: string; thread: string | null } | null;
  openedBy: { kind: ActorKind; id: string; channel: string | null };
};

export type ConversationUpdate = {
  /** Give it as `after` to go on from here. */
  version: number;
  busy: boolean;
  /** Those that are new or have changed. */
  entries: ConversationEntry[];
};

export type ChatAccess = {
  /** The services that are set up. */
  channels: string[];
  /** Who may talk to teams, start missions and approve. */
  users: {
    /** As in the log, such as `telegram:4711`. */
    id: string;
    /** As they call themselves. It proves nothing. */
    name: string | null;
    /** Null for one who is allowed by a setting. */
    pairedAt: string | null;
    pairedBy: string | null;
  }[];
  waiting: { user: string; name: string; expiresAt: string }[];
};

export type Webhook = {
  id: string;
  kind: WebhookKind;
  /** For `wake`, also the name of the event that the mission is told of. */
  name: string;
  /** `start`: whose mission it is. `report`: only the missions of this team. */
  team: string | null;
  /** `start`: the body is added to it as untrusted material. With none, the body gives a `goal`. */
  goal: string | null;
  /** `start` only. */
  approvePlans: boolean | null;
  /** `start` only. */
  budgetUsd: number | null;
  /** `start` only. */
  budgetTokens: number | null;
  /** `wake` only. */
  mission: string | null;
  /** `report` only. */
  url: string | null;
  /** `report` only; all by default. */
  reports: WebhookReport[] | null;
  createdAt: string;
  createdBy: string;
};

/** A request that an outgoing webhook has made, or will make. */
export type WebhookDelivery = {
  body: string;
  tries: number;
  /** Null once it is delivered or given up. */
  nextTryAt: string | null;
  /** Why the latest try failed. */
  problem: string | null;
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
  /** A Worker's tasks go to the team's Verifiers of the same speciality. */
  speciality: string | null;
  /** By their names. */
  skills: string[] | null;
  toolkits: Toolkit[] | null;
  /** By their names in the stack's settings. */
  mcpServers: string[] | null;
  /** The engine's own checks, for each of its tasks. */
  checks: string[] | null;
  /** The same, for a deliverable that it had a hand in. */
  finalChecks: string[] | null;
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

/** Tokens spent on working as a team. All but `merging` are estimates: a text's bytes over four, for each request that held it. */
export type Overhead = {
  /** Summaries, and the results that reach later tasks, helpers' parents and the Leader. */
  handOff: number;
  /** Messages between agents, and the whiteboard. */
  sharing: number;
  /** Whole calls: the Leader's after a checkpoint, and those that resolve conflicts. */
  merging: number;
  /** Lessons, and the lists of files, skills and notes. */
  recall: number;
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
  /** Why it waits, sleeps or has ended; or, while it runs, what waits for a worker. */
  reason: string | null;
  waitingFor: WaitingFor | null;
  startedAt: string;
  updatedAt: string;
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
  /** The files that it began with. */
  base: string;
  /** All verified work that has been merged so far. */
  snapshot: string;
  /** The team's models that have no known price. */
  unpricedModels: string[];
  /** Null until this cycle's first plan is accepted. */
  protocol: ProtocolRun | null;
  overhead: Overhead;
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
  /** The only paths that it may change. */
  scope: string[] | null;
  /** Tasks that share this label try one thing in different ways. */
  alternative: string | null;
  /** Of its alternatives, it is the one that is kept. */
  chosen: boolean;
  /** Its stage of the protocol. */
  stage: string | null;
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
  /** In a batch: the first of `tasks` is copied this many times. */
  cases: number | null;
  /** In the plan that begins it. */
  protocol: ProtocolRun | null;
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
    /** The only paths that it may change. */
    scope: string[] | null;
    /** Tasks that share this label try one thing in different ways. */
    alternative: string | null;
    /** Its stage of the protocol. */
    stage: string | null;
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

export type CheckResult = {
  /** The command, or the name of a check built into the engine. */
  name: string;
  passed: boolean;
  output: string;
  /** What fails nothing by itself, and was put before the Verifiers. */
  flags: string[] | null;
  /** Why the environment, and not the work, made it fail. */
  fault: string | null;
  /** The tests that failed, as far as its output names them. */
  failures: string[] | null;
  /** Where `output` is cut down, `GET /missions/ID/logs/LOG` gives the whole. */
  log: string | null;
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
  checkResults: CheckResult[];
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
  /** Its commit's number among all of the mission's, from 1. An export keeps it. */
  position: number;
  /** The task that it is about. */
  task: string | null;
  cause: {
    aggregate: {
      /** `mission`, `thread`, `whiteboard`, `knowledge` or `sources`. */
      kind: string;
      id: string;
    };
    version: number;
    /** Null where it is not a commit of this mission. */
    position: number | null;
    /** The types of its events. Null in the same case. */
    types: string[] | null;
  } | null;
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
  /** The member of the simulated population that it plays. */
  persona: string | null;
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
  /** Null where knowledge is searched by full text alone. */
  embeddingModel: string | null;
  /** Why agents cannot search the web. Null if they can. */
  searchProblem: string | null;
  /** The MCP servers that an agent can be given. */
  mcpServers: string[];
  /** Why their settings cannot be read. */
  mcpProblem: string | null;
};

export type BuiltInTeam = {
  name: string;
  purpose: string | null;
  /** In the form that `teamDefinition` takes. */
  definition: unknown;
};

/** Whoever sent this request. */
export type Me = {
  /** As the log has it: `admin`, `key:NAME` or `oidc:SUBJECT`. */
  id: string;
  role: AccessRole;
  /** The only teams that they see. Null for the whole stack. */
  teams: string[] | null;
};

/** No field gives its secret, of which only a hash is kept. */
export type ApiKey = {
  /** The log records what it does under `key:NAME`. */
  name: string;
  role: AccessRole;
  /** The only teams that it sees. Null for the whole stack. */
  teams: string[] | null;
  /** An agent holds it, and so it cannot approve high-risk actions. */
  agent: boolean;
  status: ApiKeyStatus;
  createdAt: string;
  createdBy: string;
  expiresAt: string | null;
  revokedAt: string | null;
  revokedBy: string | null;
};

export type MemoryOutcome = {
  /** What the command made or changed. Null after a refusal. */
  id: string | null;
  /** The command's place in the log. Null after a refusal. */
  cursor: string | null;
  /** Null if the command was accepted, and is durable. */
  refusal: Refusal | null;
};

/** The piece of work that a lesson or a proposed skill came from. */
export type Work = {
  mission: string;
  /** Null for the Leader's work. */
  task: string | null;
  thread: string;
  agent: string;
  /** Text from outside may have had a hand in it. */
  exposed: boolean | null;
};

export type Lesson = {
  id: string;
  text: string;
  status: LessonStatus;
  /** Rises with each edit. */
  revision: number;
  /** How many threads have been given it. */
  recalls: number;
  createdAt: string;
  updatedAt: string;
  scope: {
    kind: LessonScopeKind;
    /** For a team that was given as a file, `file:` and its name. */
    id: string;
  };
  /** The first, and the latest near-duplicates that were merged into it. */
  sources: {
    kind: LessonSourceKind;
    at: string;
    /** `verified` or `lapsed`, once its work has ended. */
    outcome: string | null;
    by: Actor;
    work: Work | null;
  }[];
};

export type SkillContent = { description: string; files: { path: string; bytes: number }[] };

export type SkillVersion = {
  number: number;
  at: string;
  proposal: string | null;
  /** The engine, where a Verifier accepted it. */
  by: Actor;
  content: SkillContent;
};

/** A folder in the Agent Skills format. `GET /skills/NAME?version=N` gives it as a zip file. */
export type SkillSummary = {
  name: string;
  /** The stored agents that have it. Set their `skills` to change that. */
  agents: string[];
  /** The one in use. */
  current: SkillVersion;
};

/** A folder in the Agent Skills format. `GET /skills/NAME?version=N` gives it as a zip file. */
export type Skill = SkillSummary & {
  /** Newest first. */
  versions: SkillVersion[];
};

export type SkillProposal = {
  id: string;
  name: string;
  status: ProposalStatus;
  reason: string;
  /** The version that it improves on, or 0 for a new skill. */
  basedOn: number;
  at: string;
  content: SkillContent & {
    /** Its SKILL.md. */
    text: string;
  };
  work: Work;
  reviews: { agent: string; accept: boolean; note: string }[];
};

/** Added by `PUT /knowledge`. */
export type KnowledgeFile = {
  id: string;
  name: string;
  bytes: number;
  format: string | null;
  status: KnowledgeStatus;
  /** Of the present stage, from 0 to 1. */
  progress: number;
  passages: number;
  /** Why it could not be read. */
  problem: string | null;
  /** What was left out, or why it is not embedded. */
  warnings: string[];
  addedAt: string;
};

export type Passage = {
  file: string;
  /** The file's name. */
  name: string;
  /** Its place among its file's passages, from 1. */
  number: number;
  /** How many its file has. */
  of: number;
  /** The place in words, such as `page 3`. */
  where: string;
  text: string;
  place: {
    page: number | null;
    sheet: string | null;
    rows: number[] | null;
    slide: number | null;
    /** The outermost first. */
    headings: string[] | null;
    lines: number[] | null;
  };
};

export type Passages = {
  /** Why the answer may be short of what the files hold. */
  notes: string[];
  passages: Passage[];
};

/** A note on a mission's whiteboard. */
export type NoteSummary = {
  name: string;
  summary: string;
  /** Name it as `basedOn` to replace or erase the note. */
  version: number;
  updatedAt: string;
  updatedBy: Actor;
};

/** A note on a mission's whiteboard. */
export type Note = NoteSummary & { text: string };

/** A page that an agent fetched, or tried to. `GET /missions/ID/sources/SOURCE` gives its text. */
export type Source = {
  /** Null where the fetch failed. */
  id: string | null;
  /** After redirects. */
  url: string;
  title: string | null;
  /** It can carry a conclusion. */
  primary: boolean;
  /** SHA-256 of its bytes. */
  hash: string | null;
  fetchedAt: string;
  fetchedBy: string;
  /** As the page states it. */
  publishedAt: string | null;
  warnings: {
    /** `dead`, `stale`, `contradicted`, `notPrimary`, `blocked` or `unreadable`. */
    kind: string;
    text: string;
  }[];
};

export type ChangedFile = {
  path: string;
  /** A renamed file is deleted and added. */
  change: FileChange;
};

export type Pool = {
  name: string;
  /** Whether a worker serves it now. */
  served: boolean;
  /** Turns that no worker has taken. */
  waiting: number;
  running: number;
};

/** A way of working. */
export type Protocol = {
  name: string;
  builtIn: boolean;
  /** The situations that it suits. */
  suits: string;
  /** All of it, as `saveProtocol` takes it. */
  yaml: string;
  /** What the engine enforces. */
  stages: {
    id: string;
    title: string;
    /** Where its tasks come from: `one`, `planned`, `cases`, `angles`, `replies` or `merge`. */
    tasks: string;
  }[];
};

/** The protocol that the Leader chose, with the reasons that it gave. */
export type ProtocolRun = {
  name: string;
  /** Why it split the work in this way. */
  why: string | null;
  /** How the result will be verified. */
  verification: string | null;
  /** When the work will stop. */
  stop: string | null;
  stages: {
    id: string;
    title: string;
    /** `waiting`, `running`, `done` or `skipped`. */
    state: string;
    /** Its rounds or levels so far. */
    rounds: number;
    tasks: number;
    done: number;
    /** Why it was skipped, or why its rounds ended. */
    note: string | null;
  }[];
};

/** A mission just after one of its commits, folded from the log. */
export type PastMission = {
  position: number;
  at: string;
  /** Null while only its files had been uploaded. */
  status: MissionStatus | null;
  reason: string | null;
  cycle: number;
  /** As turns had reported it, against the budget. */
  spentUsd: number;
  spentTokens: number;
  /** The verified work that had been merged. */
  snapshot: string | null;
  /** What it was asking a person. */
  requests: string[];
  /** The names of its knowledge files. */
  files: string[];
  /** Those of that cycle. */
  tasks: { id: string; title: string; state: TaskState; attempts: number; worker: string }[];
  threads: {
    id: string;
    agent: string;
    role: Role;
    task: string | null;
    status: ThreadStatus;
    activity: Activity;
    /** The tool that it was running, or what it waited for. */
    detail: string | null;
    steps: number;
    /** Messages that its model had yet to see. */
    unread: number;
    /** The last thing that it had said or done. */
    latest: string | null;
  }[];
  /** The whiteboard. */
  notes: { name: string; summary: string; text: string }[];
};

/** One run of the log into read models beside the live ones. */
export type Replay = {
  id: string;
  kind: ReplayKind;
  state: ReplayState;
  phase: ReplayPhase;
  startedAt: string;
  endedAt: string | null;
  /** Projected so far. */
  commits: number;
  totalCommits: number;
  /** In the commits that are projected. */
  events: number;
  /** Compared so far. */
  documents: number;
  /** Search indexes that were built again, over all copies. */
  indexes: number;
  differenceCount: number;
  /** Why it failed. */
  problem: string | null;
  startedBy: Actor;
  /** The first 100. */
  differences: {
    /** A read model, or `search` for an index. */
    collection: string;
    id: string;
    kind: DifferenceKind;
    fields: string[];
  }[];
};

/** A message of the log that cannot be used. Only what needs it waits. */
export type ParkedCommit = {
  /** Its number in the JetStream stream. */
  sequence: number;
  /** Such as `mission`, `schedule` or `directory`. */
  ownerKind: string;
  owner: string;
  aggregateKind: string;
  aggregate: string;
  flaw: Flaw;
  reason: string;
  /** Who is held up, such as `projection` or `engine`. */
  readers: string[];
  parkedAt: string;
  triedAt: string;
};

/** All that is left of an erased mission. */
export type Erasure = {
  mission: string;
  reason: ErasureReason;
  at: string;
  /** Null until the leader service has removed the workflow's history. */
  finishedAt: string | null;
  by: Actor;
};

export type SimulatedEnvironment = {
  description: string;
  /** Rises with each change to the state. */
  revision: number;
  state: unknown;
  /** A JSON Schema that every state must fit. */
  schema: unknown;
  /** The soonest first. Agents do not see these. */
  scheduled: {
    id: string;
    name: string;
    at: string;
    data: string | null;
    /** A list of `{op, path, value}`. `op` is `set`, `remove`, `add`, `append` or `expect`, and `path` a JSON Pointer. */
    changes: unknown;
  }[];
};

export type EnvironmentChange = {
  at: string;
  /** `edit`: a person's. `action`: an agent's. `event`. */
  kind: string;
  title: string;
  data: string | null;
  /** A list of `{op, path, value}`. `op` is `set`, `remove`, `add`, `append` or `expect`, and `path` a JSON Pointer. */
  changes: unknown;
  /** Why an event's changes were not made. */
  problem: string | null;
  /** Of the state afterwards. */
  revision: number;
  by: Actor;
};

/** A made-up person. */
export type Persona = { id: string; segment: string; traits: { name: string; value: string }[] };

export type SimulatedPopulation = {
  description: string;
  size: number;
  seed: number;
  /** As `setPopulation` takes it. */
  definition: unknown;
  segments: {
    name: string;
    description: string;
    weight: number;
    /** How many of the personas are in it. */
    count: number;
  }[];
  personas: Persona[];
};

/** A survey or an interview of the simulated population. */
export type SimulatedPoll = {
  id: string;
  /** Show this wherever you show the answers. */
  label: string;
  /** `survey` or `interview`. */
  kind: string;
  askedAt: string;
  /** The thread that asked. */
  thread: string;
  task: string | null;
  /** The answers are there once it is not. */
  open: boolean;
  asked: number;
  answered: number;
  personas: Persona[];
  questions: {
    /** The question. */
    text: string;
    /** Personas that gave no answer that can be counted. */
    unanswered: number;
    /** Empty for a question with free answers. */
    counts: { option: string; count: number; segments: { segment: string; count: number }[] }[];
    answers: {
      persona: string;
      text: string;
      /** The option that it counts for. */
      option: string | null;
    }[];
  }[];
};
