import type { Patch } from './merge-patch.js';
import type { Agent, Category, Membership, Creation, Repository, StoredTeam } from './records.js';

/** Each consequence of a rule is an event of its own, so that folding needs none of the rules. */
export type DirectoryEvent =
  | { type: 'agentCreated'; agent: Agent }
  | { type: 'agentChanged'; agent: string; changes: Patch }
  | { type: 'agentDeleted'; agent: string }
  | { type: 'teamCreated'; team: StoredTeam }
  | { type: 'teamChanged'; team: string; changes: Patch }
  | { type: 'teamDeleted'; team: string }
  | { type: 'teamMemberAdded'; team: string; member: Membership }
  /** A swap changes `agent`. */
  | { type: 'teamMemberChanged'; team: string; agent: string; changes: Patch }
  | { type: 'teamMemberMoved'; team: string; agent: string; index: number }
  | { type: 'teamMemberRemoved'; team: string; agent: string }
  | { type: 'categoryCreated'; category: Category; index: number }
  | { type: 'categoryRenamed'; category: string; name: string }
  | { type: 'categoryMoved'; category: string; index: number }
  | { type: 'categoryDeleted'; category: string }
  | { type: 'repositoryCreated'; repository: Repository }
  | { type: 'repositoryChanged'; repository: string; changes: Patch }
  | { type: 'repositoryDeleted'; repository: string }
  | { type: 'startersOffered'; starters: string[] }
  | ({ type: 'creationRecorded'; key: string } & Creation);
