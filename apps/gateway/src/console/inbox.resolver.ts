import { Int, Query, Resolver } from '@nestjs/graphql';
import { readInbox, ReadModels } from '#read-models';
import { READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { visibleMissions } from '../access/visible.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { MissionPage } from '../schema/mission.js';
import { Freshness, ListArgs } from '../schema/queries.js';

@Resolver()
export class InboxResolver {
  constructor(
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly store: ReadModels,
  ) {}

  @Query(() => MissionPage, {
    description: 'The missions that are waiting, or are paused with a request open. Oldest first.',
  })
  @Needs('viewer', 'anyTeam')
  async inbox(@Given() args: ListArgs, @Who() caller: Caller) {
    await this.lookups.awaitAll(args);
    const { missions } = await readInbox(this.store.collections);
    return this.pages.of('missions', { _id: missions, teamId: caller.teams }, args);
  }

  @Query(() => Int, {
    description: "The inbox's open requests, and one for each of its missions that has none.",
    ...READS,
  })
  @Needs('viewer', 'anyTeam')
  async inboxCount(@Given() args: Freshness, @Who() { teams }: Caller) {
    await this.lookups.awaitAll(args);
    const { missions, count } = await readInbox(this.store.collections);
    if (!teams) return count;
    const own = await visibleMissions(this.store, teams, missions);
    const requests = await Promise.all(own.map((id) => this.store.openRequests(id)));
    return requests.reduce((sum, open) => sum + Math.max(open.length, 1), 0);
  }
}
