import { ID, InputType, ObjectType } from '@nestjs/graphql';
import { Actor } from '../../schema/activity.js';
import { Always, Maybe } from '../../schema/fields.js';
import { pageOf } from '../../schema/paging.js';
import { Modes } from '../../schema/team.js';
import { Reasoning, RuleEffect, ToolkitEnum } from './enums.js';

export const CHANGES = 'What is left out stays as it is. Null puts a field back to its default.';

@ObjectType({ isAbstract: true })
export abstract class Entry {
  @Always(ID, 'Readable, and never changes.') id!: string;
  @Always(String) name!: string;
  @Always(Date) createdAt!: Date;
  @Always(Date) updatedAt!: Date;
  @Always(Actor) updatedBy!: Actor;
}

@ObjectType()
@InputType('ModesInput')
export class ModeOverrides {
  @Maybe(Boolean) rag?: boolean;
  @Maybe(Boolean) work?: boolean;
  @Maybe(Boolean) deep?: boolean;
}

@ObjectType()
@InputType('PermissionRuleInput')
export class PermissionRule {
  @Always(RuleEffect) effect!: string;
  @Always(String, "A tool's name, or `edit` for all that change files. `*` stands for any text.")
  tool!: string;
  @Maybe(String, "Matched against the call's command or path.") pattern?: string;
}

@ObjectType()
export class AgentTeam {
  @Always(ID) id!: string;
  @Always(String) name!: string;
}

@ObjectType({ description: 'A lasting profile, which any number of teams can have as a member.' })
export class Agent extends Entry {
  @Maybe(String, 'An emoji, or initials.') face?: string;
  @Maybe(String, 'Such as #3b82f6.') accent?: string;
  @Always(String) position!: string;
  @Always(String, 'Who it is and what it knows.') instructions!: string;
  @Maybe(String, '`provider/ID`. Null for the default model.') model?: string;
  @Maybe(String, 'Why its model cannot be called. Null if it can.') modelProblem?: string;
  @Always(Reasoning) reasoning!: string;
  @Maybe([String], "Some of `agentTools`. Null for all of its role's.") tools?: string[];
  @Always([PermissionRule]) permissions!: PermissionRule[];
  @Always(String) pool!: string;
  @Always(Modes) modes!: Modes;
  @Maybe([ToolkitEnum]) toolkits?: string[];
  @Maybe([String], "By their names in the stack's settings.") mcpServers?: string[];
  @Maybe([String], 'By their names.') skills?: string[];
  @Maybe(String, "A Worker's tasks go to the team's Verifiers of the same speciality.") speciality?: string;
  @Maybe([String], "The engine's own checks, for each of its tasks.") checks?: string[];
  @Maybe([String], 'The same, for a deliverable that it had a hand in.') finalChecks?: string[];

  @Always([AgentTeam], 'Those that have it as a member.') teams!: AgentTeam[];
}

export const AgentPage = pageOf(Agent);

@InputType({ description: CHANGES })
export class AgentChanges {
  @Maybe(String) name?: string;
  @Maybe(String) face?: string;
  @Maybe(String) accent?: string;
  @Maybe(String) position?: string;
  @Maybe(String) instructions?: string;
  @Maybe(String) model?: string;
  @Maybe(Reasoning) reasoning?: string;
  @Maybe([String]) tools?: string[];
  @Maybe([PermissionRule], 'Replaces the list.') permissions?: PermissionRule[];
  @Maybe(String) pool?: string;
  @Maybe(ModeOverrides) modes?: ModeOverrides;
  @Maybe([ToolkitEnum]) toolkits?: string[];
  @Maybe([String], "By their names in the stack's settings.") mcpServers?: string[];
  @Maybe([String], 'By their names.') skills?: string[];
  @Maybe(String, "A Worker's tasks go to the team's Verifiers of the same speciality.") speciality?: string;
  @Maybe([String], "The engine's own checks, for each of its tasks.") checks?: string[];
  @Maybe([String], 'The same, for a deliverable that it had a hand in.') finalChecks?: string[];
}

@InputType({ description: 'Only `name` is needed.' })
export class AgentInput extends AgentChanges {
  @Maybe(ID, 'Its address in missions. Made from the name if left out.') id?: string;
}
