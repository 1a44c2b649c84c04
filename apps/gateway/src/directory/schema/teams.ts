import { Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';
import { Long } from '../../schema/scalars.js';
import { Limits } from '../../schema/team.js';
import { CHANGES, Entry } from './agents.js';
import { ContextSize, PlanApproval, Safety } from './enums.js';
import { MemberInput, TeamMember } from './members.js';

@ObjectType()
export class Category {
  @Always(ID, '`uncategorized` is always there, comes last, and cannot be changed.') id!: string;
  @Always(String) name!: string;
  @Always(Int) teamCount!: number;
}

@ObjectType({ description: 'Two colours, such as #3b82f6.' })
@InputType('GradientInput')
export class Gradient {
  @Always(String) from!: string;
  @Always(String) to!: string;
}

@ObjectType()
export class Coordination {
  @Always(Boolean, "Off: the lead works alone with a Worker's tools, and its result is unverified.")
  runtime!: boolean;
  @Always(String, 'Told to the lead in every mission.') guidance!: string;
  @Always(PlanApproval) planApproval!: string;
  @Always(Safety) safety!: string;
  @Always(Boolean) teamCommunication!: boolean;
  @Always(Boolean) membersStartConversations!: boolean;
  @Always(Boolean) sharedInbox!: boolean;
  @Always(ContextSize) context!: string;
}

@InputType({ description: CHANGES })
export class CoordinationInput {
  @Maybe(Boolean) runtime?: boolean;
  @Maybe(String) guidance?: string;
  @Maybe(PlanApproval) planApproval?: string;
  @Maybe(Safety) safety?: string;
  @Maybe(Boolean) teamCommunication?: boolean;
  @Maybe(Boolean) membersStartConversations?: boolean;
  @Maybe(Boolean) sharedInbox?: boolean;
  @Maybe(ContextSize) context?: string;
}

@ObjectType({ description: "What the team's missions start with, wherever `MissionInput` is silent." })
@InputType('MissionDefaultsInput', { description: CHANGES })
export class MissionDefaults {
  @Maybe([String]) criteria?: string[];
  @Maybe([String]) qualitySignals?: string[];
  @Maybe(Float) budgetUsd?: number;
  @Maybe(Long) budgetTokens?: number;
  @Maybe(Boolean) renewBudgetDaily?: boolean;
  @Maybe(Boolean) untilStopped?: boolean;
  @Maybe(Int) runSeconds?: number;
  @Maybe(Int) reportEverySeconds?: number;
}

@ObjectType({ description: 'A stored team. A mission keeps it as it was when that started.' })
export class Team extends Entry {
  @Always(Category) category!: Category;
  @Always(String) purpose!: string;
  @Maybe(Gradient) gradient?: Gradient;
  @Maybe(ID, 'An image, at `GET /images/ID`.') cover?: string;
  @Maybe(ID, 'An image, at `GET /images/ID`.') avatar?: string;
  @Always([TeamMember], 'When the lead leaves, the first of these takes over.') members!: TeamMember[];
  @Always(Int) memberCount!: number;
  @Always(ID) lead!: string;
  @Maybe(ID, 'Null for the first Worker who is not the lead.') defaultWorker?: string;
  @Maybe([ID], 'Null for all of its Verifiers.') defaultVerifiers?: string[];
  @Always(Coordination) coordination!: Coordination;
  @Always(Limits, 'With the defaults filled in.') limits!: Limits;
  @Always(MissionDefaults) missionDefaults!: MissionDefaults;
  @Always(Boolean, 'It has an open mission.') live!: boolean;
  @Maybe(String, "The first of its members' problems. A mission starts only if this is null.")
  modelProblem?: string;
}

export const TeamPage = pageOf(Team);

@InputType({ isAbstract: true })
export abstract class TeamSettings {
  @Maybe(String) name?: string;
  @Maybe(ID, 'An id or a name.') category?: string;
  @Maybe(String) purpose?: string;
  @Maybe(Gradient) gradient?: Gradient;
  @Maybe(ID, 'From `POST /images`.') cover?: string | null;
  @Maybe(ID, 'From `POST /images`.') avatar?: string | null;
  @Maybe(ID, 'By default the first `leader`, or else the first member.') lead?: string;
  @Maybe(ID) defaultWorker?: string;
  @Maybe([ID]) defaultVerifiers?: string[];
  @Maybe(CoordinationInput) coordination?: CoordinationInput;
  @Maybe(Limits) limits?: Limits | null;
  @Maybe(MissionDefaults) missionDefaults?: MissionDefaults;
}

@InputType({ description: CHANGES })
export class TeamChanges extends TeamSettings {
  @Maybe([MemberInput], 'Replaces them all, each given whole. One who stays keeps its `place` if given none.')
  members?: MemberInput[] | null;
}

@InputType({ description: 'Only `name` and one member are needed.' })
export class TeamInput extends TeamSettings {
  @Maybe(ID, 'Made from the name if left out.') id?: string;
  @Always([MemberInput]) members!: MemberInput[];
}
