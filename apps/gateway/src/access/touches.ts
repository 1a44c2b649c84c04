// What resolvers and routes touch, where no single argument names it.
import { loadDirectory } from '#core';
import { findEntry, knowledgeRef, LESSONS, mintId, missionRef, type LessonScope } from '#domain';
import { checkNamed } from './access.guard.js';
import { seesTeam } from './caller.js';
import type { Inputs } from './needs.js';
import { forbid, hide, type Reach } from './reach.js';

/** A mission's first files come before it has a team, and until then they are their uploader's. */
export async function knowledgeOwner(inputs: Inputs, reach: Reach): Promise<void> {
  const { caller, aggregates, bus } = reach;
  const { start, team } = inputs;
  const mission =
    inputs.mission ?? (typeof start === 'string' ? mintId('m', caller.actor, start) : undefined);
  const isAlone = (team ?? undefined) === undefined;
  if (!isAlone || typeof mission !== 'string' || !/^m-[\da-f]{20}$/.test(mission))
    return checkNamed({ team: 'team', mission: 'mission' }, inputs, reach);
  if (await aggregates.missions.load(missionRef(mission))) return reach.mission(mission);
  const [first] = await bus.log.read(knowledgeRef({ kind: 'mission', id: mission }), 0);
  if (first && first.commit.actor.id !== caller.actor.id) hide('mission', mission);
}

/** An agent may have learned its lessons in any team. */
async function lessonScope({ kind, id }: LessonScope, reach: Reach): Promise<void> {
  if (kind === 'team') return reach.team(id);
  if (kind === 'agent') {
    reach.wholeStack("An agent's lesson");
    return reach.agent(id);
  }
  if (id !== reach.caller.actor.id)
    forbid("Only an admin of the whole stack may change another user's lessons.");
}

export function newLesson({ scope, owner }: Inputs, reach: Reach): Promise<void> {
  const kind = scope as LessonScope['kind'];
  return lessonScope({ kind, id: kind === 'user' ? reach.caller.actor.id : String(owner) }, reach);
}

/** The only scopes whose lessons a caller with teams sees. */
export const lessonScopesOf = ({ teams, actor }: Reach['caller']): LessonScope[] | undefined =>
  teams && [...teams.map((id) => ({ kind: 'team', id }) as const), { kind: 'user', id: actor.id }];

export const seesLesson = (caller: Reach['caller'], { kind, id }: LessonScope): boolean =>
  lessonScopesOf(caller)?.some((own) => own.kind === kind && own.id === id) ?? true;

export async function storedLesson({ lesson: id }: Inputs, reach: Reach): Promise<void> {
  const lesson = (await reach.aggregates.lessons.load(LESSONS))?.lessons.get(String(id));
  if (!lesson || !seesLesson(reach.caller, lesson.scope)) hide('lesson', String(id));
  await lessonScope(lesson.scope, reach);
}

export async function joining({ mission, agent }: Inputs, reach: Reach): Promise<void> {
  await reach.mission(String(mission));
  await reach.agent(String(agent));
}

interface TeamEdit {
  team: string;
  member?: { agent: string };
  replacement?: string;
  changes?: { name?: string | null; category?: string | null; members?: { agent: string }[] | null };
}

/** A team's admin staffs it from their own teams. A new name could draw missions that were meant for another. */
export async function teamEdit(inputs: Inputs, reach: Reach): Promise<void> {
  const { team, member, replacement, changes } = inputs as unknown as TeamEdit;
  await reach.team(team);
  const named = [member?.agent, replacement, ...(changes?.members ?? []).map(({ agent }) => agent)];
  for (const agent of named) if (agent !== undefined) await reach.agent(agent);
  const stored = findEntry((await loadDirectory(reach.aggregates)).teams.values(), team);
  for (const field of ['name', 'category'] as const)
    if (![undefined, stored?.[field]].some((kept) => kept === changes?.[field]))
      reach.wholeStack(`A team's ${field}`);
}

/** An image that no team has yet is known only to whoever uploaded it. */
export async function teamImage({ id }: Inputs, { caller, aggregates }: Reach): Promise<void> {
  if (!caller.teams) return;
  const { teams } = await loadDirectory(aggregates);
  const users = [...teams.values()].filter(({ cover, avatar }) => cover === id || avatar === id);
  if (users.length > 0 && !users.some((team) => seesTeam(caller, team.id))) hide('image', String(id));
}
