import { digest } from '../../log/ids.js';
import type { SnapshotId } from '../../workspace/snapshot.js';
import { isCandidate } from '../approaches.js';
import { headsOf } from '../lineage.js';
import { nextId, openSeat, requestOf, taskOf, tasksIn, unfinishedTasks } from '../lookups.js';
import type { Merge, Task } from '../state.js';
import { markStuck, startAttempt } from './attempts.js';
import { isGroundKnown } from './baseline.js';
import type { MissionDecision } from './decision.js';
import { abortTurn } from './dismiss.js';
import { openRequest, withdrawRequests } from './requests.js';
import { beginReview } from './reviews.js';
import { isEarly } from '../../protocols/index.js';

/** The snapshots as one. Undefined until the merge, which this orders, has been made. */
function mergeOf(decision: MissionDecision, snapshots: SnapshotId[]): Merge | undefined {
  const { state } = decision;
  const sources = headsOf(state, [state.snapshot, ...snapshots]).sort();
  if (sources.length <= 1) return { snapshot: sources[0] ?? state.snapshot, conflicts: [] };
  const job = `merge-${digest(16, ...sources)}`;
  if (!state.merges.has(job) && !state.jobs.has(job)) decision.emit({ type: 'mergeRequested', job, sources });
  return state.merges.get(job);
}

/** Dropping a task blocks those that depend on it, and bringing it back frees them. */
export function followDependencies(decision: MissionDecision): void {
  for (const task of tasksIn(decision.state, 'pending', 'blocked')) {
    const dropped = task.dependsOn.filter((id) => taskOf(decision.state, id).state === 'cancelled');
    if (task.state === 'pending' && dropped.length > 0) {
      markStuck(decision, task.id, {
        cause: 'dependency',
        reason: `It depends on ${dropped.join(', ')}, which was dropped.`,
      });
    } else if (task.obstacle?.cause === 'dependency' && dropped.length === 0) {
      withdrawRequests(decision, (request) => request.kind === 'escalation' && request.task === task.id);
      decision.emit({ type: 'taskUnblocked', task: task.id });
    }
  }
}

/** False while the task waits for the merge of its dependencies, or for the baseline. */
function start(decision: MissionDecision, task: Task): boolean {
  const { state } = decision;
  const last = state.reviews.get(task.review ?? '');
  if (task.next.reason === 'retry' && last?.outcome === 'inconclusive' && last.attempt === task.attempts) {
    // Nobody found fault with the work, so it is judged again as it is.
    const { id, clearance, checkResults, panel, outcome, override, ...submission } = last;
    beginReview(decision, { ...submission, note: task.next.note });
    return true;
  }
  if (!isGroundKnown(decision, task.worker)) return false;
  const inherited = task.dependsOn.flatMap((id) => taskOf(state, id).result?.snapshot ?? []);
  const sources = openSeat(state, task.thread)
    ? []
    : [...inherited, ...(task.carry === undefined ? [] : [task.carry])];
  const merge = mergeOf(decision, sources);
  if (merge) startAttempt(decision, task.id, task.next, merge);
  return merge !== undefined;
}

/** A task starts the moment that its own dependencies are done and a place is free. */
export function startReadyTasks(decision: MissionDecision): void {
  const { state } = decision;
  let free = state.spec.team.limits.membersAtOnce - tasksIn(state, 'producing', 'verifying').length;
  if (free <= 0) return;
  const ready = tasksIn(state, 'pending')
    .filter(
      (task) => !isEarly(state, task) && task.dependsOn.every((id) => taskOf(state, id).state === 'done'),
    )
    .sort((a, b) => Math.sign(b.attempts) - Math.sign(a.attempts));
  for (const task of ready) {
    if (free > 0 && start(decision, task)) free -= 1;
  }
}

function addConflictTask(decision: MissionDecision, merge: Merge): void {
  const { team } = decision.state.spec;
  const done = tasksIn(decision.state, 'done').map((task) => `- ${task.id}: ${task.title}`);
  decision.emit({
    type: 'conflictTaskAdded',
    merge,
    task: {
      id: nextId(decision.state, 'conflict'),
      title: 'Resolve the conflicts between finished tasks',
      brief: `These finished tasks were merged, and some changed the same files:\n${done.join('\n')}\n\nResolve the conflicts so that the purpose of every change is kept. Change nothing else.`,
      criteria: [
        `The conflicts in ${merge.conflicts.join(', ')} are resolved, and the purpose of each side is kept.`,
      ],
      dependsOn: [],
      checks: [],
      worker: team.defaultWorker,
      verifiers: team.defaultVerifiers,
    },
  });
}

/** Once no task is left, merges the verified work and hands the round back to the Leader. */
export function reachCheckpoint(decision: MissionDecision): void {
  const { state } = decision;
  if (unfinishedTasks(state).length > 0) return;
  const merge = mergeOf(
    decision,
    tasksIn(state, 'done').flatMap((task) => (isCandidate(task) ? [] : (task.result?.snapshot ?? []))),
  );
  if (!merge || (!state.round && merge.snapshot === state.snapshot)) return;
  if (merge.conflicts.length > 0) return addConflictTask(decision, merge);

  // An approval is bound to the snapshot, and the Leader's is about to move.
  if (merge.snapshot !== state.snapshot && requestOf(state, state.leader)) abortTurn(decision, state.leader);
  const idle = state.round?.progress === false ? state.tally.idleCheckpoints + 1 : 0;
  const quiet = idle > state.spec.team.limits.idleCheckpoints;
  decision.emit({ type: 'checkpointReached', snapshot: merge.snapshot, quiet });
  if (quiet) {
    const question = `${idle} rounds in a row have ended with nothing newly verified. How should the Leader go on?`;
    openRequest(decision, { kind: 'escalation', question });
  }
}
