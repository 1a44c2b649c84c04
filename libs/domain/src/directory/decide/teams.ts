import { z } from 'zod';
import { parseInput } from '../../log/parse-input.js';
import { refuse } from '../../log/refusal.js';
import { categoryIn, teamIn } from '../find-entries.js';
import { difference, patched, type Patch } from '../merge-patch.js';
import {
  membershipSchema,
  teamIdSchema,
  teamSettingsSchema,
  unstamped,
  type Directory,
  type Membership,
  type StoredTeam,
} from '../records.js';
import { checkNameFree, checkRoom, firstFree, slugOf, type Edit } from './edit.js';
import { checkTeam, tenableDefaults } from './team-rules.js';

const NOBODY = 'a team needs at least one member';
const newTeamSchema = teamSettingsSchema.extend({
  id: teamIdSchema.optional(),
  members: z.array(membershipSchema, NOBODY).min(1, NOBODY),
});

const changedTeamSchema = newTeamSchema.omit({ id: true }).partial({ members: true });

export const naturalLead = (members: Pick<Membership, 'agent' | 'role'>[]): string =>
  (members.find(({ role }) => role === 'leader') ?? members[0])?.agent ?? refuse('invalid', NOBODY);

const mintTeamId = ({ teams, retired }: Directory, name: string): string =>
  firstFree(slugOf(name, 'team'), (id) => !teams.has(id) && !retired.has(`team/${id}`));

export function parseTeam(directory: Directory, input: Patch): StoredTeam {
  const team = parseInput(newTeamSchema, patched({}, input));
  return {
    ...team,
    id: team.id ?? mintTeamId(directory, team.name),
    category: categoryIn(directory, team.category).id,
    lead: team.lead ?? naturalLead(team.members),
  };
}

export function createTeam(edit: Edit, input: Patch): string {
  const { state } = edit;
  const team = parseTeam(state, input);
  checkNameFree('team', state.teams.values(), { name: team.name });
  if (state.teams.has(team.id)) refuse('conflict', `There is already a team with the id "${team.id}".`);
  checkRoom('teams', state.teams.size);
  checkTeam(state, team);
  edit.emit({ type: 'teamCreated', team });
  return team.id;
}

export function replaceTeam(edit: Edit, team: StoredTeam): void {
  checkNameFree('team', edit.state.teams.values(), team);
  checkTeam(edit.state, team);
  const changes = difference(unstamped(teamIn(edit.state, team.id)), team);
  if (changes) edit.emit({ type: 'teamChanged', team: team.id, changes });
}

/** A member who stays keeps its place unless it is given one, since the map saves by itself. */
function replacing(before: Membership[], after = before): Membership[] {
  const places = new Map(before.map(({ agent, place }) => [agent, place]));
  return after.map((member) => patched(member, { place: member.place ?? places.get(member.agent) }));
}

export function updateTeam(edit: Edit, idOrName: string, changes: Patch): void {
  const { id, members: old, ...before } = unstamped(teamIn(edit.state, idOrName));
  const settings = parseInput(changedTeamSchema, patched(before, changes));
  const members = replacing(old, settings.members);
  const category = categoryIn(edit.state, settings.category).id;
  const leadLeft = !members.some(({ agent }) => agent === before.lead);
  const heir = old.find(({ agent }) => members.some((member) => member.agent === agent)) ?? members[0];
  const lead = (leadLeft && !('lead' in changes) ? heir?.agent : settings.lead) ?? naturalLead(members);
  const team = { ...settings, id, members, category, lead };
  // A default that this change makes untenable is dropped, unless the change itself names it.
  const tenable = Object.entries(tenableDefaults(team)).filter(([field]) => !(field in changes));
  replaceTeam(edit, { ...team, ...Object.fromEntries(tenable) });
}
