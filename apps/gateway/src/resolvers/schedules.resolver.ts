import { Context, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Actor } from '#domain';
import { type ScheduleDocument, ReadModels } from '#read-models';
import { READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { visibleSchedules } from '../access/visible.js';
import { ScheduleCommands } from '../commands/schedule-commands.js';
import { DirectoryReads } from '../directory/directory-reads.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { CreateScheduleArgs, ScheduleArgs, ScheduleReceipt } from '../schema/commands.js';
import { MissionPage } from '../schema/mission.js';
import { PageArgs } from '../schema/paging.js';
import { ListArgs, LookupArgs } from '../schema/queries.js';
import { Json } from '../schema/scalars.js';
import { Schedule, SchedulePage } from '../schema/schedule.js';
import { Given } from './given.js';

@Resolver(() => Schedule)
export class SchedulesResolver {
  constructor(
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly directory: DirectoryReads,
    private readonly store: ReadModels,
  ) {}

  @Query(() => Schedule, { nullable: true, ...READS })
  @Needs('viewer', { schedule: 'id' })
  schedule(@Given() args: LookupArgs) {
    return this.lookups.schedule(args);
  }

  @Query(() => SchedulePage, { description: 'Newest first, without the deleted ones.' })
  @Needs('viewer', 'anyTeam')
  async schedules(@Given() args: ListArgs, @Who() caller: Caller) {
    await this.lookups.awaitAll(args);
    const _id = await visibleSchedules(this.store, caller);
    return this.pages.of('schedules', { deleted: false, _id }, { ...args, newestFirst: true });
  }

  @ResolveField(() => Json, { description: 'What each of its missions is started with.' })
  input(@Parent() { input }: ScheduleDocument): unknown {
    return JSON.parse(input);
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'Why it starts nothing: its team has been deleted.',
    ...READS,
  })
  problem(@Parent() { input }: ScheduleDocument, @Who() caller: Caller) {
    return this.directory.problemWith((JSON.parse(input) as { team?: unknown }).team, caller);
  }

  @ResolveField(() => MissionPage, { description: 'Those that it started, newest first.' })
  missions(@Parent() { id }: ScheduleDocument, @Given() args: PageArgs, @Who() caller: Caller) {
    return this.pages.of('missions', { schedule: id, teamId: caller.teams }, { ...args, newestFirst: true });
  }
}

@Resolver(() => ScheduleReceipt)
export class ScheduleCommandsResolver {
  constructor(
    private readonly commands: ScheduleCommands,
    private readonly lookups: Lookups,
  ) {}

  @ResolveField(() => Schedule, {
    nullable: true,
    description: 'With the command applied. An error here leaves the command accepted.',
  })
  async schedule(@Parent() { id, cursor }: ScheduleReceipt) {
    return id === undefined ? null : this.lookups.schedule({ id, atLeast: cursor });
  }

  @Mutation(() => ScheduleReceipt, {
    description: 'Starts the same mission again and again. It takes no snapshot.',
  })
  @Needs('operator', { start: 'input' })
  createSchedule(@Given() args: CreateScheduleArgs, @Context('actor') actor: Actor) {
    return this.commands.create(args, actor);
  }

  @Mutation(() => ScheduleReceipt)
  @Needs('operator', { schedule: 'schedule', halts: true })
  pauseSchedule(@Given() args: ScheduleArgs, @Context('actor') actor: Actor) {
    return this.commands.send(args, { type: 'setPaused', paused: true }, actor);
  }

  @Mutation(() => ScheduleReceipt)
  @Needs('operator', { schedule: 'schedule' })
  resumeSchedule(@Given() args: ScheduleArgs, @Context('actor') actor: Actor) {
    return this.commands.send(args, { type: 'setPaused', paused: false }, actor);
  }

  @Mutation(() => ScheduleReceipt, { description: 'Missions that it has started go on.' })
  @Needs('operator', { schedule: 'schedule', halts: true })
  deleteSchedule(@Given() args: ScheduleArgs, @Context('actor') actor: Actor) {
    return this.commands.send(args, { type: 'delete' }, actor);
  }
}
