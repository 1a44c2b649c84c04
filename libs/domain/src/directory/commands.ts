import type { Patch } from './merge-patch.js';
import type { Rights } from './rights.js';

/** What an import does with an agent or a team whose id or name is taken by a different one. */
export type OnClash = 'keepBoth' | 'replace' | 'refuse';

/** Teams, categories and repositories are named by id or by name, and agents by id. */
export type DirectoryChange =
  | { type: 'createAgent'; input: Patch }
  | { type: 'updateAgent'; agent: string; changes: Patch }
  | { type: 'deleteAgent'; agent: string }
  | { type: 'importAgent'; file: unknown; onClash?: OnClash }
  | { type: 'createTeam'; input: Patch }
  | { type: 'updateTeam'; team: string; changes: Patch }
  | { type: 'deleteTeam'; team: string }
  | { type: 'importTeam'; file: unknown; onClash?: OnClash }
  | { type: 'addMember'; team: string; member: Patch }
  | { type: 'updateMember'; team: string; agent: string; changes: Patch }
  | { type: 'removeMember'; team: string; agent: string }
  | { type: 'swapMember'; team: string; agent: string; replacement: string }
  | { type: 'moveMember'; team: string; agent: string; index: number }
  | { type: 'placeMembers'; team: string; places: { agent: string; x: number; y: number }[] }
  | { type: 'createCategory'; name: string }
  | { type: 'renameCategory'; category: string; name: string }
  | { type: 'moveCategory'; category: string; index: number }
  | { type: 'deleteCategory'; category: string }
  | { type: 'createRepository'; input: Patch }
  | { type: 'updateRepository'; repository: string; changes: Patch }
  | { type: 'deleteRepository'; repository: string }
  /** Adds the starters that were never offered. */
  | { type: 'seed' };

export type DirectoryCommand = DirectoryChange & {
  /** What it creates is remembered under this, in `creations`. */
  key: string;
  /** An agent's command comes with its rights, as its mission has them. */
  rights?: Rights;
};
