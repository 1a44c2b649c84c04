import { creditFor } from '../../lessons/provenance.js';
import { BOUNDS } from '../../team/limits.js';
import { hasWork, memberOf, nextId, openReview, openSeat, reviewOf, taskOf } from '../lookups.js';
import type { Review, ReviewOutcome, Submission } from '../review.js';
import { summariseReview } from '../review-summary.js';
import { type Mission, type Task } from '../state.js';
import { escalateTask, markStuck, startAttempt } from './attempts.js';
import { commandRisk, permissionForCheck } from './check-permissions.js';
import type { MissionDecision } from './decision.js';
import { killThread, retireThread } from './dismiss.js';
import { publishResult, requestStop } from './endings.js';
import { openRequest, withdrawRequests } from './requests.js';
import { runningProtocol, stageOf, tasksOfStage } from '../../protocols/index.js';

/** Nobody is asked about a check that is denied, as one can be after a handover or a change of lead. */
export function clearanceOf(
  mission: Mission,
  { task, checks, unsandboxed }: Submission,
): Review['clearance'] {
  if (task === undefined) return 'granted';
  const worker = memberOf(mission, taskOf(mission, task).worker);
  const effects = checks.map((check) => permissionForCheck(mission, worker, check, unsandboxed));
  if (effects.includes('deny')) return 'refused';
  return effects.includes('ask') ? 'needed' : 'granted';
}

export function beginReview(decision: MissionDecision, submission: Submission): void {
  const { state } = decision;
  const review = nextId(state, 'review');
  const { checks, snapshot, unsandboxed } = submission;
  const clearance = clearanceOf(state, submission);
  decision.emit({ type: 'reviewOpened', review, submission, clearance });
  if (clearance !== 'needed') return;
  const risk = commandRisk(state.spec.environment, unsandboxed);
  openRequest(decision, {
    kind: 'action',
    review,
    tool: 'run_command',
    arguments: JSON.stringify({ checks }),
    risk,
    snapshot,
  });
}

function closeReview(
  decision: MissionDecision,
  id: string,
  outcome: ReviewOutcome,
  override?: Review['override'],
): void {
  decision.emit({ type: 'reviewClosed', review: id, outcome, override });
  withdrawRequests(decision, (request) => 'review' in request && request.review === id);
  for (const { thread, verdict } of reviewOf(decision.state, id).panel) {
    if (!verdict) killThread(decision, thread, 'its review is closed');
  }
}

export function voidReview(decision: MissionDecision, id: string | undefined): void {
  const review = openReview(decision.state, id);
  if (review) closeReview(decision, review.id, 'void');
}

/** With those of the stage's dropped tasks, so that starting afresh under another id gains nothing. */
function rejectionsInStage(mission: Mission, { id, stage = '' }: Task): number {
  const counted = tasksOfStage(mission, stage).filter((task) => task.id === id || task.state === 'cancelled');
  return [...mission.reviews.values()].filter(
    ({ task, outcome }) => outcome === 'rejected' && counted.some((one) => one.id === task),
  ).length;
}

function concludeTask(decision: MissionDecision, id: string, review: Review): void {
  const task = taskOf(decision.state, id);
  const cap = runningProtocol(decision.state) && stageOf(decision.state, id)?.attempts;
  if (review.outcome === 'passed') {
    const credit = creditFor(decision.state, review.id, task.thread);
    decision.emit({ type: 'taskDone', task: id, review: review.id, credit });
    if (task.state === 'producing') killThread(decision, task.thread, 'a person passed its earlier work');
    else retireThread(decision, task.thread);
  } else if (
    review.outcome === 'rejected' &&
    cap !== undefined &&
    rejectionsInStage(decision.state, task) >= cap
  ) {
    markStuck(decision, id, { cause: 'rejected', reason: summariseReview(review) });
    requestStop(
      decision,
      'failed',
      `Task ${id} did not pass in the protocol's ${cap} attempts. ${summariseReview(review)}`,
    );
  } else if (
    review.outcome === 'rejected' &&
    task.rejections < (cap ?? decision.state.spec.team.limits.retries)
  ) {
    startAttempt(decision, id, { reason: 'rejected' }, { snapshot: review.snapshot, conflicts: [] });
  } else {
    const cause = review.outcome === 'rejected' ? 'rejected' : 'inconclusive';
    markStuck(decision, id, { cause, reason: summariseReview(review) });
    if (cause === 'inconclusive' && review.checkResults?.some(({ fault }) => fault))
      escalateTask(decision, id, summariseReview(review));
  }
}

function concludeDelivery(decision: MissionDecision, review: Review): void {
  const { state } = decision;
  if (review.outcome === 'passed') {
    // Overridden work stays in the merged files even if its task is later changed or dropped.
    const overridden = state.reviews
      .values()
      .some(({ outcome, override }) => override && outcome === 'passed');
    const { text, snapshot, unchanged } = review;
    const verification = overridden ? 'overridden' : 'verified';
    publishResult(decision, { text, snapshot, unchanged, verification, review: review.id });
  } else if (state.tally.deliveries > state.spec.team.limits.repairs) {
    const reason = `The deliverable did not pass verification in ${state.tally.deliveries} tries. ${summariseReview(review)}`;
    requestStop(decision, 'failed', reason);
  } else {
    decision.emit({ type: 'deliveryReturned', review: review.id });
  }
}

export function concludeReview(
  decision: MissionDecision,
  id: string,
  outcome: ReviewOutcome,
  override?: Review['override'],
): void {
  closeReview(decision, id, outcome, override);
  const review = reviewOf(decision.state, id);
  if (review.task === undefined) concludeDelivery(decision, review);
  else concludeTask(decision, review.task, review);
}

function needsChecks(mission: Mission, review: Review): boolean {
  const guarded = mission.spec.protect.length > 0 && review.snapshot !== review.base;
  return review.checks.length > 0 || review.conflicts.length > 0 || guarded || review.scope !== undefined;
}

/** What a person has just written may change what is wanted, so nothing is delivered past it. */
function leaderOwesReply(mission: Mission): boolean {
  const leader = openSeat(mission, mission.leader);
  return (
    leader !== undefined &&
    (hasWork(leader) || leader.wait?.kind === 'budget') &&
    leader.notices.some(
      (notice) =>
        notice.kind === 'worldEvent' || (notice.kind === 'message' && notice.message.from.kind !== 'agent'),
    )
  );
}

/** Takes an open review as far as it can go: the checks first, so that no model is paid to find what they find. */
export function advanceReview(decision: MissionDecision, review: Review): void {
  if (review.clearance === 'needed') return;
  if (review.clearance === 'refused') return concludeReview(decision, review.id, 'inconclusive');
  if (!review.checkResults && needsChecks(decision.state, review)) {
    if (!decision.state.jobs.has(review.id)) decision.emit({ type: 'checksRequested', review: review.id });
    return;
  }
  const failed = review.checkResults?.filter((check) => !check.passed) ?? [];
  // A check that could not run says nothing of the work, so it costs the Worker no retry.
  if (failed.length > 0)
    return concludeReview(
      decision,
      review.id,
      failed.every(({ fault }) => fault) ? 'inconclusive' : 'rejected',
    );

  const undecided = review.panel.filter(
    ({ verdict, faults }) => !verdict && faults.length <= BOUNDS.verifierRestarts,
  );
  for (const { agent } of undecided.filter(({ thread }) => thread === undefined)) {
    const thread = nextId(decision.state, 'thread');
    const { id, task, snapshot } = review;
    decision.emit({
      type: 'threadAdmitted',
      admission: { thread, role: 'verifier', agent, review: id, task, snapshot },
    });
  }
  // All are heard before the Worker is, so that one retry can answer every finding.
  if (undecided.length > 0) return;
  const verdicts = review.panel.map(({ verdict }) => verdict?.verdict);
  if (verdicts.includes('fail')) concludeReview(decision, review.id, 'rejected');
  else if (verdicts.some((verdict) => verdict !== 'pass'))
    concludeReview(decision, review.id, 'inconclusive');
  else if (review.task !== undefined || !leaderOwesReply(decision.state))
    concludeReview(decision, review.id, 'passed');
}
