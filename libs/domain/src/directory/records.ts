import { z } from 'zod';
import type { Actor, AggregateRef } from '../log/commit.js';
import { settingsSchema } from '../mission/mission-spec.js';
import { checkCommand } from '../mission/plan.js';
import {
  coordinationSchema,
  definitionSchema,
  memberSchema,
  nameSchema,
  profileSchema,
} from '../team/team.js';
import { REASONING_LEVELS } from '../thread/transcript.js';

/** There is one directory, so that a rule across agents and teams is kept by a single commit. */
export const DIRECTORY: AggregateRef = {
  ownerKind: 'directory',
  ownerId: 'directory',
  kind: 'directory',
  id: 'directory',
};

export const UNCATEGORIZED = 'uncategorized';
export const DIRECTORY_BOUNDS = {
  agents: 1000,
  teams: 1000,
  categories: 100,
  repositories: 200,
  members: 100,
};

export const titleSchema = z
  .string('give a name')
  .trim()
  .min(1, 'give a name')
  .max(100, 'use at most 100 characters')
  .regex(/^\P{Cc}*$/u, 'write it on one line');

/** Also a valid token of a subject, so that a team can own other aggregates. */
export const teamIdSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w-]{0,63}$/, 'use up to 64 letters, digits, hyphens or underscores');

const colour = profileSchema.shape.accent.unwrap();
const image = z.string().regex(/^[\da-f]{64}$/, 'give the id of an uploaded image');
const coordinate = z.number().min(-1e6).max(1e6);

export const agentSchema = z.strictObject({ id: nameSchema, ...profileSchema.shape, name: titleSchema });
export type Agent = z.output<typeof agentSchema>;

/** What one team sets in place of an agent's own settings. */
export const overridesSchema = z.strictObject({
  model: profileSchema.shape.model,
  reasoning: z.enum(REASONING_LEVELS).optional(),
  modes: z.strictObject({ rag: z.boolean(), work: z.boolean(), deep: z.boolean() }).partial().default({}),
});

export const membershipSchema = z.strictObject({
  agent: z.string(),
  role: memberSchema.shape.role.default('worker'),
  reportsTo: memberSchema.shape.reportsTo,
  trusts: memberSchema.shape.trusts,
  ...overridesSchema.shape,
  /** How and where the map draws it. */
  icon: z.string().trim().min(1).max(32).optional(),
  place: z.strictObject({ x: coordinate, y: coordinate }).optional(),
});
export type Membership = z.output<typeof membershipSchema>;

/** What a mission of the team starts with, wherever its request is silent. */
export const missionDefaultsSchema = z.strictObject({
  ...settingsSchema.omit({ limits: true, endsAt: true }).shape,
  renewBudgetDaily: z.boolean().optional(),
  untilStopped: z.boolean().optional(),
});
export type MissionDefaults = z.output<typeof missionDefaultsSchema>;

/** All of a team but its id and its members. */
export const teamSettingsSchema = z.strictObject({
  name: titleSchema,
  category: z.string().default(UNCATEGORIZED),
  purpose: definitionSchema.shape.purpose,
  gradient: z.strictObject({ from: colour, to: colour }).optional(),
  cover: image.optional(),
  avatar: image.optional(),
  lead: definitionSchema.shape.lead,
  defaultWorker: definitionSchema.shape.defaultWorker,
  defaultVerifiers: definitionSchema.shape.defaultVerifiers,
  coordination: coordinationSchema.omit({ limits: true }).prefault({}),
  limits: coordinationSchema.shape.limits,
  missionDefaults: missionDefaultsSchema.default({}),
});
export type StoredTeam = z.output<typeof teamSettingsSchema> & {
  id: string;
  lead: string;
  members: Membership[];
};

export interface Category {
  id: string;
  name: string;
}

export const repositorySchema = z.strictObject({
  name: titleSchema,
  /** A folder on the gateway's machine. */
  path: z
    .string('give the folder')
    .max(4096)
    .regex(/^\/[^\0]*$/, 'give the whole path of the folder, starting with /'),
  setup: checkCommand.optional(),
  checks: z.array(checkCommand).max(20).default([]),
  protect: z.array(z.string().trim().min(1).max(500)).max(100).default([]),
});
export type Repository = z.output<typeof repositorySchema> & { id: string };

export interface Stamp {
  createdAt: number;
  updatedAt: number;
  updatedBy: Actor;
}
export type Stamped<Entry> = Entry & { stamp: Stamp };

/** What readers need of the directory. */
export interface Listing {
  agents: Map<string, Stamped<Agent>>;
  teams: Map<string, Stamped<StoredTeam>>;
  categories: Category[];
  repositories: Map<string, Stamped<Repository>>;
}

/** What a command made, for its sender. */
export interface Creation {
  id: string;
  notes: string[];
}

export interface Directory extends Listing {
  /** Each as `agent/ID` or `team/ID`. None is minted again, so a newcomer inherits nobody's history. */
  retired: Set<string>;
  /** The starters that have been added once, whatever became of them. */
  offered: Set<string>;
  /** By the key of the command, so that its repetition is told the same. */
  creations: Map<string, Creation>;
}

export const EMPTY_DIRECTORY: Directory = {
  agents: new Map(),
  teams: new Map(),
  categories: [{ id: UNCATEGORIZED, name: 'Uncategorized' }],
  repositories: new Map(),
  retired: new Set(),
  offered: new Set(),
  creations: new Map(),
};

export function unstamped<Entry>({ stamp, ...entry }: Stamped<Entry>): Entry {
  return entry as Entry;
}
