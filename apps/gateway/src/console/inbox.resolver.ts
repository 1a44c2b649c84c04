import { Int, Query, Resolver } from '@nestjs/graphql';
import { readInbox, ReadModels } from '#read-models';
import { READS } from '../access/limits.js';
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
  async inbox(@Given() args: ListArgs) {
    await this.lookups.awaitAll(args);
    const { missions } = await readInbox(this.store.collections);
    return this.pages.of('missions', { _id: missions }, args);
  }

  @Query(() => Int, {
    description: "The inbox's open requests, and one for each of its missions that has none.",
    ...READS,
  })
  async inboxCount(@Given() args: Freshness) {
    await this.lookups.awaitAll(args);
    return (await readInbox(this.store.collections)).count;
  }
}
