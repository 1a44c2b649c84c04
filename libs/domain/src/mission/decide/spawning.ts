import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { Member } from '../../team/team.js';
import type { SnapshotId } from '../../workspace/snapshot.js';
import type { SharedCommand } from '../commands.js';
import { findMember, memberOf, nextId } from '../lookups.js';
import type { Mission, Seat } from '../state.js';
import { actingSeat, requireText, type MissionDecision } from './decision.js';
import { retireThread } from './dismiss.js';
import { POLL_BOUNDS } from '../../simulated/index.js';
import { shorten } from '../review-summary.js';

/** Verifiers are never put to work on what they may have to judge. */
export function workingMember(mission: Mission, id: string): Member {
  const workers = mission.spec.team.members.filter((member) => member.role === 'worker');
  return (
    workers.find((member) => member.id === id) ??
    refuse(
      'notFound',
      `"${id}" is not a Worker of this team. The Workers are: ${workers.map((member) => member.id).join(', ')}.`,
    )
  );
}

/** A question with no addressee goes to whom the asker trusts most, unless that is a Verifier. */
function memberFor(
  mission: Mission,
  parent: Seat | undefined,
  { agent, consult }: OfType<SharedCommand, 'spawn'>,
): Member {
  const trusted =
    consult && parent ? findMember(mission, memberOf(mission, parent.agent).trusts ?? '') : undefined;
  return trusted && trusted.role !== 'verifier' && (agent ?? trusted.id) === trusted.id
    ? trusted
    : workingMember(mission, agent ?? mission.spec.team.defaultWorker);
}

export function spawn(decision: MissionDecision, command: OfType<SharedCommand, 'spawn'>): void {
  const { state, context } = decision;
  const { limits } = state.spec.team;
  const parent =
    context.actor.kind === 'agent' ? actingSeat(decision, 'leader', 'worker', 'helper') : undefined;
  requireText(command.brief, 'brief');
  if ((parent?.depth ?? 0) >= limits.spawnDepth) {
    refuse('limit', `Helpers may be nested only ${limits.spawnDepth} deep. Do this part yourself.`);
  }
  if (state.tally.spawns >= limits.maxSpawns) {
    refuse('limit', `The mission has used all ${limits.maxSpawns} of its helpers. Do this part yourself.`);
  }
  decision.emit({
    type: 'threadAdmitted',
    admission: {
      thread: nextId(state, 'thread'),
      role: command.consult ? 'consultant' : 'helper',
      agent: memberFor(state, parent, command).id,
      snapshot: (parent && command.snapshot) ?? state.snapshot,
      task: parent?.task,
      parent: parent?.thread,
      brief: command.brief,
    },
  });
}

/** A helper's files are taken up only inside a task, where they will be verified with the rest of it. */
export function endHelper(
  decision: MissionDecision,
  seat: Seat,
  { ok, text, snapshot }: { ok: boolean; text: string; snapshot?: SnapshotId },
): void {
  const kept = seat.task !== undefined && snapshot !== seat.snapshot ? snapshot : undefined;
  const { persona } = seat;
  if (persona)
    decision.emit({
      type: 'personaAnswered',
      poll: persona.poll,
      persona: persona.id,
      text: ok ? shorten(text, POLL_BOUNDS.reply) : null,
    });
  else decision.emit({ type: 'helperEnded', thread: seat.thread, ok, text, snapshot: kept });
  retireThread(decision, seat.thread);
}
