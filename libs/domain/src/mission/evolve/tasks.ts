import { known } from '../../log/decider.js';
import type { SnapshotId } from '../../workspace/snapshot.js';
import type { TaskEvent } from '../events.js';
import { openSeat, reviewOf, seatOf, taskOf } from '../lookups.js';
import type { TaskDefinition } from '../plan.js';
import type { Mission, Task } from '../state.js';
import { setCriteria } from './criteria.js';
import type { Evolvers } from './evolvers.js';
import { notify } from './notify.js';
import { tasksOfStage } from '../../protocols/protocol-run.js';
import { isCandidate } from '../approaches.js';

export function recordLineage(mission: Mission, snapshot: SnapshotId, sources: SnapshotId[]): void {
  const all = new Set([...(mission.lineage.get(snapshot) ?? []), ...sources]);
  all.delete(snapshot);
  mission.lineage.set(snapshot, [...all]);
}

function define(mission: Mission, definition: TaskDefinition): Task {
  const old = mission.tasks.get(definition.id);
  // The work of a candidate that lost must not come back with its id.
  const lost = old?.state === 'cancelled' && isCandidate(old);
  mission.tasks.set(definition.id, {
    ...definition,
    state: 'pending',
    revision: (old?.revision ?? 0) + 1,
    attempts: old?.attempts ?? 0,
    rejections: 0,
    decisions: old?.decisions ?? 0,
    chosen: old?.alternative === definition.alternative ? old?.chosen : undefined,
    run: definition.stage === undefined ? undefined : mission.protocol?.number,
    handovers: old?.handovers ?? 0,
    loops: old?.loops ?? 0,
    producers: old?.producers ?? [],
    conflicts: old?.conflicts ?? [],
    thread: old?.thread,
    base: old?.base,
    carry: lost ? undefined : (old?.result?.snapshot ?? old?.carry),
    next: { reason: old?.attempts ? 'revised' : 'first' },
  });
  return taskOf(mission, definition.id);
}

function openRound(mission: Mission, now: number): void {
  mission.round = { startedAt: now, progress: mission.round?.progress ?? false, timedOut: false };
}

export const taskEvolvers: Evolvers<TaskEvent> = {
  planAccepted(mission, { round, plan }, { now }) {
    mission.tally.rounds = round;
    mission.spec.team.members.push(...plan.specialists);
    if (plan.criteria.length > 0) setCriteria(mission, 'plan', plan.criteria);
    // A case is text from outside.
    if (plan.batch) mission.exposed = true;
    if (plan.protocol)
      mission.protocol = {
        ...plan.protocol,
        batch: plan.batch,
        number: (mission.protocol?.number ?? 0) + 1,
        steps: [],
      };
    for (const definition of plan.tasks) define(mission, definition);
    openRound(mission, now);
  },
  stageStarted(mission, { step, tasks, member }, { now }) {
    if (member) mission.spec.team.members.push(member);
    known(mission.protocol, 'a protocol').steps.push(step);
    if (tasks.length === 0)
      for (const planned of tasksOfStage(mission, step.stage))
        planned.dependsOn = [...new Set([...planned.dependsOn, ...step.after])];
    for (const definition of tasks) define(mission, definition);
    // Each stage has the whole of a round's time.
    openRound(mission, now);
  },
  protocolFinished(mission) {
    known(mission.protocol, 'a protocol').finished = true;
  },
  conflictTaskAdded(mission, { task, merge }) {
    mission.minted.conflict += 1;
    Object.assign(define(mission, task), { carry: merge.snapshot, conflicts: merge.conflicts });
  },
  attemptStarted(mission, { task: id, attempt, thread, reason, note, start }) {
    const task = taskOf(mission, id);
    const seat = seatOf(mission, thread);
    if (reason === 'rejected') task.rejections += 1;
    if (start) {
      // A thread that goes on from unverified work keeps its base, so that the whole change is judged.
      if (reason !== 'handover' && reason !== 'rejected') task.base = start.snapshot;
      task.conflicts = [...new Set([...task.conflicts, ...start.conflicts])];
    }
    if (!task.producers.includes(seat.agent)) task.producers.push(seat.agent);
    Object.assign(task, { state: 'producing', attempts: attempt, thread, obstacle: undefined });
    if (attempt > 1 && reason !== 'handover') seat.purpose = 'retrying';
    else if (id.startsWith('conflict-')) seat.purpose = 'merging';
    if (reason !== 'first') notify(mission, thread, { kind: 'attempt', reason, note, review: task.review });
  },
  taskDone(mission, { task: id, review: reviewId }, { now }) {
    const { snapshot, text, override, nothingNew, pick } = reviewOf(mission, reviewId);
    const task = taskOf(mission, id);
    task.result = { snapshot, summary: text, overridden: override !== undefined, nothingNew, pick };
    Object.assign(task, { state: 'done', obstacle: undefined });
    // In a mission that was taken up again there may be no round, and only a checkpoint merges the work.
    (mission.round ??= { startedAt: now, progress: true, timedOut: false }).progress = true;
  },
  taskStuck(mission, { task: id, state, obstacle }) {
    const task = taskOf(mission, id);
    Object.assign(task, { state, obstacle });
    if (obstacle.cause === 'loop') task.loops += 1;
    // A second loop on one task goes to a person instead.
    if (obstacle.cause !== 'loop' || task.loops < 2)
      notify(mission, mission.leader, { kind: 'decide', task: id });
  },
  taskDecided(mission, { task: id, decision, note }, { now }) {
    const task = taskOf(mission, id);
    if (decision === 'drop') Object.assign(task, { state: 'cancelled', obstacle: undefined });
    if (decision !== 'retry' && decision !== 'restart') return;
    Object.assign(task, {
      state: 'pending',
      rejections: 0,
      obstacle: undefined,
      next: { reason: decision, note },
    });
    task.decisions += 1;
    if (decision === 'retry' && !openSeat(mission, task.thread)) task.next.reason = 'restart';
    // A person can send back a task that was done. Its work is the start of the next attempt.
    if (task.result) Object.assign(task, { carry: task.result.snapshot, result: undefined });
    if (mission.round?.timedOut ?? true) openRound(mission, now);
  },
  taskUnblocked(mission, { task }) {
    Object.assign(taskOf(mission, task), { state: 'pending', obstacle: undefined });
  },
  taskHandedOver(mission, { task: id, worker }) {
    const task = taskOf(mission, id);
    task.worker = worker;
    task.handovers += 1;
  },
  taskCancelled(mission, { task }) {
    taskOf(mission, task).state = 'cancelled';
  },
  casesCancelled(mission, { tasks }) {
    for (const task of tasks) taskOf(mission, task).state = 'cancelled';
  },
  approachChosen(mission, { task }, { now }) {
    taskOf(mission, task).chosen = true;
    // Only a checkpoint merges the work.
    mission.round ??= { startedAt: now, progress: true, timedOut: false };
  },
  baselineRequested(mission, { checks }) {
    mission.jobs.set('baseline', { id: 'baseline', kind: 'baseline', checks });
  },
  baselineFinished(mission, { results }) {
    mission.baseline = results;
    mission.jobs.delete('baseline');
  },
  mergeRequested(mission, { job, sources }) {
    mission.jobs.set(job, { id: job, kind: 'merge', sources });
  },
  mergeFinished(mission, { job: id, merge }) {
    const job = known(mission.jobs.get(id), id);
    if (job.kind === 'merge') recordLineage(mission, merge.snapshot, job.sources);
    mission.merges.set(id, merge);
    mission.jobs.delete(id);
  },
  jobStalled(mission, { job, reason }) {
    mission.setbacks = (mission.setbacks ?? 0) + 1;
    known(mission.jobs.get(job), job).stalled = reason;
  },
  jobResumed(mission, { job }) {
    known(mission.jobs.get(job), job).stalled = undefined;
  },
  roundTimedOut(mission) {
    known(mission.round, 'a round').timedOut = true;
  },
  checkpointReached(mission, { snapshot, quiet }) {
    mission.tally.idleCheckpoints = mission.round?.progress ? 0 : mission.tally.idleCheckpoints + 1;
    Object.assign(mission, { snapshot, round: undefined });
    seatOf(mission, mission.leader).purpose = 'merging';
    if (!quiet) notify(mission, mission.leader, { kind: 'checkpoint' });
  },
};
