import { definedOnly, specOf, type MissionRequest, type MissionSpec } from '../mission/mission-spec.js';
import { BUILT_IN_TEAMS } from '../team/built-in-teams.js';
import { agentIn, findEntry, foldName, teamIn } from './find-entries.js';
import { unstamped, type Listing } from './records.js';
import { definitionIn, parseTeamFile, teamFileOf, withOverrides } from './team-file.js';

/** The built-in teams stand behind the stored ones, so that deleting those never keeps a mission from starting. */
export function teamFor(directory: Listing, team: unknown = 'default'): { id?: string; file: unknown } {
  if (typeof team !== 'string') return { file: team };
  const builtIn = BUILT_IN_TEAMS.find(({ name }) => name === foldName(team));
  if (builtIn && !findEntry(directory.teams.values(), team)) return { file: builtIn };
  const stored = teamIn(directory, team);
  return { id: stored.id, file: teamFileOf(directory, stored) };
}

/** A stored agent, with the settings that it has in that team if it is a member. */
export function memberIn(directory: Listing, agent: string, team: string | undefined): object {
  const membership = directory.teams.get(team ?? '')?.members.find((member) => member.agent === agent);
  const profile = unstamped(agentIn(directory, agent));
  return membership ? withOverrides(profile, membership) : profile;
}

/** `request.team` is a stored team's id or name, or a whole team file. The request wins over the team's defaults. */
export function specIn(
  directory: Listing,
  request: MissionRequest,
  defaultModel: string | undefined,
  now: number,
): MissionSpec {
  const { id, file } = teamFor(directory, request.team ?? undefined);
  const team = parseTeamFile(file);
  const whole = { ...team.missionDefaults, ...definedOnly(request), goal: request.goal };
  // An end date says how long to run as much as a run time does.
  if (request.endsAt !== undefined) whole.runSeconds = request.runSeconds;
  return { ...specOf({ ...whole, team: definitionIn(team) }, defaultModel, now), teamId: id };
}
