import { loadDirectory, type Aggregates } from '#core';
import { knowledgeScopes, missionRef, refuse, teamIn, type KnowledgeScope } from '#domain';

export interface Owner {
  team?: string;
  mission?: string;
}

/** A mission need not have started, since its first files come before it. */
export async function scopeOf({ team, mission }: Owner, aggregates: Aggregates): Promise<KnowledgeScope> {
  if (team !== undefined && mission === undefined)
    return { kind: 'team', id: teamIn(await loadDirectory(aggregates), team).id };
  if (team !== undefined || mission === undefined) refuse('invalid', 'Name either a team or a mission.');
  if (!/^m-[\da-f]{20}$/.test(mission)) refuse('notFound', `There is no mission ${mission}.`);
  return { kind: 'mission', id: mission };
}

/** What that team's or that mission's agents would search. */
export async function searchScopes(owner: Owner, aggregates: Aggregates): Promise<KnowledgeScope[]> {
  const scope = await scopeOf(owner, aggregates);
  const mission = scope.kind === 'mission' ? await aggregates.missions.load(missionRef(scope.id)) : undefined;
  return mission ? knowledgeScopes(mission) : [scope];
}
