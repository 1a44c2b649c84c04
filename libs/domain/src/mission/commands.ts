import type { Amount, Quote } from '../budget/amount.js';
import type { Risk } from '../team/permissions.js';
import type { Member } from '../team/team.js';
import type { TurnReport } from '../thread/turn.js';
import type { ChangedFile, SnapshotId } from '../workspace/snapshot.js';
import type { MissionSettings, MissionSpec } from './mission-spec.js';
import type { PlanInput } from './plan.js';
import type { CheckResult, Evidence, VerdictKind } from './review.js';
import type { Merge } from './state.js';
import { type Case } from '../protocols/protocol-run.js';
import { type Change, type Question } from '../simulated/index.js';

/**
 * The same for people, agents and the engine. An address (`to`, `target`) is `leader`, a member's id, a
 * task's id or a thread's id.
 */
export type SharedCommand =
  /** `interrupt` also ends the recipient's current turn. `all` as the address is a broadcast. */
  | { type: 'prompt'; to: string; text: string; interrupt?: boolean }
  /** `snapshot` is the workspace that an agent hands to its helper. `consult`: it only reads and answers. */
  | { type: 'spawn'; agent?: string; brief: string; consult?: boolean; snapshot?: SnapshotId }
  | { type: 'abort'; target: string }
  | { type: 'kill'; target: string; reason?: string };

/** Only for people, and `start` and `signal` also for schedules. */
export type PersonCommand =
  | { type: 'start'; spec: MissionSpec }
  /** `request` may be left out while only one is open. */
  | { type: 'approve'; request?: string }
  | { type: 'reject'; request?: string; comment?: string }
  | { type: 'answer'; request?: string; text: string }
  /** With no task, the deliverable. */
  | { type: 'override'; task?: string; verdict: 'pass' | 'fail'; note: string }
  | { type: 'changeSettings'; settings: MissionSettings }
  | { type: 'changeLead'; agent: string }
  /** A member that `replaces` itself takes new settings. */
  | { type: 'addMember'; member: Member; replaces?: string }
  /** Something happened outside. It wakes a sleeping mission. */
  | { type: 'signal'; name: string; data?: string }
  /** `basedOn` is the revision that its sender saw. A null `schema` removes it. */
  | { type: 'editWorld'; description?: string; state?: unknown; schema?: unknown; basedOn?: number }
  | { type: 'injectEvent'; event: unknown }
  | { type: 'cancelEvent'; event: string }
  | { type: 'setPopulation'; population: unknown }
  | { type: 'pause' }
  | { type: 'resume' }
  | { type: 'stop'; reason?: string };

export interface FindingInput {
  /** The criterion's number, from 1. */
  criterion: number;
  met: boolean;
  evidence: string[];
  note: string;
}

/** Millionths of a dollar for one token, by model. Null where there is no known price. */
export type Rates = Record<string, { input: number; output: number } | null>;

/** `seen` is the mission's version up to which the agent's model has read its notices. */
export type AgentCommand = { seen: number } & (
  | { type: 'submitPlan'; plan: PlanInput; rates: Rates; cases?: Case[] }
  | { type: 'decideTask'; task: string; decision: 'retry' | 'restart' | 'drop' | 'escalate'; note: string }
  | { type: 'chooseApproach'; task: string; note: string }
  | { type: 'askUser'; question: string; suggestions: string[] }
  /** With a null `until`, only a message or an event wakes it. */
  | { type: 'sleep'; until: number | null; reason: string }
  /** `snapshot` counts only from a lead that works alone. */
  | {
      type: 'finish';
      deliverable: string;
      unchanged?: boolean;
      changed?: ChangedFile[];
      snapshot?: SnapshotId;
    }
  | { type: 'giveUp'; reason: string }
  | {
      type: 'submitWork';
      summary: string;
      snapshot: SnapshotId;
      changed?: ChangedFile[];
      unsandboxed?: boolean;
      nothingNew?: boolean;
      /** A candidate's letter. */
      pick?: string;
    }
  /** `snapshot` is the work so far, for the member who may take it on. */
  | { type: 'reportBlocked'; reason: string; snapshot?: SnapshotId }
  | { type: 'handOver'; agent: string; note: string; snapshot: SnapshotId }
  /** `gathered` comes from the thread's log, never from its model. */
  | { type: 'submitVerdict'; verdict: VerdictKind; findings: FindingInput[]; gathered: Evidence[] }
  | {
      type: 'requestApproval';
      call: string;
      tool: string;
      arguments: string;
      risk: Risk;
      snapshot: SnapshotId;
    }
  | { type: 'act'; action: string; changes: Change[] }
  /** With a `persona`, it is an interview. */
  | { type: 'askPopulation'; questions: Question[]; sample?: number; segment?: string; persona?: string }
  /** Sent before the model is shown such text. */
  | { type: 'readOutsideText' }
  /** `used` is what the turn has spent so far. */
  | { type: 'borrow'; turn: number; used: Amount; quote: Quote }
);

export interface ThreadNews {
  thread: string;
  reports: TurnReport[];
  /** Present once the thread is closed for good. */
  closed?: { readThrough: number };
}

export type EngineCommand =
  /** Does whatever the clock has made due. */
  | { type: 'tick' }
  | ({ type: 'reportThread' } & ThreadNews)
  | { type: 'reportThreads'; threads: ThreadNews[] }
  | { type: 'recordChecks'; review: string; results: CheckResult[] }
  | { type: 'recordBaseline'; results: CheckResult[] }
  | { type: 'recordMerge'; job: string; merge: Merge }
  | { type: 'stallJob'; job: string; reason: string };

export type MissionCommand = SharedCommand | PersonCommand | AgentCommand | EngineCommand;
