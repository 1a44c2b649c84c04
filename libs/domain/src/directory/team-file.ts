import { z } from 'zod';

import { refuse } from '../log/refusal.js';
import { definitionSchema, memberSchema, profileSchema, type TeamDefinition } from '../team/team.js';
import { agentIn, categoryIn } from './find-entries.js';
import { difference, patched } from './merge-patch.js';
import { parseTyped } from './parse-typed.js';
import {
  agentSchema,
  membershipSchema,
  missionDefaultsSchema,
  overridesSchema,
  teamIdSchema,
  teamSettingsSchema,
  UNCATEGORIZED,
  unstamped,
  type Agent,
  type Listing,
  type Membership,
  type StoredTeam,
} from './records.js';

const fileMemberSchema = memberSchema.extend({
  /** The fields beside this are the agent's own, in every team. */
  inThisTeam: overridesSchema.prefault({}),
  icon: membershipSchema.shape.icon,
  place: membershipSchema.shape.place,
});

/** A team's definition, with what only a stored team has. */
export const teamFileSchema = definitionSchema.extend({
  id: teamIdSchema.optional(),
  /** Its name. */
  category: z.string().optional(),
  gradient: teamSettingsSchema.shape.gradient,
  /** In a file a data URL, and in a command the id of an uploaded image. */
  cover: z.string().optional(),
  avatar: z.string().optional(),
  missionDefaults: missionDefaultsSchema.default({}),
  members: z.array(fileMemberSchema).min(1, 'a team needs at least one member').max(100),
});
export type TeamFile = z.input<typeof teamFileSchema>;

const agentFileSchema = agentSchema
  .partial({ id: true, name: true })
  .extend({ version: definitionSchema.shape.version });

const has = (file: unknown, field: string): boolean =>
  typeof file === 'object' && file !== null && field in file;

export function parseTeamFile(file: unknown): z.output<typeof teamFileSchema> {
  if (!has(file, 'members') && ['position', 'instructions', 'face'].some((field) => has(file, field)))
    refuse('invalid', 'This describes an agent, not a team: it has no members.');
  return parseTyped(teamFileSchema, file);
}

export function parseAgentFile(file: unknown): Omit<Agent, 'id'> & { id?: string } {
  if (has(file, 'members')) refuse('invalid', 'This describes a team, not an agent: it has members.');
  const { version, ...agent } = parseTyped(agentFileSchema, file);
  return { ...agent, name: agent.name ?? agent.id ?? refuse('invalid', 'name: give a name') };
}

/** The agent as this team has it. */
export function withOverrides<Profile extends object>(
  profile: Profile,
  { model, reasoning, modes }: Pick<Membership, 'model' | 'reasoning' | 'modes'>,
): Profile {
  return patched(profile, { model, reasoning, modes });
}

/** What a mission takes from a team's file. */
export function definitionIn(file: z.output<typeof teamFileSchema>): TeamDefinition {
  const { id, category, gradient, cover, avatar, missionDefaults, members, ...definition } = file;
  return {
    ...definition,
    members: members.map(({ inThisTeam, icon, place, ...member }) => withOverrides(member, inThisTeam)),
  };
}

// A file leaves out whatever is as by default, so that it reads like one that a person wrote.
const PLAIN_PROFILE = profileSchema.parse({});
const PLAIN_TEAM = teamSettingsSchema.parse({ name: 'plain' });

function profileOf({ id, name, face, accent, ...profile }: Agent): object {
  return { name, face, accent, ...difference(PLAIN_PROFILE, profile) };
}

export function agentFileOf(directory: Listing, id: string): object {
  return { version: 1, id, ...profileOf(unstamped(agentIn(directory, id))) };
}

export function teamFileOf(directory: Listing, team: StoredTeam): TeamFile {
  const { id, name, gradient, lead, defaultWorker, defaultVerifiers, cover, avatar } = team;
  return {
    ...{ version: 1, id, name },
    category: team.category === UNCATEGORIZED ? undefined : categoryIn(directory, team.category).name,
    purpose: team.purpose || undefined,
    ...{ gradient, lead, defaultWorker, defaultVerifiers },
    ...difference(PLAIN_TEAM.coordination, team.coordination),
    limits: difference({}, team.limits),
    missionDefaults: difference({}, team.missionDefaults),
    members: team.members.map(({ agent, role, reportsTo, trusts, icon, place, ...overrides }) => ({
      ...{ id: agent, role },
      ...profileOf(unstamped(agentIn(directory, agent))),
      ...{ reportsTo, trusts, inThisTeam: difference({ modes: {} }, overrides), icon, place },
    })),
    ...{ cover, avatar },
  };
}
