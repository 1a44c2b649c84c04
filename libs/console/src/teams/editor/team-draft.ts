import type { VariablesOf } from '../../api';
import { excessOf } from '../../editing/setting';
import type { Team, UpdateTeam } from '../documents';
import { gradientOf } from '../team-look';

export type Places = Record<string, { x: number; y: number } | undefined>;
export type SectionName = 'profile' | 'structure' | 'coordination' | 'limits';

function membershipOf({ agent, role, reportsTo, trusts, icon, overrides }: Team['members'][number]) {
  const { rag, work, deep } = overrides.modes;
  return {
    agent: agent.id,
    role,
    reportsTo,
    trusts,
    icon,
    model: overrides.model,
    reasoning: overrides.reasoning,
    modes: { rag, work, deep },
  };
}

export type Membership = ReturnType<typeof membershipOf>;

export function draftOf(team: Team | undefined) {
  const { from, to } = gradientOf(team ?? { id: '', gradient: null });
  return {
    name: team?.name ?? '',
    category: team?.category.id ?? 'uncategorized',
    purpose: team?.purpose ?? '',
    gradient: { from, to },
    cover: team?.cover ?? null,
    avatar: team?.avatar ?? null,
    lead: team?.lead ?? null,
    members: team?.members.map(membershipOf) ?? [],
    runtime: team?.coordination.runtime ?? true,
    guidance: team?.coordination.guidance ?? '',
    safety: team?.coordination.safety ?? 'standard',
    context: team?.coordination.context ?? 'fast',
    membersStartConversations: team?.coordination.membersStartConversations ?? true,
    membersAtOnce: team?.limits.membersAtOnce ?? null,
    stepTimeoutSeconds: team?.limits.stepTimeoutSeconds ?? null,
    commandTimeoutSeconds: team?.limits.commandTimeoutSeconds ?? null,
  };
}

export type TeamDraft = ReturnType<typeof draftOf>;

/** Whatever the draft leaves out, the changes leave out too. */
export function changesOf(draft: Partial<TeamDraft>, places: Places) {
  const {
    runtime,
    guidance,
    safety,
    context,
    membersStartConversations,
    membersAtOnce,
    stepTimeoutSeconds,
    commandTimeoutSeconds,
    members,
    ...rest
  } = draft;
  return {
    ...rest,
    members: members?.map((member) => ({
      ...member,
      place: Object.hasOwn(places, member.agent) ? places[member.agent] : undefined,
    })),
    coordination: { runtime, guidance, safety, context, membersStartConversations },
    limits: { membersAtOnce, stepTimeoutSeconds, commandTimeoutSeconds },
  } satisfies VariablesOf<typeof UpdateTeam>['changes'];
}

export function withMember({ members, lead }: TeamDraft, agent: string): Partial<TeamDraft> {
  const plain = {
    reportsTo: null,
    trusts: null,
    icon: null,
    model: null,
    reasoning: null,
    modes: { rag: null, work: null, deep: null },
  };
  return {
    members: [...members, { agent, role: members.length === 0 ? 'leader' : 'worker', ...plain }],
    lead: lead ?? agent,
  };
}

/** No link is left pointing at it, and if it led, the earliest of the others takes over. */
export function withoutMember({ members, lead }: TeamDraft, agent: string): Partial<TeamDraft> {
  const cut = (link: string | null) => (link === agent ? null : link);
  const rest = members.filter((member) => member.agent !== agent);
  return {
    members: rest.map((member) => ({
      ...member,
      reportsTo: cut(member.reportsTo),
      trusts: cut(member.trusts),
    })),
    lead: lead === agent ? (rest[0]?.agent ?? null) : lead,
  };
}

export const changeMember = (
  { members }: TeamDraft,
  agent: string,
  changes: Partial<Membership>,
): Partial<TeamDraft> => ({
  members: members.map((member) => (member.agent === agent ? { ...member, ...changes } : member)),
});

/** False where `superior` is the agent itself, or reports to it by way of others. */
export function mayReportTo(
  members: Membership[],
  agent: string,
  superior: string | null | undefined,
): boolean {
  if (!superior) return true;
  return (
    superior !== agent &&
    mayReportTo(members, agent, members.find((member) => member.agent === superior)?.reportsTo)
  );
}

export function obstaclesIn({
  name,
  purpose,
  guidance,
  members,
}: TeamDraft): { text: string; section: SectionName }[] {
  const all: [unknown, string, SectionName][] = [
    [name.trim() === '', 'give the team a name', 'profile'],
    [excessOf(name, 100), 'shorten the name', 'profile'],
    [excessOf(purpose, 20_000), 'shorten the purpose', 'profile'],
    [members.length === 0, 'add a member', 'structure'],
    [excessOf(guidance, 20_000), 'shorten the guidance', 'coordination'],
  ];
  return all.filter(([applies]) => applies).map(([, text, section]) => ({ text, section }));
}
