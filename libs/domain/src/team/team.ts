import { z } from 'zod';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';
import { REASONING_LEVELS, type ReasoningLevel } from '../thread/transcript.js';
import { DEFAULT_LIMITS, limitChangesSchema, type Limits } from './limits.js';
import { ruleSchema, type Rule, type Safety } from './permissions.js';

/** Members, tasks and threads share one space of addresses, so a name means one thing. */
export const nameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, 'use up to 64 letters, digits, dots, hyphens or underscores')
  .refine(
    (name) => !/^(leader|all|user|deliverable|thread-\d+|conflict-\d+)$/i.test(name),
    'this name is reserved; choose another',
  );

const prose = z.string().trim().max(20_000).default('');

const memberSchema = z.strictObject({
  id: nameSchema,
  role: z.enum(['leader', 'worker', 'verifier']),
  name: z.string().trim().min(1).max(100).optional(),
  position: z.string().trim().max(200).default(''),
  instructions: prose,
  model: z.string().trim().min(1).max(200).optional(),
  reasoning: z.enum(REASONING_LEVELS).default('default'),
  pool: z
    .string()
    .regex(/^[a-z0-9-]{1,40}$/, 'use lower-case letters, digits and hyphens')
    .default('default'),
  permissions: z.array(ruleSchema).max(200).default([]),
});

/** A team as people write it. */
const definitionSchema = z.strictObject({
  version: z.literal(1, 'this release reads version 1').default(1),
  name: z.string().trim().min(1).max(100),
  purpose: prose,
  guidance: prose,
  members: z.array(memberSchema).min(3, 'a team needs a leader, a worker and a verifier').max(100),
  lead: z.string().optional(),
  defaultWorker: z.string().optional(),
  defaultVerifiers: z.array(z.string()).min(1).optional(),
  planApproval: z.enum(['auto', 'always', 'never']).default('auto'),
  safety: z.enum(['standard', 'strict']).default('standard'),
  teamCommunication: z.boolean().default(true),
  membersStartConversations: z.boolean().default(true),
  sharedInbox: z.boolean().default(false),
  context: z.enum(['fast', 'balanced', 'deep']).default('fast'),
  limits: limitChangesSchema.default({}),
});
export type TeamDefinition = z.input<typeof definitionSchema>;

export interface Member {
  id: string;
  role: 'leader' | 'worker' | 'verifier';
  name: string;
  position: string;
  instructions: string;
  model: string;
  reasoning: ReasoningLevel;
  pool: string;
  permissions: Rule[];
}

/** A team with every default filled in. A mission stores this, so later defaults never change it. */
export interface Team {
  name: string;
  purpose: string;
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
  'No model is configured. Set MUSTERLOG_MODEL (for example anthropic/claude-sonnet-5-6) and its key, then ' +
  'restart the stack. To see a mission without a model, run `musterlog demo`.';

export function resolveTeam(definition: unknown, defaultModel: string | undefined): Team {
  const { version, context, ...team } = parseInput(definitionSchema, definition);
  const ids = team.members.map((member) => member.id);
  const doubled = ids.find((id, index) => ids.indexOf(id) !== index);
  if (doubled !== undefined) refuse('invalid', `members: two members have the id "${doubled}"`);

  const withRole = (role: Member['role']): string[] =>
    team.members.filter((member) => member.role === role).map((member) => member.id);
  const pick = (field: string, role: Member['role'], id = withRole(role)[0]): string => {
    if (id === undefined) refuse('invalid', `members: the team needs a member with the role ${role}`);
    return withRole(role).includes(id)
      ? id
      : refuse('invalid', `${field}: "${id}" is not a ${role} of this team`);
  };
  const verifiers = team.defaultVerifiers ?? [pick('members', 'verifier'), ...withRole('verifier')];
  return {
    ...team,
    lead: pick('lead', 'leader', team.lead),
    defaultWorker: pick('defaultWorker', 'worker', team.defaultWorker),
    defaultVerifiers: [...new Set(verifiers)].map((id) => pick('defaultVerifiers', 'verifier', id)),
    members: team.members.map((member) => ({
      ...member,
      name: member.name ?? member.id,
      model: member.model ?? defaultModel ?? refuse('invalid', NO_MODEL),
    })),
    contextTokens: CONTEXT_TOKENS[context],
    limits: { ...DEFAULT_LIMITS, ...team.limits },
  };
}
