import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { Role } from './enums.js';
import { Always, Maybe } from './fields.js';
import { Json } from './scalars.js';

@ObjectType()
export class Member {
  @Always(ID) id!: string;
  @Always(Role) role!: string;
  @Always(String) name!: string;
  @Always(String) position!: string;
  @Always(String) model!: string;
  @Always(String) reasoning!: string;
  @Always(String) pool!: string;
}

@ObjectType()
@InputType('LimitsInput')
export class Limits {
  @Maybe(Int, 'Tasks being produced or verified at one time.') membersAtOnce?: number;
  @Maybe(Int, 'Further attempts after a rejection, before the Leader must decide.') retries?: number;
  @Maybe(Int, 'Further deliverables after a rejected one.') repairs?: number;
  @Maybe(Int) stepsPerTurn?: number;
  @Maybe(Int, 'For one model call, one tool call, or one check.') stepTimeoutSeconds?: number;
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
  @Always(String) name!: string;
  @Always(ID) lead!: string;
  @Always([Member]) members!: Member[];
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
