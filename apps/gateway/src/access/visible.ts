// What a caller with teams is shown of the lists that span teams.
import { UNCATEGORIZED, type Listing } from '#domain';
import type { ReadModels } from '#read-models';
import { seesTeam, type Caller } from './caller.js';
import { scheduledTeam } from './reach.js';

export function visibleDirectory<Whole extends Listing>(whole: Whole, caller?: Caller): Whole {
  if (!caller?.teams) return whole;
  const teams = [...whole.teams.values()].filter(({ id }) => seesTeam(caller, id));
  const members = new Set(teams.flatMap((team) => team.members.map(({ agent }) => agent)));
  const categories = new Set([UNCATEGORIZED, ...teams.map(({ category }) => category)]);
  return {
    ...whole,
    teams: new Map(teams.map((team) => [team.id, team])),
    agents: new Map([...whole.agents].filter(([id]) => members.has(id))),
    categories: whole.categories.filter(({ id }) => categories.has(id)),
    repositories: new Map(),
  };
}

/** Those of the missions that the caller sees. */
export function visibleMissions(
  { collections }: ReadModels,
  teams: string[],
  ids: string[],
): Promise<string[]> {
  return collections.of('missions').distinct('_id', { _id: { $in: ids }, teamId: { $in: teams } });
}

/** Undefined for a caller who sees them all. */
export async function visibleSchedules(
  { collections }: ReadModels,
  caller: Caller,
): Promise<string[] | undefined> {
  if (!caller.teams) return undefined;
  const all = await collections.of('schedules').find({ deleted: false }).toArray();
  return all
    .filter(({ input }) => seesTeam(caller, scheduledTeam(JSON.parse(input) as object)))
    .map(({ _id }) => _id);
}
