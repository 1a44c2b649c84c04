import type { ChangedFile, SnapshotId } from '../workspace/snapshot.js';

/** People and models see a criterion's number, which can shift. The id never does. */
export interface Criterion {
  id: string;
  text: string;
}

/** A recorded tool result of a Verifier. */
export interface Evidence {
  id: string;
  thread: string;
  /** The version of the thread's commit that holds the result. */
  version: number;
  /** The submitted snapshot that the Verifier was given. */
  snapshot: SnapshotId;
  tool: string;
  kind: 'read' | 'executed';
  /** Why it cannot support a pass. */
  flaw?: string;
}

export type VerdictKind = 'pass' | 'fail' | 'inconclusive';

export interface Finding {
  /** The criterion's id. */
  criterion: string;
  met: boolean;
  evidence: Evidence[];
  note: string;
}

export interface Verdict {
  verdict: VerdictKind;
  findings: Finding[];
}

export interface CheckResult {
  /** The command, or the name of a check built into the engine. */
  name: string;
  passed: boolean;
  output: string;
  /** What fails nothing by itself, but is put before the Verifiers and shown with the result. */
  flags?: string[];
  /** Why the surroundings, and not the work, made it fail. */
  fault?: string;
  /** The names of the tests that failed, as far as its output shows them. */
  failures?: string[];
  /** The blob of the whole output, where `output` is cut down. */
  log?: string;
}

/** One Verifier's place in a review. */
export interface Panelist {
  agent: string;
  /** Absent before its thread opens, and after that thread failed. */
  thread?: string;
  faults: string[];
  verdict?: Verdict;
}

/** What a review judges, and by what. None of it changes while the review is open. */
export interface Submission {
  /** Absent for the mission's deliverable. */
  task?: string;
  attempt: number;
  base: SnapshotId;
  snapshot: SnapshotId;
  /** The first files that differ between the two, for briefs. */
  changed?: ChangedFile[];
  /** The Worker's summary, or the deliverable's text. */
  text: string;
  /** The Leader says that this cycle found nothing new. */
  unchanged?: boolean;
  /** Every agent that had a hand in it. */
  producers: string[];
  criteria: Criterion[];
  revision: number;
  checks: string[];
  /** The stack runs commands with no sandbox, which raises their risk. */
  unsandboxed?: boolean;
  /** The only paths that it may change. */
  scope?: string[];
  /** Files in which no conflict marker may be left. */
  conflicts: string[];
  verifiers: string[];
  /** Its Worker says that it has nothing to report, or to add. */
  nothingNew?: boolean;
  /** The candidate that it picks. */
  pick?: string;
  /** The Leader's note, when the same work is verified again. */
  note?: string;
}

export type ReviewOutcome =
  | 'passed'
  | 'rejected'
  /** Nobody could tell: a Verifier said so or kept failing, or the checks were not allowed to run. */
  | 'inconclusive'
  /** What it judged is no longer wanted. */
  | 'void';

export interface Review extends Submission {
  id: string;
  /** Whether the checks may run. Only those that the Leader wrote can need a person's word. */
  clearance: 'granted' | 'needed' | 'refused';
  checkResults?: CheckResult[];
  panel: Panelist[];
  outcome?: ReviewOutcome;
  /** It had closed before the mission was forked, so its lesson is the original's to learn. */
  inherited?: true;
  /** The person who set the outcome in place of the Verifiers, and why. */
  override?: { by: string; note: string };
}
