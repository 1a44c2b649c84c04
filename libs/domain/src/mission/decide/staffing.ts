import type { OfType } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { Member } from '../../team/team.js';
import type { PersonCommand } from '../commands.js';
import { findMember, unfinishedTasks } from '../lookups.js';
import type { Mission } from '../state.js';
import type { MissionDecision } from './decision.js';
import { killThread } from './dismiss.js';
import { seatLeader } from './steering.js';
import { requirePerson } from '../../log/agent-callers.js';
import { checkRemote } from '../../team/remote-agent.js';

const MOST_MEMBERS = 100;

function presentMember(mission: Mission, id: string): Member {
  const ids = mission.spec.team.members.map((member) => member.id).join(', ');
  return findMember(mission, id) ?? refuse('notFound', `"${id}" is not a member. The members are: ${ids}.`);
}

export function changeLead(decision: MissionDecision, { agent }: OfType<PersonCommand, 'changeLead'>): void {
  const { state } = decision;
  const { team } = state.spec;
  requirePerson(decision.context.actor, 'change the lead');
  if (state.pausedAt === undefined) refuse('conflict', 'Pause the mission before you hand over the lead.');
  if (presentMember(state, agent).id === team.lead) return;
  checkRemote(presentMember(state, agent), true);
  if (!team.runtime) refuse('conflict', 'The lead works alone in this mission, and its files are its own.');
  if (
    team.defaultVerifiers.includes(agent) ||
    unfinishedTasks(state).some((task) => task.verifiers.includes(agent))
  ) {
    refuse(
      'conflict',
      `${agent} verifies this mission's work, and would end up judging its own deliverable.`,
    );
  }
  killThread(decision, state.leader, `${agent} took over the lead`);
  decision.emit({ type: 'leadChanged', agent });
  seatLeader(decision);
}

/** Ids that an address could already mean, or will once a waiting plan is approved. */
function takenIds({ spec, tasks, requests }: Mission): string[] {
  const proposed = requests
    .values()
    .flatMap((request) =>
      request.kind === 'plan' ? [...request.plan.tasks, ...request.plan.specialists] : [],
    );
  return [...spec.team.members, ...tasks.values(), ...proposed].map(({ id }) => id);
}

export function addMember(
  decision: MissionDecision,
  { member, replaces }: OfType<PersonCommand, 'addMember'>,
): void {
  const { state } = decision;
  const { team } = state.spec;
  requirePerson(decision.context.actor, "change a mission's team");
  const old = replaces === undefined ? undefined : presentMember(state, replaces);
  const role = old?.role ?? member.role;
  checkRemote({ ...member, role }, false);
  if (old?.id === team.lead)
    refuse(
      'conflict',
      'The lead cannot be swapped. Pause the mission, and hand the lead to another member first.',
    );
  if (member.id !== old?.id && takenIds(state).includes(member.id))
    refuse('conflict', `This mission already has a member or a task with the id "${member.id}".`);
  const earlier = state.former.find(({ id }) => id === member.id);
  if (earlier && earlier.role !== role)
    refuse('conflict', `${member.id} was a ${earlier.role} in this mission, and can only return as one.`);
  if (!old && team.members.length >= MOST_MEMBERS)
    refuse('limit', `A team has at most ${MOST_MEMBERS} members.`);
  const { reportsTo, trusts, ...unlinked } = member;
  decision.emit({ type: 'memberJoined', member: { ...unlinked, role }, replaces });
}
