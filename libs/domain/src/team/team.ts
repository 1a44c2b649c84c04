import type { z } from 'zod';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import type { Safety } from './permissions.js';
import { definitionSchema, memberSchema } from './team-definition.js';
import { checkRemote } from './remote-agent.js';

export * from './team-definition.js';

export type Member = z.output<typeof memberSchema> & { name: string; model: string };

/** A team with every default filled in. A mission stores this, so later defaults never change it. */
export interface Team {
  name: string;
  purpose: string;
  runtime: boolean;
  guidance: string;
  members: Member[];
  lead: string;
  defaultWorker: string;
  defaultVerifiers: string[];
  /** `auto` asks for a plan with several tasks or a specialist. */
  planApproval: 'auto' | 'always' | 'never';
  safety: Safety;
  teamCommunication: boolean;
  membersStartConversations: boolean;
  sharedInbox: boolean;
  /** A conversation is compacted when it reaches this many tokens, or sooner in a smaller window. */
  contextTokens: number;
  limits: Limits;
}

const CONTEXT_TOKENS = { fast: 300_000, balanced: 500_000, deep: 1_000_000 };

export const NO_MODEL =
  'No model is configured. Choose one in the console, or set MUSTERLOG_MODEL (for example ' +
  'anthropic/claude-sonnet-5-5) and its key, and restart the stack. To see a mission without a model, run ' +
  '`musterlog demo`.';

export function resolveMember(definition: unknown, defaultModel: string | undefined): Member {
  const member = parseInput(memberSchema, definition);
  const model = member.model ?? defaultModel ?? refuse('invalid', NO_MODEL);
  return { ...member, name: member.name ?? member.id, model };
}

/** Refuses a link to a stranger, and a chain of superiors that comes back to where it began. */
export function checkLinks(members: readonly Pick<Member, 'id' | 'reportsTo' | 'trusts'>[]): void {
  const byId = new Map(members.map((member) => [member.id, member]));
  for (const member of members) {
    for (const link of ['reportsTo', 'trusts'] as const) {
      const other = member[link];
      if (other !== undefined && (other === member.id || !byId.has(other)))
        refuse('invalid', `members: the ${link} of "${member.id}" must name another member, not "${other}"`);
    }
    let above = member.reportsTo;
    for (let steps = 0; above !== undefined && steps < members.length; steps += 1) {
      if (above === member.id)
        refuse('invalid', `members: "${member.id}" would report to itself, by way of others`);
      above = byId.get(above)?.reportsTo;
    }
  }
}

/** A team that has nobody for a role gets a plain member for it, on the lead's model. */
export function standIn(role: 'worker' | 'verifier', members: readonly Member[], lead: Member): Member {
  let id: string = role;
  for (let count = 2; members.some((member) => member.id === id); count += 1) id = `${role}-${count}`;
  const { model, pool, permissions } = lead;
  return resolveMember(
    { id, role, name: role === 'worker' ? 'Worker' : 'Verifier', pool, permissions },
    model,
  );
}

export function resolveTeam(definition: unknown, defaultModel: string | undefined): Team {
  const { version, context, ...team } = parseInput(definitionSchema, definition);
  const members = team.members.map((member) => resolveMember(member, defaultModel));
  const doubled = members.find(({ id }, index) => members.findIndex((other) => other.id === id) !== index);
  if (doubled) refuse('invalid', `members: two members have the id "${doubled.id}"`);
  checkLinks(members);

  const leadId = team.lead ?? (members.find(({ role }) => role === 'leader') ?? members[0])?.id;
  const lead =
    members.find(({ id }) => id === leadId) ??
    refuse('invalid', `lead: "${String(leadId)}" is not a member of this team`);
  for (const member of members) checkRemote(member, member === lead);
  // The lead writes the deliverable, so it can verify nothing.
  const withRole = (role: Member['role']): string[] =>
    members
      .filter((member) => member.role === role && (role !== 'verifier' || member !== lead))
      .map(({ id }) => id);
  for (const role of ['worker', 'verifier'] as const) {
    if (withRole(role).length === 0) members.push(standIn(role, members, lead));
  }
  const pick = (field: string, role: Member['role'], id = ''): string =>
    withRole(role).includes(id) ? id : refuse('invalid', `${field}: "${id}" is not a ${role} of this team`);
  const workers = withRole('worker');
  return {
    ...team,
    members,
    lead: lead.id,
    defaultWorker: pick(
      'defaultWorker',
      'worker',
      team.defaultWorker ?? workers.find((id) => id !== lead.id) ?? workers[0],
    ),
    defaultVerifiers: [...new Set(team.defaultVerifiers ?? withRole('verifier'))].map((id) =>
      pick('defaultVerifiers', 'verifier', id),
    ),
    contextTokens: CONTEXT_TOKENS[context],
    limits: { ...DEFAULT_LIMITS, ...team.limits },
  };
}
