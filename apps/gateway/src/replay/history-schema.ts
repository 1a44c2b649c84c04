import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { Activity, MissionStatus, Role, TaskState, ThreadStatus } from '../schema/enums.js';
import { Always, Maybe } from '../schema/fields.js';
import { Long } from '../schema/scalars.js';

@ObjectType()
export class PastTask {
  @Always(ID) id!: string;
  @Always(String) title!: string;
  @Always(TaskState) state!: string;
  @Always(Int) attempts!: number;
  @Always(ID) worker!: string;
}

@ObjectType()
export class PastThread {
  @Always(ID) id!: string;
  @Always(ID) agent!: string;
  @Always(Role) role!: string;
  @Maybe(ID) task?: string;
  @Always(ThreadStatus) status!: string;
  @Always(Activity) activity!: string;
  @Maybe(String, 'The tool that it was running, or what it waited for.') detail?: string;
  @Always(Int) steps!: number;
  @Always(Int, 'Messages that its model had yet to see.') unread!: number;
  @Maybe(String, 'The last thing that it had said or done.') latest?: string;
}

@ObjectType()
export class PastNote {
  @Always(String) name!: string;
  @Always(String) summary!: string;
  @Always(String) text!: string;
}

@ObjectType({ description: 'A mission just after one of its commits, folded from the log.' })
export class PastMission {
  @Always(Int) position!: number;
  @Always(Date) at!: Date;
  @Maybe(MissionStatus, 'Null while only its files had been uploaded.') status?: string;
  @Maybe(String) reason?: string;
  @Always(Int) cycle!: number;
  @Always(Float, 'As turns had reported it, against the budget.') spentUsd!: number;
  @Always(Long) spentTokens!: number;
  @Maybe(ID, 'The verified work that had been merged.') snapshot?: string;
  @Always([String], 'What it was asking a person.') requests!: string[];
  @Always([PastTask], 'Those of that cycle.') tasks!: PastTask[];
  @Always([PastThread]) threads!: PastThread[];
  @Always([PastNote], 'The whiteboard.') notes!: PastNote[];
  @Always([String], 'The names of its knowledge files.') files!: string[];
}
