import { known } from '../../log/decider.js';
import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import { agentIn, membershipIn, teamIn } from '../find-entries.js';
import { difference, patched, type Patch } from '../merge-patch.js';
import { membershipSchema, unstamped, type Membership } from '../records.js';
import { checkIndex, type Edit } from './edit.js';
import { tenableDefaults } from './team-rules.js';
import { replaceTeam } from './teams.js';

function changeMember(edit: Edit, team: string, before: Membership, after: Membership): void {
  const changes = difference(before, after);
  if (changes) edit.emit({ type: 'teamMemberChanged', team, agent: before.agent, changes });
}

/**
 * Ends every change to a team's members: whatever named `gone` now names its heir, or nobody, and the whole
 * team is checked.
 */
function settle(edit: Edit, id: string, gone?: string, heir?: string): void {
  const follow = (agent?: string): string | undefined => (agent === gone ? heir : agent);
  for (const member of teamIn(edit.state, id).members)
    changeMember(edit, id, member, {
      ...member,
      reportsTo: follow(member.reportsTo),
      trusts: follow(member.trusts),
    });
  const before = unstamped(teamIn(edit.state, id));
  const team = {
    ...before,
    lead: follow(before.lead) ?? known(before.members[0], 'a member').agent,
    defaultWorker: follow(before.defaultWorker),
    defaultVerifiers: before.defaultVerifiers?.flatMap((agent) => follow(agent) ?? []),
  };
  replaceTeam(edit, { ...team, ...tenableDefaults(team) });
}

export function addMember(edit: Edit, idOrName: string, input: Patch): void {
  const { id } = teamIn(edit.state, idOrName);
  edit.emit({ type: 'teamMemberAdded', team: id, member: parseInput(membershipSchema, patched({}, input)) });
  settle(edit, id);
}

export function updateMember(edit: Edit, idOrName: string, agent: string, changes: Patch): void {
  const team = teamIn(edit.state, idOrName);
  const before = membershipIn(team, agent);
  const after = parseInput(membershipSchema, patched(before, changes));
  if (after.agent !== agent) refuse('invalid', 'agent: to put another agent in its place, swap the member');
  changeMember(edit, team.id, before, after);
  settle(edit, team.id);
}

export function removeMember(edit: Edit, idOrName: string, agent: string): void {
  const team = teamIn(edit.state, idOrName);
  membershipIn(team, agent);
  if (team.members.length === 1)
    refuse(
      'conflict',
      `"${agent}" is the only member of "${team.name}". Add another first, or delete the team.`,
    );
  edit.emit({ type: 'teamMemberRemoved', team: team.id, agent });
  settle(edit, team.id, agent);
}

/** The newcomer takes the role, links and place. The settings that were saved for the other agent go with it. */
export function swapMember(edit: Edit, idOrName: string, agent: string, replacement: string): void {
  const team = teamIn(edit.state, idOrName);
  const before = membershipIn(team, agent);
  if (agentIn(edit.state, replacement).id === agent) return;
  if (team.members.some((member) => member.agent === replacement))
    refuse('conflict', `"${replacement}" is a member of this team already.`);
  const { model, reasoning, ...seat } = before;
  changeMember(edit, team.id, before, { ...seat, agent: replacement, modes: {} });
  settle(edit, team.id, agent, replacement);
}

export function moveMember(edit: Edit, idOrName: string, agent: string, index: number): void {
  const team = teamIn(edit.state, idOrName);
  const member = membershipIn(team, agent);
  checkIndex(index, team.members.length);
  if (team.members[index] !== member) edit.emit({ type: 'teamMemberMoved', team: team.id, agent, index });
}

/** A map that saves by itself may still show someone who has left, and that is no fault. */
export function placeMembers(
  edit: Edit,
  idOrName: string,
  places: { agent: string; x: number; y: number }[],
): void {
  const { id, members } = teamIn(edit.state, idOrName);
  const wanted = new Map(places.map(({ agent, x, y }) => [agent, { x, y }]));
  for (const member of members) {
    const place = wanted.get(member.agent);
    if (place) changeMember(edit, id, member, parseInput(membershipSchema, { ...member, place }));
  }
}
