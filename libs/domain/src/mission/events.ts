import type { Amount } from '../budget/amount.js';
import type { Credit } from '../lessons/provenance.js';
import type { Limits } from '../team/limits.js';
import type { Member } from '../team/team.js';
import type { TurnReport } from '../thread/turn.js';
import type { SnapshotId } from '../workspace/snapshot.js';
import type { MissionSpec } from './mission-spec.js';
import type { AttemptReason, Message } from './notice.js';
import type { Plan, TaskDefinition } from './plan.js';
import type { CheckResult, Review, ReviewOutcome, Submission, Verdict } from './review.js';
import type { Admission, Merge, Obstacle, Outcome, Request, Result, Wait } from './state.js';
import { type Step } from '../protocols/protocol-run.js';
import { type Change, type PollDefinition, type Population, type WorldEvent } from '../simulated/index.js';
import type { MissionCopied } from '../copy/origin.js';

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.

export type ReportKind = 'started' | 'blocked' | 'decision' | 'completed' | 'progress';

export interface SettingChanges {
  criteria?: string[];
  qualitySignals?: string[];
  budget?: Amount;
  limits?: Partial<Limits>;
  deadline?: number;
  reportEverySeconds?: number;
}

export type LifecycleEvent =
  | { type: 'missionStarted'; spec: MissionSpec }
  | { type: 'settingsChanged'; changes: SettingChanges }
  | { type: 'leadChanged'; agent: string }
  | { type: 'memberJoined'; member: Member; replaces?: string }
  | { type: 'outsideTextRead' }
  | { type: 'missionPaused' }
  | { type: 'missionResumed' }
  | { type: 'sleepStarted'; until: number | null; reason: string }
  /** `lateMs` is present when the alarm could not ring on time. */
  | { type: 'missionWoke'; reason: string; lateMs?: number }
  | { type: 'budgetRenewed'; since: number }
  | { type: 'reportIssued'; kind: ReportKind; text: string }
  | { type: 'requestOpened'; request: Request }
  | {
      type: 'requestClosed';
      request: string;
      answer: 'approved' | 'rejected' | 'answered' | 'withdrawn';
      text?: string;
    }
  /** In a mission that runs until it is stopped, this also ends the cycle. */
  | { type: 'resultPublished'; result: Result; credit?: Credit }
  | { type: 'stopRequested'; outcome: 'failed' | 'stopped'; reason: string }
  | { type: 'missionEnded'; outcome: Outcome; reason: string | null }
  | { type: 'missionReopened' }
  | MissionCopied;

export type TaskEvent =
  | { type: 'planAccepted'; round: number; plan: Plan }
  /** The engine's own task, which starts from a merge that has conflicts. */
  | { type: 'conflictTaskAdded'; task: TaskDefinition; merge: Merge }
  | {
      type: 'attemptStarted';
      task: string;
      attempt: number;
      thread: string;
      reason: AttemptReason;
      note?: string;
      /** Present when the attempt opens a new thread. */
      start?: Merge;
    }
  | { type: 'taskDone'; task: string; review: string; credit?: Credit }
  | { type: 'taskStuck'; task: string; state: 'blocked' | 'failed'; obstacle: Obstacle }
  | { type: 'taskDecided'; task: string; decision: 'retry' | 'restart' | 'drop' | 'escalate'; note: string }
  /** What blocked it was a dropped dependency, which a later plan brought back. */
  | { type: 'taskUnblocked'; task: string }
  | { type: 'taskHandedOver'; task: string; worker: string; snapshot: SnapshotId; note: string }
  | { type: 'taskCancelled'; task: string }
  /** A batch's cases that had not begun. */
  | { type: 'casesCancelled'; tasks: string[] }
  /** The other tasks with its label are cancelled in the same commit. */
  | { type: 'approachChosen'; task: string; note: string }
  /** `tasks` are those that the engine makes for it, and `member` joins the team to do them. */
  | { type: 'stageStarted'; step: Step; tasks: TaskDefinition[]; member?: Member }
  | { type: 'protocolFinished' }
  | { type: 'baselineRequested'; checks: string[] }
  | { type: 'baselineFinished'; results: CheckResult[] }
  | { type: 'mergeRequested'; job: string; sources: SnapshotId[] }
  | { type: 'mergeFinished'; job: string; merge: Merge }
  | { type: 'jobStalled'; job: string; reason: string }
  | { type: 'jobResumed'; job: string }
  | { type: 'roundTimedOut' }
  /** `quiet`: the Leader is not woken, since a person is asked first. */
  | { type: 'checkpointReached'; snapshot: SnapshotId; quiet: boolean };

export type ReviewEvent =
  | { type: 'reviewOpened'; review: string; submission: Submission; clearance: Review['clearance'] }
  | { type: 'checksRequested'; review: string }
  | { type: 'checksFinished'; review: string; results: CheckResult[] }
  | { type: 'verdictRecorded'; review: string; thread: string; verdict: Verdict }
  | { type: 'verifierFailed'; review: string; thread: string; reason: string }
  /** An override can close a review a second time. The last outcome holds. */
  | { type: 'reviewClosed'; review: string; outcome: ReviewOutcome; override?: Review['override'] }
  | { type: 'deliveryReturned'; review: string };

export type SeatEvent =
  | { type: 'threadAdmitted'; admission: Admission }
  /** `total` replaces the turn's earlier loan. A thread that waited for funds gets it before its turn begins. */
  | { type: 'loanGranted'; thread: string; turn: number; total: Amount }
  | { type: 'turnReported'; thread: string; report: TurnReport }
  | { type: 'threadReminded'; thread: string }
  | { type: 'threadWaiting'; thread: string; wait: Wait }
  | { type: 'threadResumed'; thread: string }
  | { type: 'messageSent'; message: Message; wakes: boolean }
  /** The recipient's thread ended before a request held the message. */
  | { type: 'messageBounced'; message: string }
  | { type: 'helperEnded'; thread: string; ok: boolean; text: string; snapshot?: SnapshotId }
  | { type: 'turnAbortRequested'; thread: string }
  | { type: 'threadRetired'; thread: string }
  | { type: 'threadKilled'; thread: string; reason: string }
  | { type: 'threadClosed'; thread: string };

export type SimulationEvent =
  | { type: 'worldEdited'; description: string; state: unknown; schema?: unknown }
  | { type: 'worldActedOn'; action: string; changes: Change[] }
  | { type: 'worldEventScheduled'; event: WorldEvent }
  | { type: 'worldEventCancelled'; event: string }
  /** With a `problem`, its changes no longer fitted the state, and were not made. */
  | { type: 'worldEventHappened'; event: WorldEvent; problem?: string }
  | { type: 'populationSet'; population: Population }
  | { type: 'pollOpened'; poll: PollDefinition }
  /** A null `text`: it gave no answer. */
  | { type: 'personaAnswered'; poll: string; persona: string; text: string | null }
  | { type: 'pollClosed'; poll: string };

export type MissionEvent = LifecycleEvent | TaskEvent | ReviewEvent | SeatEvent | SimulationEvent;
