import { ID, Int, ObjectType } from '@nestjs/graphql';
import { AttemptReason, TaskState } from './enums.js';
import { Always, Maybe } from './fields.js';
import { pageOf } from './paging.js';

@ObjectType()
export class PlannedTask {
  @Always(ID) id!: string;
  @Always(String) title!: string;
  @Always(String) brief!: string;
  @Always([String]) criteria!: string[];
  @Always([ID]) dependsOn!: string[];
  @Always([String]) checks!: string[];
  @Always(ID) worker!: string;
  @Always([ID]) verifiers!: string[];
  @Maybe([String], 'The only paths that it may change.') scope?: string[];
  @Maybe(String, 'Tasks that share this label try one thing in different ways.') alternative?: string;
  @Maybe(ID, 'Its stage of the protocol.') stage?: string;
}

@ObjectType()
export class Attempt {
  @Always(Int) number!: number;
  @Always(AttemptReason) reason!: string;
  @Maybe(String) note?: string;
  @Always(ID) agent!: string;
  @Always(ID) thread!: string;
  @Always(Date) startedAt!: Date;
}

@ObjectType({ description: 'Why a task is blocked or failed.' })
export class Obstacle {
  @Always(String) cause!: string;
  @Always(String) reason!: string;
}

@ObjectType()
export class Task extends PlannedTask {
  @Always(Int) cycle!: number;
  @Maybe(Int, 'Its round or level, where the engine made it.') round?: number;
  @Maybe(String, 'In a batch: its row or file.') case?: string;
  @Maybe([ID], 'The candidates that it judges, in the order in which it was shown them.') compares?: string[];
  @Always(TaskState) state!: string;
  @Always(Int, 'How many attempts have started.') attempts!: number;
  @Always([Attempt], 'The latest 200 attempts, oldest first.') history!: Attempt[];
  @Maybe(ID, "Its Worker's thread.") thread?: string;
  @Maybe(ID, 'Its latest review.') review?: string;
  @Maybe(Obstacle) obstacle?: Obstacle;
  @Maybe(String, "The Worker's summary, once the task is done.") summary?: string;
  @Always(Boolean, 'A person passed it, in place of its Verifiers.') overridden!: boolean;
  @Always(Boolean, 'Of its alternatives, it is the one that is kept.') chosen!: boolean;
}

export const TaskPage = pageOf(Task);
