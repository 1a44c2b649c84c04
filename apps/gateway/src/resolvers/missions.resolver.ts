import { Inject } from '@nestjs/common';
import { Args, ID, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Aggregates, liveThreads, type Bus, type Models } from '#core';
import { missionRef } from '#domain';
import { BUS, MODELS } from '#platform';
import { ReadModels, type MissionDocument } from '#read-models';
import { ASKS_SERVICES, READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { DirectoryReads } from '../directory/directory-reads.js';
import { Cursors } from '../reads/cursors.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { EventPage, LiveThread, MessagePage, ThreadPage } from '../schema/activity.js';
import { Mission, MissionPage, ResultPage } from '../schema/mission.js';
import { HistoryArgs } from '../schema/paging.js';
import {
  CostsArgs,
  EventsArgs,
  EvidenceArgs,
  LookupArgs,
  MissionsArgs,
  ReviewsArgs,
  TasksArgs,
} from '../schema/queries.js';
import { Request } from '../schema/request.js';
import { EvidenceText, Review, ReviewPage } from '../schema/review.js';
import { TaskPage } from '../schema/task.js';
import { CostPage } from '../schema/usage.js';
import { Given } from './given.js';

@Resolver(() => Mission)
export class MissionsResolver {
  constructor(
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly directory: DirectoryReads,
    private readonly cursors: Cursors,
    private readonly store: ReadModels,
    private readonly aggregates: Aggregates,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
  ) {}

  @Query(() => Mission, { nullable: true, ...READS })
  @Needs('viewer', { mission: 'id' })
  mission(@Given() args: LookupArgs) {
    return this.lookups.mission(args);
  }

  @Query(() => MissionPage, { description: 'Newest first.' })
  @Needs('viewer', 'anyTeam')
  async missions(@Given() args: MissionsArgs, @Who() caller: Caller) {
    await this.lookups.awaitAll(args);
    const named = args.team === undefined ? undefined : await this.directory.teamIdOf(args.team);
    const teamId = caller.teams?.filter((id) => id === (named ?? id)) ?? named;
    return this.pages.of('missions', { status: args.status, teamId }, { ...args, newestFirst: true });
  }

  @ResolveField(() => String, { description: 'This state holds every event up to here.' })
  cursor(@Parent() { id, sequence }: MissionDocument) {
    return this.cursors.afterCommit(id, sequence);
  }

  @ResolveField(() => Boolean, { description: 'One of its commits cannot be read, and `reason` says why.' })
  parked(@Parent() { beforeParking }: MissionDocument) {
    return Boolean(beforeParking);
  }

  @ResolveField(() => [String], { description: "The team's models that have no known price." })
  unpricedModels(@Parent() { team }: MissionDocument) {
    const used = new Set(team.members.map(({ model }) => model));
    return [...used].filter((model) => this.models.profile(model).worstRates === null);
  }

  @ResolveField(() => TaskPage, { description: 'In the order in which they were planned.' })
  tasks(@Parent() { id, cycle }: MissionDocument, @Given() args: TasksArgs) {
    return this.pages.of('tasks', { mission: id, cycle: args.cycle ?? cycle }, args);
  }

  @ResolveField(() => ReviewPage)
  reviews(@Parent() { id }: MissionDocument, @Given() args: ReviewsArgs) {
    const task = args.task === 'deliverable' ? null : args.task;
    return this.pages.of('reviews', { mission: id, cycle: args.cycle, task }, args);
  }

  @ResolveField(() => Review, { nullable: true, ...READS })
  review(@Parent() mission: MissionDocument, @Args('id', { type: () => ID }) id: string) {
    return this.store.get('reviews', mission.id, id);
  }

  @ResolveField(() => EvidenceText, { nullable: true, ...READS })
  evidence(@Parent() mission: MissionDocument, @Given() { thread, id }: EvidenceArgs) {
    return this.store.evidence(mission.id, thread, id);
  }

  @ResolveField(() => [Request], { description: 'Those that are open, oldest first.', ...READS })
  requests(@Parent() { id }: MissionDocument) {
    return this.store.openRequests(id);
  }

  @ResolveField(() => ResultPage, { description: 'Every result that it has published.' })
  results(@Parent() { id }: MissionDocument, @Given() args: HistoryArgs) {
    return this.pages.of('results', { mission: id }, args);
  }

  @ResolveField(() => MessagePage)
  conversation(@Parent() { id }: MissionDocument, @Given() args: HistoryArgs) {
    return this.pages.of('messages', { mission: id }, args);
  }

  @ResolveField(() => ThreadPage)
  threads(@Parent() { id }: MissionDocument, @Given() args: HistoryArgs) {
    return this.pages.of('threads', { mission: id }, args);
  }

  @ResolveField(() => CostPage, { description: 'Over all cycles, in the order of their keys.' })
  costs(@Parent() { id }: MissionDocument, @Given() args: CostsArgs) {
    return this.pages.costs(id, args);
  }

  @ResolveField(() => EventPage, { description: "The mission's and its threads', in the log's order." })
  async events(@Parent() { id, sequence }: MissionDocument, @Given() args: EventsArgs) {
    // Only the log can tell whether a cursor from beyond this state is a later one, or one that it has lost.
    if (args.after !== undefined && this.cursors.placeOf(args.after).sequence > sequence)
      await this.lookups.placeInLog(args.after);
    return this.pages.events(id, args);
  }

  @ResolveField(() => [LiveThread], {
    description: 'What each open thread does now. It asks the runners.',
    ...ASKS_SERVICES,
  })
  async liveThreads(@Parent() { id, beforeParking }: MissionDocument) {
    if (beforeParking) return [];
    const mission = await this.aggregates.missions.load(missionRef(id));
    const threads = mission ? await liveThreads(mission, this.aggregates, this.bus.signals) : [];
    return threads.map((live) => ({ ...live, id: live.thread }));
  }
}
