import type { Amount, Quote } from '../budget/amount.js';
import type { Risk } from '../team/permissions.js';
import type { Member } from '../team/team.js';
import type { Purpose, Role } from '../thread/turn.js';
import type { SnapshotId } from '../workspace/snapshot.js';
import type { MissionSpec } from './mission-spec.js';
import type { AttemptReason, Message, Notice } from './notice.js';
import type { Plan, TaskDefinition } from './plan.js';
import type { CheckResult, Criterion, Review } from './review.js';
import { type ProtocolRun } from '../protocols/protocol-run.js';
import { type Poll, type World } from '../simulated/index.js';
import type { Origin } from '../copy/origin.js';

export type TaskState = 'pending' | 'producing' | 'verifying' | 'done' | 'blocked' | 'failed' | 'cancelled';

/** Why a task is blocked or failed. */
export interface Obstacle {
  cause: 'rejected' | 'inconclusive' | 'gaveUp' | 'fault' | 'loop' | 'timeout' | 'killed' | 'dependency';
  reason: string;
}

export interface Task extends TaskDefinition {
  state: TaskState;
  /** Counts the definitions that the task has had. */
  revision: number;
  attempts: number;
  /** Rejections since the Leader last decided. */
  rejections: number;
  decisions: number;
  handovers: number;
  loops: number;
  producers: string[];
  thread?: string;
  /** Where the work began. */
  base?: SnapshotId;
  /** Earlier work that a new thread starts from. */
  carry?: SnapshotId;
  /** Files that held conflict markers when the work began. */
  conflicts: string[];
  /** Its latest review. */
  review?: string;
  /** Why the next attempt will start. */
  next: { reason: AttemptReason; note?: string };
  obstacle?: Obstacle;
  /** Of the tasks with its `alternative` label, it is the one to keep. */
  chosen?: boolean;
  /** Present once it is done. */
  result?: { snapshot: SnapshotId; summary: string; overridden: boolean } & Pick<
    Review,
    'nothingNew' | 'pick'
  >;
  /** The number of the protocol that its `stage` is of. */
  run?: number;
}

/** Why a thread with work to do is not doing it. */
export type Wait =
  | { kind: 'budget'; quote: Quote }
  /** With no `until`, only a person ends it. */
  | { kind: 'provider'; reason: string; until?: number }
  | { kind: 'approval' }
  /** Its turn was aborted, and it has not been prompted since. */
  | { kind: 'prompt' };

export interface Admission {
  thread: string;
  role: Role;
  agent: string;
  snapshot: SnapshotId;
  task?: string;
  review?: string;
  /** The thread that spawned it. */
  parent?: string;
  /** What a helper or a consultant is asked. */
  brief?: string;
  /** It plays this member of the simulated population. */
  persona?: { poll: string; id: string };
}

/** The mission's own record of a thread. */
export interface Seat extends Admission {
  /** A retired thread may finish its turn; a killed one may not. Neither gets another. */
  status: 'open' | 'retired' | 'killed' | 'closed';
  depth: number;
  purpose: Purpose;
  /** Those that its model has not read. */
  notices: Notice[];
  /** It has work while `wokenAt` is the later of these two versions of the mission. */
  wokenAt: number;
  settledAt: number;
  reportedTurn: number;
  /** The mission's version up to which its model had read, when that turn ended. */
  readThrough: number;
  reminders: number;
  outages: number;
  wait?: Wait;
}

/** Something that only a person can settle. */
export type RequestBody =
  | { kind: 'plan'; plan: Plan }
  | { kind: 'question'; question: string; suggestions: string[] }
  /** The work is stuck: one task, or the whole mission. */
  | { kind: 'escalation'; question: string; task?: string }
  | ({ kind: 'action'; tool: string; arguments: string; risk: Risk; snapshot: SnapshotId } & (
      { thread: string; call: string } | { review: string }
    ));
export type Request = RequestBody & { id: string };

/** Work that the engine does with no model. A merge's id is its sources; a run of checks has its review's. */
export type Job = (
  | { kind: 'checks'; review: string }
  | { kind: 'merge'; sources: SnapshotId[] }
  | { kind: 'baseline'; checks: string[] }
) & {
  id: string;
  /** Why it cannot run until a person acts. */
  stalled?: string;
};

export interface Merge {
  snapshot: SnapshotId;
  conflicts: string[];
}

export interface Result {
  text: string;
  snapshot: SnapshotId;
  /** `overridden`: a person, not a Verifier, passed the deliverable or one of its tasks. */
  verification: 'verified' | 'overridden' | 'unverified';
  review?: string;
  unchanged?: boolean;
}

export type Outcome = 'delivered' | 'answered' | 'failed' | 'stopped';

/** What the loop bounds count. Each cycle and each follow-up starts them anew. */
export interface Tally {
  rounds: number;
  deliveries: number;
  idleCheckpoints: number;
  spawns: number;
  messages: number;
  sleeps: number;
}

export interface Mission {
  id: string;
  version: number;
  startedAt: number;
  /** The person whom it works for. */
  user: string;
  origin?: Origin;
  /** It was forked or imported, and nobody has taken it up since. Its past is no news. */
  dormant?: true;
  /** Its agents have read knowledge files, the web or an outside tool, so only a person makes its lessons last. */
  exposed?: true;
  /** As it stands now: specialists, a new lead and changed settings included. */
  spec: MissionSpec;
  /** Members who were swapped out. They finish what they were on. */
  former: Member[];
  /** Each member as it was when it was replaced, also by itself or before it came back. Its threads keep their tools. */
  replaced: Member[];
  /** The user's, then the plan's. */
  criteria: (Criterion & { source: 'user' | 'plan' })[];
  criteriaRevision: number;
  /** All verified work that has been merged so far. */
  snapshot: SnapshotId;
  /** For each snapshot, those that it was made from. */
  lineage: Map<SnapshotId, SnapshotId[]>;
  merges: Map<string, Merge>;
  tasks: Map<string, Task>;
  seats: Map<string, Seat>;
  reviews: Map<string, Review>;
  /** Only those still open. */
  requests: Map<string, Request>;
  jobs: Map<string, Job>;
  /** `answer` is the person's own part, where the text also quotes a question. */
  messages: (Message & { answer?: string })[];
  /** What the checks gave on the untouched files. */
  baseline?: CheckResult[];
  /** The latest that was chosen in this cycle. */
  protocol?: ProtocolRun;
  /** The simulated environment. */
  world?: World;
  /** This cycle's surveys and interviews of the simulated population. */
  polls: Map<string, Poll>;
  /** The Leader's thread. */
  leader?: string;
  /** The open or latest review of the deliverable. */
  delivery?: string;
  /** Open from an accepted plan to its checkpoint. */
  round?: { startedAt: number; progress: boolean; timedOut: boolean };
  /** The deliverable's criteria that some Verifier has found met. */
  criteriaMet: string[];
  cycle: number;
  /** A cycle has ended, and neither a sleep nor a word from outside has begun the next. */
  betweenCycles: boolean;
  /** A person has approved a plan. In a mission that runs in cycles, that covers the later ones. */
  planApproved: boolean;
  tally: Tally;
  /** How many ids of each kind have been given out. */
  minted: Record<
    'thread' | 'review' | 'request' | 'message' | 'criterion' | 'conflict' | 'event' | 'poll',
    number
  >;
  /** Since `budgetSince`. */
  spent: Amount;
  budgetSince: number;
  /** By `thread/turn`. */
  loans: Map<string, Amount>;
  /** By model, the first loan that a turn got. Later threads are likely to need as much. */
  firstLoans: Map<string, Amount>;
  /** Models that have answered in this mission. */
  provenModels: string[];
  sleep?: { until: number | null; reason: string };
  pausedAt?: number;
  /** Where it was no person who paused it. */
  pauseReason?: string;
  lastReportAt: number;
  /** It will end this way once every thread is closed. */
  stopping?: { outcome: 'failed' | 'stopped'; reason: string };
  ended?: { outcome: Outcome; reason: string | null };
  /** How often it has come to a halt on a provider, a job or an aborted turn, and how many new results it has had. */
  setbacks?: number;
  results?: number;
  /** The Leader's latest words in a turn that read a person's message. `id` is that turn's. */
  reply?: { id: string; text: string };
  /** The latest result. It outlasts its cycle, and stays through a follow-up. */
  result?: Result;
}
