import { creditFor } from '../../lessons/provenance.js';
import { openSeats, tasksIn } from '../lookups.js';
import type { Outcome, Result } from '../state.js';
import type { MissionDecision } from './decision.js';
import { killThread, retireThread } from './dismiss.js';
import { withdrawRequests } from './requests.js';

export function endMission(decision: MissionDecision, outcome: Outcome, reason: string | null): void {
  decision.emit({ type: 'missionEnded', outcome, reason });
  decision.emit({
    type: 'reportIssued',
    kind: 'completed',
    text: `The mission ended as ${outcome}. ${reason ?? ''}`.trim(),
  });
}

/** In one event: a commit that is slow to decide keeps losing to those of the cases at work, and a stop must not. */
export function cancelWaitingCases(decision: MissionDecision): void {
  const tasks = tasksIn(decision.state, 'pending')
    .filter((task) => task.case !== undefined && task.attempts === 0)
    .map(({ id }) => id);
  if (tasks.length > 0) decision.emit({ type: 'casesCancelled', tasks });
}

/** The answers so far are paid for, and are kept. */
function closePolls(decision: MissionDecision): void {
  for (const { id, closed } of decision.state.polls.values())
    if (!closed) decision.emit({ type: 'pollClosed', poll: id });
}

/** The mission ends once every thread has confirmed that it is closed. */
export function requestStop(decision: MissionDecision, outcome: 'failed' | 'stopped', reason: string): void {
  if (decision.state.stopping) return;
  decision.emit({ type: 'stopRequested', outcome, reason });
  withdrawRequests(decision, () => true);
  for (const review of decision.state.reviews.values()) {
    if (!review.outcome) decision.emit({ type: 'reviewClosed', review: review.id, outcome: 'void' });
  }
  cancelWaitingCases(decision);
  for (const task of tasksIn(decision.state, 'pending', 'producing', 'verifying')) {
    decision.emit({ type: 'taskCancelled', task: task.id });
  }
  for (const thread of decision.state.seats.keys()) killThread(decision, thread, `the mission ${outcome}`);
  closePolls(decision);
}

const CAVEATS: Record<Result['verification'], string | null> = {
  verified: null,
  overridden: 'A person overrode a verdict, so not all of this was passed by a Verifier.',
  unverified: 'A direct answer, unverified: no Verifier has checked it.',
};

export function publishResult(decision: MissionDecision, result: Result): void {
  const { spec, cycle, leader } = decision.state;
  const credit = result.review === undefined ? undefined : creditFor(decision.state, result.review, leader);
  decision.emit({ type: 'resultPublished', result, credit });
  if (spec.untilStopped) {
    // Its tasks may depend on those that the cycle has just forgotten.
    withdrawRequests(decision, (request) => request.kind === 'plan');
    if (!result.unchanged)
      decision.emit({ type: 'reportIssued', kind: 'completed', text: `Cycle ${cycle} has a new result.` });
    return;
  }
  for (const { thread } of openSeats(decision.state)) {
    if (thread === decision.state.leader) retireThread(decision, thread);
    else killThread(decision, thread, 'the mission has ended');
  }
  closePolls(decision);
  withdrawRequests(decision, () => true);
  endMission(
    decision,
    result.verification === 'unverified' ? 'answered' : 'delivered',
    CAVEATS[result.verification],
  );
}
