import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { Role } from './enums.js';
import { Always, Maybe } from './fields.js';
import { Json } from './scalars.js';

@ObjectType()
export class Modes {
  @Always(Boolean, 'Memory and knowledge search.') rag!: boolean;
  @Always(Boolean, 'Tools that change files or run commands.') work!: boolean;
  @Always(Boolean, 'Longer thinking, and more steps in a turn.') deep!: boolean;
}

@ObjectType()
export class Member {
  @Always(ID) id!: string;
  @Always(Role) role!: string;
  @Always(String) name!: string;
  @Always(String) position!: string;
  @Always(String) model!: string;
  @Always(String) reasoning!: string;
  @Always(String) pool!: string;
  @Maybe(String, 'An emoji, or initials.') face?: string;
  @Maybe(String, 'Such as #3b82f6.') accent?: string;
  @Always(Modes) modes!: Modes;
  @Maybe(ID, 'Who gets the work on which it is blocked. Null for the lead.') reportsTo?: string;
  @Maybe(ID, 'Whom it consults first.') trusts?: string;
}

@ObjectType()
@InputType('LimitsInput')
export class Limits {
  @Maybe(Int, 'Tasks being produced or verified at one time.') membersAtOnce?: number;
  @Maybe(Int, 'Further attempts after a rejection, before the Leader must decide.') retries?: number;
  @Maybe(Int, 'Further deliverables after a rejected one.') repairs?: number;
  @Maybe(Int) stepsPerTurn?: number;
  @Maybe(Int, 'For one model call, one tool call, or one check.') stepTimeoutSeconds?: number;
  @Maybe(Int, 'For one command or check. Null for the usual times.') commandTimeoutSeconds?: number;
  @Maybe(Int) maxRounds?: number;
  @Maybe(Int, 'Null where there is none. Give 0 to remove it.') roundTimeoutSeconds?: number | null;
  @Maybe(Int, 'Checkpoints in a row with nothing newly verified.') idleCheckpoints?: number;
  @Maybe(Int) maxCases?: number;
  @Maybe(Int) maxSpawns?: number;
  @Maybe(Int) spawnDepth?: number;
  @Maybe(Int, 'Messages sent by agents.') maxMessages?: number;
}

@ObjectType({ description: 'A team as one mission has it, with its specialists and its present lead.' })
export class MissionTeam {
  @Maybe(ID, 'The stored team that it was taken from. Null for a team that was given whole.') id?: string;
  @Always(Boolean, 'Off: the lead works alone, and its result is unverified.') runtime!: boolean;
  @Always(String) name!: string;
  @Always(ID) lead!: string;
  @Always([Member]) members!: Member[];
  @Always([Member], 'Those who were swapped out.') former!: Member[];
  @Always(String) planApproval!: string;
  @Always(String) safety!: string;
  @Always(Boolean) teamCommunication!: boolean;
  @Always(Boolean) membersStartConversations!: boolean;
  @Always(Boolean) sharedInbox!: boolean;
  @Always(Limits) limits!: Limits;
}

@ObjectType()
export class BuiltInTeam {
  @Always(String) name!: string;
  @Maybe(String) purpose?: string;
  @Always(Json, 'In the form that `teamDefinition` takes.') definition!: object;
}
