import { Float, ID, InputType, ObjectType } from '@nestjs/graphql';
import { Always, Maybe } from '../../schema/fields.js';
import { Modes } from '../../schema/team.js';
import { Agent, CHANGES, ModeOverrides } from './agents.js';
import {
  MemberRole,
  MemorySearchEnum,
  Reasoning,
  WorkModeEnum,
  type MemorySearch,
  type WorkMode,
} from './enums.js';

@ObjectType({ description: "A point on the team's map." })
@InputType('PlaceInput')
export class Place {
  @Always(Float) x!: number;
  @Always(Float) y!: number;
}

@InputType()
export class MemberPlaceInput extends Place {
  @Always(ID) agent!: string;
}

@ObjectType({
  description: "What is saved to this team in place of the agent's own settings. Null where nothing is.",
})
export class MemberOverrides {
  @Maybe(String) model?: string;
  @Maybe(Reasoning) reasoning?: string;
  @Always(ModeOverrides) modes!: ModeOverrides;
}

@ObjectType({ description: "An agent's place in one team. It goes by the agent's id." })
export class TeamMember {
  @Always(Agent) agent!: Agent;
  @Always(MemberRole) role!: string;
  @Always(Boolean) isLead!: boolean;
  @Maybe(ID, 'Who gets the work on which it is blocked. Null for the lead.') reportsTo?: string;
  @Maybe(ID, 'Whom it consults first.') trusts?: string;
  @Always(MemorySearchEnum) memorySearch!: MemorySearch;
  @Always(WorkModeEnum) workMode!: WorkMode;
  @Maybe(String) icon?: string;
  @Maybe(Place, 'Null until it has been placed.') place?: Place;
  @Always(MemberOverrides) overrides!: MemberOverrides;
  @Maybe(String, 'What a mission would use now. Null if there is no default model.') model?: string;
  @Maybe(String, 'Why that model cannot be called. Null if it can.') modelProblem?: string;
  @Always(Reasoning, 'What a mission would use now.') reasoning!: string;
  @Always(Modes, 'What a mission would use now.') modes!: Modes;
}

@InputType({ description: CHANGES })
export class MemberChanges {
  @Maybe(MemberRole, '`worker` by default.') role?: string;
  @Maybe(ID) reportsTo?: string;
  @Maybe(ID) trusts?: string;
  @Maybe(MemorySearchEnum, 'Another way to set `modes.rag`.') memorySearch?: MemorySearch | null;
  @Maybe(WorkModeEnum, 'Another way to set `modes.work`.') workMode?: WorkMode | null;
  @Maybe(String, 'An emoji or a name, of up to 32 characters.') icon?: string;
  @Maybe(Place) place?: Place;
  @Maybe(String, "In this team. Null for the agent's own.") model?: string;
  @Maybe(Reasoning, "In this team. Null for the agent's own.") reasoning?: string;
  @Maybe(ModeOverrides, "In this team. Null for the agent's own.") modes?: ModeOverrides | null;
}

@InputType()
export class MemberInput extends MemberChanges {
  @Always(ID) agent!: string;
}
