import { ArgsType, ID, Int, IntersectionType } from '@nestjs/graphql';
import { CostDimensionEnum, MissionStatus } from './enums.js';
import { Always, Maybe } from './fields.js';
import { HistoryArgs, PageArgs } from './paging.js';
import type { CostDimension } from '#read-models';
import type * as domain from '#domain';

/** By default a query first waits until every command acknowledged before it has been projected. */
@ArgsType()
export class Freshness {
  @Maybe(String, 'Waits only until this cursor is projected.') atLeast?: string;
  @Maybe(Boolean, 'Does not wait for the projection at all.') allowStale?: boolean;
}

@ArgsType()
export class LookupArgs extends Freshness {
  @Always(ID) id!: string;
}

@ArgsType()
export class ListArgs extends IntersectionType(PageArgs, Freshness) {}

@ArgsType()
export class MissionsArgs extends ListArgs {
  @Maybe([MissionStatus]) status?: domain.MissionStatus[];
  @Maybe(ID, "A stored team's id, even a deleted one's, or its name.") team?: string;
}

@ArgsType()
export class TasksArgs extends PageArgs {
  @Maybe(Int, 'The present cycle by default.') cycle?: number;
}

@ArgsType()
export class ReviewsArgs extends HistoryArgs {
  @Maybe(Int, 'Every cycle by default.') cycle?: number;
  @Maybe(ID, "A task's id, or `deliverable`.") task?: string;
}

@ArgsType()
export class CostsArgs extends PageArgs {
  @Always(CostDimensionEnum) by!: CostDimension;
}

@ArgsType()
export class EvidenceArgs {
  @Always(ID) thread!: string;
  @Always(ID) id!: string;
}

@ArgsType()
export class EventFilterArgs {
  @Maybe([String], 'Only events of these types.') types?: string[];
  @Maybe(String, 'Only those of this kind of aggregate, such as `mission`, or of this thread.')
  aggregate?: string;
  @Maybe(String, 'Only those by this kind of actor, such as `person`, or by the one with this id.')
  actor?: string;
  @Maybe(ID, 'Only those about this task.') task?: string;
  @Maybe(Int, 'Only those at this position or later.') from?: number;
  @Maybe(Int, 'Only those at this position or earlier.') to?: number;
  @Maybe(String, 'Only those whose data holds this text, in any case.') containing?: string;
}

@ArgsType()
export class EventsArgs extends IntersectionType(PageArgs, EventFilterArgs) {}

@ArgsType()
export class WatchArgs {
  @Always(ID) mission!: string;
}

@ArgsType()
export class StateArgs extends WatchArgs {
  @Maybe(Boolean, 'After the first, only the states whose `status` is new.') statusOnly?: boolean;
}

@ArgsType()
export class FollowArgs extends IntersectionType(WatchArgs, EventFilterArgs) {
  @Maybe(String, "An event's, a mission's or a receipt's cursor. From the start by default.") after?: string;
}
