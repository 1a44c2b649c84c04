import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { PersonCommand } from '../commands.js';
import { requestsOf, unfinishedTasks } from '../lookups.js';
import type { Mission, Request } from '../state.js';
import { describeRequest } from '../status.js';
import { requireText, type MissionDecision } from './decision.js';
import { requestStop } from './endings.js';
import { acceptPlan } from './planning.js';
import { withdrawRequests } from './requests.js';
import { concludeReview, voidReview } from './reviews.js';
import { requirePerson } from '../../log/agent-callers.js';

function chosen(
  mission: Mission,
  id: string | undefined,
  what: string,
  ...kinds: Request['kind'][]
): Request {
  const open = requestsOf(mission, ...kinds);
  const [request, another] = id === undefined ? open : open.filter((candidate) => candidate.id === id);
  if (another)
    refuse(
      'invalid',
      `Several are open, so name one:\n${open.map((item) => `${item.id}: ${describeRequest(item)}`).join('\n')}`,
    );
  return (
    request ??
    refuse('conflict', `No ${what}${id === undefined ? '' : ` with the id ${id}`} is open in this mission.`)
  );
}

export function approve(decision: MissionDecision, command: OfType<PersonCommand, 'approve'>): void {
  const request = chosen(decision.state, command.request, 'approval', 'plan', 'action');
  if (request.kind === 'action' && (request.risk === 'high' || request.risk === 'critical'))
    requirePerson(decision.context.actor, `approve ${request.id}, since its risk is ${request.risk}`);
  decision.emit({ type: 'requestClosed', request: request.id, answer: 'approved' });
  if (request.kind === 'plan') acceptPlan(decision, request.plan);
}

/** A plan with a comment goes back to the Leader. A first plan without one cancels the mission. */
export function reject(decision: MissionDecision, command: OfType<PersonCommand, 'reject'>): void {
  const request = chosen(decision.state, command.request, 'approval', 'plan', 'action');
  const text = command.comment?.trim() === '' ? undefined : command.comment;
  if (text !== undefined) requireText(text, 'comment');
  const cancels =
    request.kind === 'plan' &&
    text === undefined &&
    decision.state.tasks.size === 0 &&
    !decision.state.result;
  decision.emit({ type: 'requestClosed', request: request.id, answer: 'rejected', text });
  if (cancels) requestStop(decision, 'stopped', `${decision.context.actor.id} rejected the plan.`);
}

export function answer(
  decision: MissionDecision,
  { request: id, text }: OfType<PersonCommand, 'answer'>,
): void {
  const request = chosen(decision.state, id, 'question', 'question', 'escalation');
  requireText(text, 'answer');
  decision.emit({ type: 'requestClosed', request: request.id, answer: 'answered', text });
}

export function override(decision: MissionDecision, command: OfType<PersonCommand, 'override'>): void {
  const { state, context } = decision;
  requirePerson(context.actor, 'override a verdict');
  requireText(command.note, 'note', 10_000);
  const task =
    command.task === undefined
      ? undefined
      : (state.tasks.get(command.task) ?? refuse('notFound', `There is no task "${command.task}".`));
  const subject = task ? `Task ${task.id}` : 'The deliverable';
  const review = state.reviews.get((task ? task.review : state.delivery) ?? '');
  if (!review || task?.state === 'cancelled') refuse('conflict', `${subject} has no submission to judge.`);
  const outcome = command.verdict === 'pass' ? 'passed' : 'rejected';
  if (review.outcome === outcome) refuse('conflict', `${subject} has been ${outcome} already.`);
  // A lead that works alone submits its own files, which are never the merged ones.
  const filesMoved = state.spec.team.runtime && review.snapshot !== state.snapshot;
  if (!task && (filesMoved || state.round || unfinishedTasks(state).length > 0)) {
    refuse('conflict', 'The work has moved on since that deliverable was submitted.');
  }
  const ruling = { by: context.actor.id, note: command.note };
  if (task && outcome === 'rejected' && task.state !== 'verifying') {
    if (task.state !== 'done')
      refuse('conflict', `${subject} is ${task.state}, so there is no pass to take back.`);
    if (task.compares)
      refuse(
        'conflict',
        `${subject} has picked a candidate, and the others are dropped. Ask the Leader for what you want instead.`,
      );
    voidReview(decision, state.delivery);
    decision.emit({ type: 'reviewClosed', review: review.id, outcome, override: ruling });
    decision.emit({ type: 'taskDecided', task: task.id, decision: 'retry', note: command.note });
    return;
  }
  withdrawRequests(decision, (request) => request.kind === 'escalation' && request.task === task?.id);
  concludeReview(decision, review.id, outcome, ruling);
}
