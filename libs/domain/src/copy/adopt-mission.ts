import { Decision, type CommitContext } from '../log/decider.js';
import { refuse } from '../log/refusal.js';
import { advance } from '../mission/decide/advance.js';
import type { MissionDecision } from '../mission/decide/decision.js';
import { killThread } from '../mission/decide/dismiss.js';
import { prompt } from '../mission/decide/messaging.js';
import { openRequest } from '../mission/decide/requests.js';
import { commandRisk } from '../mission/decide/check-permissions.js';
import { clearanceOf } from '../mission/decide/reviews.js';
import { changeSettings, resume, seatLeader } from '../mission/decide/steering.js';
import { reportThread } from '../mission/decide/turn-reports.js';
import type { MissionEvent } from '../mission/events.js';
import { evolveMission } from '../mission/evolve/evolve-mission.js';
import { findMember, requestsOf } from '../mission/lookups.js';
import { definedOnly, type MissionSettings } from '../mission/mission-spec.js';
import type { Review } from '../mission/review.js';
import type { Mission } from '../mission/state.js';
import type { Thread } from '../thread/state.js';
import { isOpen, type MissionCopied, type Origin } from './origin.js';
import { isRemote } from '../team/remote-agent.js';

/** How a copied log becomes a mission of this stack. */
export interface Adoption {
  origin: Origin;
  asOf: number;
  /** This stack runs commands with no sandbox. */
  unsandboxed: boolean;
  model?: MissionCopied['model'];
  /** A message to the Leader. */
  instruction?: string;
  settings?: MissionSettings;
  /** Ends the pause in the same commit. */
  resume?: boolean;
}

const HELD = 'It was under way when the mission was copied. Resume the mission to run it.';

function reopenFor(decision: MissionDecision, instruction: string | undefined): void {
  const { ended, stopping } = decision.state;
  if (instruction === undefined || isOpen(decision.state)) return;
  if (stopping ?? ended?.outcome === 'stopped')
    refuse('conflict', 'The mission had been stopped by then, and takes no instruction. Fork it earlier.');
  decision.emit({ type: 'missionReopened' });
}

function checkModel(mission: Mission, { name, agents = [] }: NonNullable<Adoption['model']>): void {
  const ids = mission.spec.team.members.map(({ id }) => id).join(', ');
  const members = agents.map(
    (id) =>
      findMember(mission, id) ??
      refuse('notFound', `"${id}" was not a member by then. The members were: ${ids}.`),
  );
  if (isRemote(name) || members.some(({ model }) => isRemote(model)))
    refuse(
      'invalid',
      'A fork cannot swap a model and a remote agent. Swap the member afterwards, with `join`.',
    );
}

function clearedByPerson(mission: Mission): Review[] {
  return [...mission.reviews.values()].filter(
    (review) =>
      !review.outcome &&
      !review.checkResults &&
      review.clearance === 'granted' &&
      clearanceOf(mission, review) === 'needed',
  );
}

/** Under new ids, so that an answer which was meant for the original settles nothing here. */
function askAgain(decision: MissionDecision, uncleared: Review[]): void {
  for (const { id, ...body } of requestsOf(decision.state, 'plan', 'action')) {
    decision.emit({ type: 'requestClosed', request: id, answer: 'withdrawn' });
    openRequest(decision, body);
  }
  for (const { id: review, checks, snapshot, unsandboxed } of uncleared) {
    const risk = commandRisk(decision.state.spec.environment, unsandboxed);
    const action = { tool: 'run_command', arguments: JSON.stringify({ checks }), risk, snapshot };
    openRequest(decision, { kind: 'action', review, ...action });
  }
}

/**
 * The one commit that makes a copied mission live: paused, with its approvals void.
 * @param threads As `adoptThread` has left them.
 */
export function adoptMission(
  mission: Mission,
  threads: Iterable<Thread>,
  adoption: Adoption,
  context: CommitContext,
): MissionEvent[] {
  const { origin, asOf, model, instruction, settings = {} } = adoption;
  const decision = new Decision<Mission, MissionEvent>(mission, context, evolveMission);
  if (model) checkModel(mission, model);
  for (const { id: thread, reports, closed, readThrough } of threads)
    reportThread(decision, {
      type: 'reportThread',
      thread,
      reports,
      closed: closed ? { readThrough } : undefined,
    });

  reopenFor(decision, instruction);
  const uncleared = clearedByPerson(decision.state);
  decision.emit({ type: 'missionCopied', origin, asOf, uncleared: uncleared.map(({ id }) => id), model });
  if (Object.keys(definedOnly(settings)).length > 0)
    changeSettings(decision, { type: 'changeSettings', settings });
  for (const { id: job, stalled } of decision.state.jobs.values())
    if (stalled === undefined) decision.emit({ type: 'jobStalled', job, reason: HELD });

  if (isOpen(decision.state)) {
    askAgain(decision, uncleared);
    if (instruction !== undefined) {
      seatLeader(decision);
      prompt(decision, { type: 'prompt', to: 'leader', text: instruction });
    }
    if (adoption.resume) resume(decision);
  } else {
    // No resume will come for a thread that had yet to end its last turn.
    for (const thread of decision.state.seats.keys()) killThread(decision, thread, 'the mission has ended');
  }
  advance(decision);
  return decision.events;
}
