import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import { BOUNDS } from '../../team/limits.js';
import type { SnapshotId } from '../../workspace/snapshot.js';
import type { AgentCommand } from '../commands.js';
import { childrenOf, findMember, memberOf, taskOf } from '../lookups.js';
import type { Mission, Seat, Task } from '../state.js';
import { markStuck, startAttempt } from './attempts.js';
import { actingSeat, requireRead, type MissionDecision } from './decision.js';
import { retireThread } from './dismiss.js';
import { taskChecks } from './required-checks.js';
import { beginReview } from './reviews.js';
import { endHelper, workingMember } from './spawning.js';
import { candidatesFor, mayFindNothing, stageOf } from '../../protocols/index.js';
import { labelled, simulationCriteria } from './polling.js';

function taskInHand({ state }: MissionDecision, seat: Seat): Task {
  const task = taskOf(state, seat.task);
  if (task.state !== 'producing' || task.thread !== seat.thread) {
    refuse('conflict', `Task ${task.id} is ${task.state}, and not yours to work on now. End your turn.`);
  }
  return task;
}

/** A stage is skipped on this claim, so it is verified too. */
const NOTHING_FOUND = 'Its Worker reports nothing to mend, and that is right.';

function pickOf(task: Task, letter = ''): string | undefined {
  if (!task.compares) return undefined;
  const candidates = candidatesFor(task);
  return (
    candidates.get(
      letter
        .replace(/^candidate/i, '')
        .trim()
        .toUpperCase(),
    ) ?? refuse('invalid', `Not handed in: set \`pick\` to one of ${[...candidates.keys()].join(', ')}.`)
  );
}

export function submitWork(decision: MissionDecision, command: OfType<AgentCommand, 'submitWork'>): void {
  const seat = actingSeat(decision, 'worker', 'helper', 'consultant');
  requireRead(seat, command.seen);
  const helpers = childrenOf(decision.state, seat.thread).map((child) => child.thread);
  if (helpers.length > 0) {
    refuse(
      'conflict',
      `Your helpers are still at work: ${helpers.join(', ')}. End your turn to wait for them, or kill them.`,
    );
  }
  const { summary: text, snapshot } = command;
  if (seat.role !== 'worker') return endHelper(decision, seat, { ok: true, text, snapshot });
  const task = taskInHand(decision, seat);
  const base = task.base ?? seat.snapshot;
  const { readOnly, tasks: kind } = stageOf(decision.state, task.id) ?? {};
  // Conflicts that it started from must still be resolved, or their markers would pass into later work.
  const discarded = readOnly && task.conflicts.length === 0;
  const nothingNew = (mayFindNothing(decision.state, task.id) && command.nothingNew) || undefined;
  const criteria = [...task.criteria, ...(nothingNew && kind !== 'replies' ? [NOTHING_FOUND] : [])];
  beginReview(decision, {
    task: task.id,
    attempt: task.attempts,
    base,
    ...(discarded ? { snapshot: base, changed: [] } : { snapshot, changed: command.changed }),
    text: labelled(decision.state, text, task.id),
    nothingNew,
    pick: pickOf(task, command.pick),
    producers: task.producers,
    criteria: [
      ...criteria.map((criterion, index) => ({
        id: `${task.id}/${task.revision}/${index + 1}`,
        text: criterion,
      })),
      ...simulationCriteria(decision.state),
    ],
    revision: task.revision,
    checks: taskChecks(decision.state, task, text),
    scope: discarded ? undefined : readOnly ? [] : task.scope,
    unsandboxed: command.unsandboxed,
    conflicts: task.conflicts,
    verifiers: task.verifiers,
  });
}

function passOn(
  decision: MissionDecision,
  task: Task,
  worker: string,
  snapshot: SnapshotId,
  note: string,
): void {
  decision.emit({ type: 'taskHandedOver', task: task.id, worker, snapshot, note });
  retireThread(decision, task.thread);
  startAttempt(decision, task.id, { reason: 'handover', note }, { snapshot, conflicts: [] });
}

/** The nearest Worker up the line of reporting. Undefined where the line reaches the lead first. */
function superiorOf(mission: Mission, agent: string): string | undefined {
  const above = findMember(mission, memberOf(mission, agent).reportsTo ?? '');
  if (!above || above.id === mission.spec.team.lead) return undefined;
  return above.role === 'worker' ? above.id : superiorOf(mission, above.id);
}

export function reportBlocked(
  decision: MissionDecision,
  { reason, snapshot, seen }: OfType<AgentCommand, 'reportBlocked'>,
): void {
  const seat = actingSeat(decision, 'worker', 'helper');
  requireRead(seat, seen);
  if (seat.role === 'helper') return endHelper(decision, seat, { ok: false, text: reason });
  const task = taskInHand(decision, seat);
  const superior = task.handovers < BOUNDS.handovers ? superiorOf(decision.state, seat.agent) : undefined;
  if (superior === undefined) return markStuck(decision, task.id, { cause: 'gaveUp', reason });
  const note = `${seat.agent}, who reports to you, is blocked: ${reason}`;
  passOn(decision, task, superior, snapshot ?? seat.snapshot, note);
}

export function handOver(decision: MissionDecision, command: OfType<AgentCommand, 'handOver'>): void {
  const seat = actingSeat(decision, 'worker');
  requireRead(seat, command.seen);
  const task = taskInHand(decision, seat);
  const { id: worker } = workingMember(decision.state, command.agent);
  if (stageOf(decision.state, task.id)?.independent)
    refuse('forbidden', 'This task is for a member who had no hand in the work.');
  if (worker === seat.agent) refuse('invalid', 'The task is yours already.');
  if (task.handovers >= BOUNDS.handovers)
    refuse('limit', 'This task has changed hands too often. Finish it, or call report_blocked.');
  passOn(decision, task, worker, command.snapshot, command.note);
}
