import { z } from 'zod';
import { skillNameSchema } from '../skills/skill.js';
import { REASONING_LEVELS } from '../thread/transcript.js';
import { builtInCheck, CHECK_NAMES } from './built-in-checks.js';
import { limitChangesSchema } from './limits.js';
import { ruleSchema } from './permissions.js';

/** Members, tasks and threads share one space of addresses, so a name means one thing. */
export const nameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, 'use up to 64 letters, digits, dots, hyphens or underscores')
  .refine(
    (name) => !/^(leader|all|user|deliverable|thread-\d+|conflict-\d+)$/i.test(name),
    'this name is reserved; choose another',
  );

const prose = z.string().trim().max(20_000).default('');

/** The tools that an agent can be given or denied. Those that hand in its work always come with its role. */
export const OPTIONAL_TOOLS = [
  'read_file',
  'list_files',
  'search_files',
  'write_file',
  'edit_file',
  'run_command',
  'send_message',
  'consult',
  'spawn',
  'hand_over',
] as const;

/**
 * Sets of tools that only some agents need.
 * - `repository`: no tools, but the engine surveys the repository, sets it up and runs its checks beforehand.
 * - `search`: web search. `sources`: fetching, reading and citing pages. `documents`: office files and PDFs.
 */
export const TOOLKITS = ['repository', 'search', 'sources', 'documents'] as const;
export type Toolkit = (typeof TOOLKITS)[number];

const builtInChecks = z
  .array(
    z
      .string()
      .trim()
      .max(1000)
      .refine(
        (check) => builtInCheck(check) !== undefined,
        `name one of the engine's checks: ${CHECK_NAMES}`,
      ),
  )
  .max(10)
  .optional();

/** Who an agent is, in whichever team. */
export const profileSchema = z.strictObject({
  name: z.string().trim().min(1).max(100).optional(),
  /** An emoji, or initials. */
  face: z.string().trim().max(32).optional(),
  accent: z
    .string()
    .regex(/^#[\da-f]{6}$/i, 'write a colour as "#3b82f6", in quotes')
    .optional(),
  position: z.string().trim().max(200).default(''),
  instructions: prose,
  model: z.string().trim().min(1).max(200).optional(),
  reasoning: z.enum(REASONING_LEVELS).default('default'),
  /** All of its role's tools if left out. */
  tools: z.array(z.enum(OPTIONAL_TOOLS)).optional(),
  toolkits: z.array(z.enum(TOOLKITS)).optional(),
  /** By their names in the stack's settings. */
  mcpServers: z.array(z.string().trim().min(1).max(100)).max(20).optional(),
  skills: z.array(skillNameSchema).max(50).optional(),
  /** A Worker's tasks go to the team's Verifiers of the same speciality, where it has any. */
  speciality: z.string().trim().toLowerCase().min(1).max(40).optional(),
  /** For each of its tasks. */
  checks: builtInChecks,
  /** For the deliverable of a mission that it has had a hand in. */
  finalChecks: builtInChecks,
  permissions: z.array(ruleSchema).max(200).default([]),
  pool: z
    .string()
    .regex(/^[a-z0-9-]{1,40}$/, 'use lower-case letters, digits and hyphens')
    .default('default'),
  modes: z
    .strictObject({
      /** Memory and knowledge search. */
      rag: z.boolean().default(true),
      /** Tools that change files or run commands. */
      work: z.boolean().default(true),
      /** Longer thinking, and twice the steps in a turn. */
      deep: z.boolean().default(false),
    })
    .prefault({}),
});

export const memberSchema = z.strictObject({
  id: nameSchema,
  /** Any member can be the lead. A `leader` does nothing else. */
  role: z.enum(['leader', 'worker', 'verifier']),
  ...profileSchema.shape,
  /** Who gets the work on which this member is blocked. The lead if left out. */
  reportsTo: z.string().optional(),
  /** Whom this member consults first. */
  trusts: z.string().optional(),
});
export type MemberDefinition = z.input<typeof memberSchema>;

/** How a team works together, whoever is in it. */
export const coordinationSchema = z.strictObject({
  /** Off: the lead works alone with a Worker's tools, and nobody verifies its result. */
  runtime: z.boolean().default(true),
  guidance: prose,
  planApproval: z.enum(['auto', 'always', 'never']).default('auto'),
  safety: z.enum(['standard', 'strict']).default('standard'),
  teamCommunication: z.boolean().default(true),
  membersStartConversations: z.boolean().default(true),
  sharedInbox: z.boolean().default(false),
  context: z.enum(['fast', 'balanced', 'deep']).default('fast'),
  limits: limitChangesSchema.default({}),
});

/** A team as people write it. */
export const definitionSchema = z.strictObject({
  version: z.literal(1, 'this release reads version 1').default(1),
  name: z.string().trim().min(1).max(100),
  purpose: prose,
  members: z.array(memberSchema).min(1, 'a team needs at least one member').max(100),
  lead: z.string().optional(),
  defaultWorker: z.string().optional(),
  defaultVerifiers: z.array(z.string()).min(1).optional(),
  ...coordinationSchema.shape,
});
export type TeamDefinition = z.input<typeof definitionSchema>;
