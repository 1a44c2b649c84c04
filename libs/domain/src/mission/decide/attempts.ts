import { nextId, openSeat, taskOf } from '../lookups.js';
import type { AttemptReason } from '../notice.js';
import type { Merge, Obstacle } from '../state.js';
import type { MissionDecision } from './decision.js';
import { killChildren } from './dismiss.js';
import { openRequest } from './requests.js';

/** Goes on in the task's own thread while that is open. Otherwise a new thread begins at `start`. */
export function startAttempt(
  decision: MissionDecision,
  id: string,
  { reason, note }: { reason: AttemptReason; note?: string },
  start: Merge,
): void {
  const task = taskOf(decision.state, id);
  const attempt = { type: 'attemptStarted', task: id, attempt: task.attempts + 1, reason, note } as const;
  const seat = openSeat(decision.state, task.thread);
  if (seat) {
    decision.emit({ ...attempt, thread: seat.thread });
    return;
  }
  const thread = nextId(decision.state, 'thread');
  const { snapshot } = start;
  decision.emit({
    type: 'threadAdmitted',
    admission: { thread, role: 'worker', agent: task.worker, task: id, snapshot },
  });
  decision.emit({ ...attempt, thread, start });
}

export function escalateTask(decision: MissionDecision, task: string, why: string): void {
  openRequest(decision, { kind: 'escalation', task, question: `Task ${task} needs your decision. ${why}` });
}

/** Puts a task before the Leader, or before a person once it has looped twice. */
export function markStuck(decision: MissionDecision, id: string, obstacle: Obstacle): void {
  const { thread } = taskOf(decision.state, id);
  if (thread !== undefined) killChildren(decision, thread, 'its task is stuck');
  const state = obstacle.cause === 'rejected' ? 'failed' : 'blocked';
  decision.emit({ type: 'taskStuck', task: id, state, obstacle });
  decision.emit({
    type: 'reportIssued',
    kind: 'blocked',
    text: `Task ${id} is ${state}: ${obstacle.reason}`,
  });
  if (obstacle.cause === 'loop' && taskOf(decision.state, id).loops > 1) {
    escalateTask(decision, id, `It looped again after the Leader stepped in: ${obstacle.reason}`);
  }
}
