import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import { BOUNDS } from '../../team/limits.js';
import { candidatesOf } from '../approaches.js';
import type { AgentCommand } from '../commands.js';
import { escalationOf, openReview, requestsOf, tasksIn, unfinishedTasks } from '../lookups.js';
import { type Mission, type Task } from '../state.js';
import { escalateTask } from './attempts.js';
import { actingSeat, requireNewCycle, requireRead, requireText, type MissionDecision } from './decision.js';
import { killThread } from './dismiss.js';
import { publishResult, requestStop } from './endings.js';
import { openRequest, withdrawRequests } from './requests.js';
import { deliveryChecks } from './required-checks.js';
import { beginReview, voidReview } from './reviews.js';
import { runningProtocol, isRequired } from '../../protocols/index.js';
import { labelled, simulationCriteria } from './polling.js';
import { shorten } from '../review-summary.js';

export function decideTask(decision: MissionDecision, command: OfType<AgentCommand, 'decideTask'>): void {
  actingSeat(decision, 'leader');
  const { state } = decision;
  const { task: id, decision: choice, note } = command;
  const task =
    state.tasks.get(id) ??
    refuse('notFound', `There is no task "${id}". The tasks are: ${[...state.tasks.keys()].join(', ')}.`);
  const stuck = task.state === 'blocked' || task.state === 'failed';
  if (
    task.state === 'done' ||
    task.state === 'cancelled' ||
    (!stuck && choice !== 'drop' && choice !== 'restart')
  ) {
    refuse('conflict', `Task ${id} is ${task.state}, so there is nothing to ${choice}.`);
  }
  if (choice === 'drop' && id.startsWith('conflict-')) {
    refuse(
      'conflict',
      'Verified work cannot be delivered until this conflict is resolved. Retry, restart or escalate it.',
    );
  }
  if (choice === 'drop' && isRequired(state, task))
    refuse('conflict', `The protocol cannot go on without task ${id}. Retry, restart or escalate it.`);
  if (choice !== 'drop' && escalationOf(state, id))
    refuse('conflict', `Task ${id} is waiting for a person's decision.`);
  if (choice === 'retry' || choice === 'restart') {
    if (task.obstacle?.cause === 'dependency') {
      refuse(
        'conflict',
        `Task ${id} depends on a dropped task. Change its dependsOn with submit_plan, or drop it.`,
      );
    }
    if (task.decisions >= BOUNDS.decisions) {
      refuse(
        'limit',
        `Task ${id} has had its ${BOUNDS.decisions} further chances. ${isRequired(state, task) ? 'Escalate it.' : 'Change it with submit_plan, drop it, or escalate it.'}`,
      );
    }
  }
  if (choice === 'drop' || choice === 'restart') {
    voidReview(decision, task.review);
    killThread(decision, task.thread, `the Leader chose to ${choice} its task`);
    withdrawRequests(decision, (request) => request.kind === 'escalation' && request.task === id);
  }
  decision.emit({ type: 'taskDecided', task: id, decision: choice, note });
  if (choice === 'escalate') escalateTask(decision, id, note);
}

export function chooseApproach(
  decision: MissionDecision,
  { task: id, note }: OfType<AgentCommand, 'chooseApproach'>,
): void {
  actingSeat(decision, 'leader');
  const candidates = candidatesOf(decision.state);
  if (runningProtocol(decision.state)) refuse('conflict', "The protocol's judge picks the candidate.");
  const task =
    candidates.find((candidate) => candidate.id === id) ??
    refuse(
      'conflict',
      `Only a verified alternative can be chosen. Those are: ${candidates.map((candidate) => candidate.id).join(', ') || 'none'}.`,
    );
  keepApproach(decision, task, note);
}

export function cancelTask(decision: MissionDecision, { id, review, thread }: Task, why: string): void {
  voidReview(decision, review);
  killThread(decision, thread, why);
  withdrawRequests(decision, (request) => request.kind === 'escalation' && request.task === id);
  decision.emit({ type: 'taskCancelled', task: id });
}

export function keepApproach(decision: MissionDecision, { id, alternative }: Task, note: string): void {
  for (const rival of decision.state.tasks.values()) {
    if (rival.alternative !== alternative || rival.id === id || rival.state === 'cancelled') continue;
    cancelTask(decision, rival, 'another approach was chosen');
  }
  decision.emit({ type: 'approachChosen', task: id, note });
}

export function askUser(decision: MissionDecision, command: OfType<AgentCommand, 'askUser'>): void {
  requireRead(actingSeat(decision, 'leader'), command.seen);
  withdrawRequests(decision, (request) => request.kind === 'question');
  openRequest(decision, { kind: 'question', question: command.question, suggestions: command.suggestions });
}

export function sleep(
  decision: MissionDecision,
  { until, reason, seen }: OfType<AgentCommand, 'sleep'>,
): void {
  requireRead(actingSeat(decision, 'leader'), seen);
  const { state, context } = decision;
  if (until !== null && Number.isNaN(new Date(until).getTime()))
    refuse('invalid', 'That is not a usable date.');
  if (until !== null && until < context.now - 60_000) {
    refuse('invalid', `That time has passed. It is now ${new Date(context.now).toISOString()}.`);
  }
  if (state.tally.sleeps >= BOUNDS.sleeps)
    refuse('limit', 'The mission has slept too often without a result. Finish it.');
  const undecided = tasksIn(state, 'blocked', 'failed').filter((task) => !escalationOf(state, task.id));
  if (until === null && undecided.length > 0) {
    refuse(
      'conflict',
      `Decide on ${undecided.map((task) => task.id).join(', ')} first: no event will unblock it.`,
    );
  }
  decision.emit({ type: 'sleepStarted', until, reason });
}

function obstacleToFinishing(mission: Mission): string | undefined {
  const open = unfinishedTasks(mission).map((task) => `${task.id} (${task.state})`);
  if (open.length > 0)
    return `These tasks are not done: ${shorten(open.join(', '), 2000)}. End your turn to wait for them, or drop them.`;
  const { protocol, spec } = mission;
  if (runningProtocol(mission))
    return `The protocol is at its stage "${protocol?.steps.at(-1)?.stage ?? ''}", which has too few results. Plan its tasks, or call fail_mission.`;
  if (!protocol && spec.protocol !== undefined && requestsOf(mission, 'plan').length === 0)
    return `The user has chosen the protocol "${spec.protocol}", so begin with submit_plan.`;
  const candidates = candidatesOf(mission).map(({ id }) => id);
  if (candidates.length > 0)
    return `Call choose_approach first: none of ${candidates.join(', ')} is merged until you do.`;
  if (requestsOf(mission, 'plan').length > 0)
    return 'Your plan is waiting for approval. End your turn to wait for it.';
  if (mission.jobs.values().some((job) => job.kind === 'merge') || mission.round) {
    return 'The results are still being merged. End your turn: you will be woken when that is done.';
  }
  return undefined;
}

export function finish(decision: MissionDecision, command: OfType<AgentCommand, 'finish'>): void {
  const leader = actingSeat(decision, 'leader');
  requireRead(leader, command.seen);
  requireNewCycle(decision.state);
  requireText(command.deliverable, 'deliverable', 1_000_000);
  const obstacle = obstacleToFinishing(decision.state);
  if (obstacle !== undefined) refuse('conflict', obstacle);
  const replaces = openReview(decision.state, decision.state.delivery) !== undefined;
  voidReview(decision, decision.state.delivery);
  if (replaces && decision.state.tally.deliveries > decision.state.spec.team.limits.repairs) {
    refuse('limit', 'Your last try is being judged, and cannot be replaced. End your turn to wait for it.');
  }

  const { spec, criteria, criteriaRevision, tasks, tally, result } = decision.state;
  const snapshot = (spec.team.runtime ? undefined : command.snapshot) ?? decision.state.snapshot;
  const text = labelled(decision.state, command.deliverable);
  const guarded = spec.protect.length > 0 && snapshot !== spec.snapshot;
  if (tasks.size + criteria.length + spec.checks.length === 0 && !spec.untilStopped && !guarded) {
    return publishResult(decision, { text, snapshot, verification: 'unverified' });
  }
  const producers = [...new Set([leader.agent, ...tasks.values().flatMap((task) => task.producers)])];
  beginReview(decision, {
    attempt: tally.deliveries + 1,
    base: spec.snapshot,
    snapshot,
    changed: command.changed,
    text,
    unchanged: spec.untilStopped && result !== undefined ? command.unchanged : undefined,
    producers,
    criteria: [
      ...(criteria.length > 0
        ? criteria.map(({ id, text: criterion }) => ({ id, text: criterion }))
        : [{ id: 'goal', text: "The deliverable achieves the mission's goal." }]),
      ...simulationCriteria(decision.state),
    ],
    revision: criteriaRevision,
    checks: deliveryChecks(decision.state, producers, snapshot, text),
    conflicts: [],
    verifiers: spec.team.defaultVerifiers,
  });
}

export function giveUp(decision: MissionDecision, { reason, seen }: OfType<AgentCommand, 'giveUp'>): void {
  requireRead(actingSeat(decision, 'leader'), seen);
  requestStop(decision, 'failed', `The Leader gave up: ${reason}`);
}
