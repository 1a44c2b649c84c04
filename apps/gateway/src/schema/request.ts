import { Float, ID, ObjectType, Int } from '@nestjs/graphql';
import { RequestKind, Risk } from './enums.js';
import { Always, Maybe } from './fields.js';
import { Long } from './scalars.js';
import { PlannedTask } from './task.js';
import { Member } from './team.js';
import { ProtocolRun } from './protocol-run.js';

@ObjectType({ description: 'Another strategy that the Leader weighed.' })
export class PlanOption {
  @Always(String) title!: string;
  @Always(String) summary!: string;
}

@ObjectType()
export class Specialist extends Member {
  @Always(String) instructions!: string;
}

@ObjectType({ description: 'A rough guess.' })
export class Estimate {
  @Always(Long) tokens!: number;
  @Maybe(Float, 'Null where a model has no known price.') usd?: number;
}

@ObjectType()
export class Plan {
  @Always([String]) criteria!: string[];
  @Always([PlannedTask], 'Only those that are new or changed.') tasks!: PlannedTask[];
  @Always([PlanOption]) options!: PlanOption[];
  @Always([Specialist]) specialists!: Specialist[];
  @Maybe(ProtocolRun, 'In the plan that begins it.') protocol?: ProtocolRun;
  @Maybe(Int, 'In a batch: the first of `tasks` is copied this many times.') cases?: number;
  @Always(Estimate) estimate!: Estimate;
}

@ObjectType({ description: 'Exactly what an approval would allow, once.' })
export class Action {
  @Always(String) tool!: string;
  @Always(String) arguments!: string;
  @Always(Risk) risk!: string;
  @Always(ID) snapshot!: string;
  @Maybe(ID, 'The thread that asks.') thread?: string;
  @Maybe(ID, 'The review whose checks wait to run.') review?: string;
}

@ObjectType({ description: 'Something that only a person can settle.' })
export class Request {
  @Always(ID) id!: string;
  @Always(RequestKind) kind!: string;
  @Always(String, 'The question, or one line on what needs approval.') text!: string;
  @Always([String], 'Suggested answers to a question.') suggestions!: string[];
  @Maybe(ID, 'The task that an escalation is about.') task?: string;
  @Maybe(Plan) plan?: Plan;
  @Maybe(Action) action?: Action;
  @Always(Date) openedAt!: Date;
}
