import { z } from 'zod';
import type { Work } from '../lessons/lesson.js';
import type { Actor, AggregateRef } from '../log/commit.js';

export const SKILLS: AggregateRef = { ownerKind: 'memory', ownerId: 'skills', kind: 'skills', id: 'skills' };

export const SKILL_FILE = 'SKILL.md';
/** Where a workspace has its agent's skills, a folder for each. */
export const SKILLS_FOLDER = '.skills';
export const SKILL_BOUNDS = {
  skills: 1000,
  files: 500,
  bytes: 20 * 1024 * 1024,
  /** Of SKILL.md. */
  characters: 200_000,
  proposalsPerMission: 5,
};

/** As the Agent Skills format has it. */
export const skillNameSchema = z
  .string('give a name')
  .max(64, 'use at most 64 characters')
  .regex(
    /^[\p{Ll}\p{Lo}\p{Nd}]+(-[\p{Ll}\p{Lo}\p{Nd}]+)*$/u,
    'use lower-case letters, digits and single hyphens, such as release-notes',
  );

export interface SkillFile {
  path: string;
  blob: string;
  bytes: number;
}

/** `files` includes SKILL.md, as it was given. */
export interface SkillContent {
  description: string;
  files: SkillFile[];
}

export interface SkillVersion extends SkillContent {
  number: number;
  at: number;
  by: Actor;
  proposal?: string;
}

export interface Skill {
  name: string;
  /** Oldest first. The last is in use. */
  versions: SkillVersion[];
  deleted: boolean;
}

/** `draft`: its mission is still going on. `open`: that mission was verified. `lapsed`: it never was. */
export type ProposalStatus = 'draft' | 'open' | 'accepted' | 'rejected' | 'lapsed';

export interface Proposal extends SkillContent {
  id: string;
  name: string;
  reason: string;
  /** The version that it improves on, or 0 for a new skill. */
  basedOn: number;
  work: Work;
  status: ProposalStatus;
  at: number;
  reviews: { agent: string; accept: boolean; note: string }[];
}

export interface Skills {
  skills: Map<string, Skill>;
  proposals: Map<string, Proposal>;
}

export const NO_SKILLS: Skills = { skills: new Map(), proposals: new Map() };

type Proposed = Pick<Proposal, 'id' | 'name' | 'reason' | 'work'> & SkillContent;

export type SkillCommand =
  | ({ type: 'save'; name: string } & SkillContent)
  | { type: 'restore'; name: string; version: number }
  | { type: 'delete'; name: string }
  /** `assigned` are the skills that the agent has. It may improve no other. */
  | ({ type: 'propose'; assigned: string[] } & Proposed)
  /** By a Verifier of that mission's deliverable. It takes effect once the mission is verified. */
  | { type: 'review'; proposal: string; mission: string; accept: boolean; note: string }
  | { type: 'rule'; proposal: string; accept: boolean }
  /** The mission or its cycle ended at that version. */
  | { type: 'close'; mission: string; version: number; verified: boolean; exposed: boolean };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type SkillEvent =
  | ({ type: 'skillSaved'; name: string; proposal?: string } & SkillContent)
  | { type: 'skillDeleted'; name: string }
  | ({ type: 'skillProposed'; basedOn: number } & Proposed)
  | { type: 'proposalReviewed'; proposal: string; agent: string; accept: boolean; note: string }
  | { type: 'proposalStatusChanged'; proposal: string; status: ProposalStatus };

export function currentVersion({ skills }: Skills, name: string): SkillVersion | undefined {
  const skill = skills.get(name);
  return skill?.deleted ? undefined : skill?.versions.at(-1);
}

export function draftsOf({ proposals }: Skills, mission: string): Proposal[] {
  return [...proposals.values()].filter(({ work, status }) => work.mission === mission && status === 'draft');
}
