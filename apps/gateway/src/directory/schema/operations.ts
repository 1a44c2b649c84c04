import { ArgsType, ID, Int, ObjectType } from '@nestjs/graphql';
import type { OnClash } from '#domain';
import { READS } from '../../access/limits.js';
import { KeyArgs, Receipt } from '../../schema/commands.js';
import { Always, Maybe } from '../../schema/fields.js';
import { ListArgs } from '../../schema/queries.js';
import { AgentChanges, AgentInput } from './agents.js';
import { OnClashEnum } from './enums.js';
import { MemberChanges, MemberInput, MemberPlaceInput } from './members.js';
import { RepositoryInput } from './repositories.js';
import { TeamChanges, TeamInput } from './teams.js';

const ID_OR_NAME = 'Its id, or its name.';
/** For the field of a receipt that gives what its command was about. */
export const APPLIED = {
  ...READS,
  nullable: true,
  description: 'With the command applied. An error here leaves the command accepted.',
} as const;

@ObjectType({ isAbstract: true })
export abstract class DirectoryReceipt extends Receipt {
  @Always([String], 'What an import renamed or replaced.') notes!: string[];
}

@ObjectType()
export class AgentReceipt extends DirectoryReceipt {}

@ObjectType()
export class TeamReceipt extends DirectoryReceipt {}

@ObjectType()
export class CategoryReceipt extends Receipt {}

@ObjectType()
export class RepositoryReceipt extends Receipt {}

@ObjectType()
export class DirectoryChange {
  @Always(String, 'For `atLeast`.') cursor!: string;
  @Always([ID], 'The teams that have an open mission.') liveTeams!: string[];
}

@ArgsType()
export class AgentsArgs extends ListArgs {
  @Maybe(String, 'Words that must all be in its id, name or position.') search?: string;
}

@ArgsType()
export class TeamsArgs extends ListArgs {
  @Maybe(String, "Words that must all be in its id, name, purpose or members' names.") search?: string;
  @Maybe(ID, ID_OR_NAME) category?: string;
  @Maybe(Boolean) live?: boolean;
}

@ArgsType()
export class ImportArgs extends KeyArgs {
  @Always(String) yaml!: string;
  @Maybe(OnClashEnum, '`keepBoth` by default.') onClash?: OnClash;
}

@ArgsType()
export class CreateAgentArgs extends KeyArgs {
  @Always(AgentInput) input!: AgentInput;
}

@ArgsType()
export class AgentArgs extends KeyArgs {
  @Always(ID) agent!: string;
}

@ArgsType()
export class UpdateAgentArgs extends AgentArgs {
  @Always(AgentChanges) changes!: AgentChanges;
}

@ArgsType()
export class CreateTeamArgs extends KeyArgs {
  @Always(TeamInput) input!: TeamInput;
}

@ArgsType()
export class TeamArgs extends KeyArgs {
  @Always(ID, ID_OR_NAME) team!: string;
}

@ArgsType()
export class UpdateTeamArgs extends TeamArgs {
  @Always(TeamChanges) changes!: TeamChanges;
}

@ArgsType()
export class AddMemberArgs extends TeamArgs {
  @Always(MemberInput) member!: MemberInput;
}

@ArgsType()
export class MemberArgs extends TeamArgs {
  @Always(ID) agent!: string;
}

@ArgsType()
export class UpdateMemberArgs extends MemberArgs {
  @Always(MemberChanges) changes!: MemberChanges;
}

@ArgsType()
export class SwapMemberArgs extends MemberArgs {
  @Always(ID) replacement!: string;
}

@ArgsType()
export class MoveMemberArgs extends MemberArgs {
  @Always(Int, 'Counts from 0.') index!: number;
}

@ArgsType()
export class PlaceMembersArgs extends TeamArgs {
  @Always([MemberPlaceInput]) places!: MemberPlaceInput[];
}

@ArgsType()
export class CreateCategoryArgs extends KeyArgs {
  @Always(String) name!: string;
}

@ArgsType()
export class CategoryArgs extends KeyArgs {
  @Always(ID, ID_OR_NAME) category!: string;
}

@ArgsType()
export class RenameCategoryArgs extends CategoryArgs {
  @Always(String) name!: string;
}

@ArgsType()
export class MoveCategoryArgs extends CategoryArgs {
  @Always(Int, 'Counts from 0.') index!: number;
}

@ArgsType()
export class CreateRepositoryArgs extends KeyArgs {
  @Always(RepositoryInput) input!: RepositoryInput;
}

@ArgsType()
export class RepositoryArgs extends KeyArgs {
  @Always(ID, ID_OR_NAME) repository!: string;
}

@ArgsType()
export class UpdateRepositoryArgs extends RepositoryArgs {
  @Always(RepositoryInput) changes!: RepositoryInput;
}
