import { setTimeout as delay } from 'node:timers/promises';
import { Args, ID, Int, Parent, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import { ReadModels, type EntryDocument, type MissionDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { ApiError } from '../api-error.js';
import type { Bell } from '../reads/bell.js';
import { Cursors, reload } from '../reads/cursors.js';
import { MissionStreams, stoppable } from '../reads/mission-streams.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { Mission } from '../schema/mission.js';
import { Entry, EntryPage, FeedArgs, FollowFeedArgs } from './schema.js';

const AT_ONCE = 200;
/** Entries that come close together travel together. */
const QUIET_MS = 80;

const matching = (mission: string, { agent, kinds }: Pick<FeedArgs, 'agent' | 'kinds'>) => ({
  mission,
  kind: kinds,
  agents: agent === undefined ? undefined : [agent],
});

@Resolver(() => Mission)
export class FeedResolver {
  constructor(
    private readonly store: ReadModels,
    private readonly pages: Pages,
    private readonly cursors: Cursors,
    private readonly streams: MissionStreams,
  ) {}

  @ResolveField(() => EntryPage, { description: "All that was said and done, in the log's order." })
  feed(@Parent() { id }: MissionDocument, @Given() args: FeedArgs) {
    return this.pages.of('entries', matching(id, args), args);
  }

  @ResolveField(() => Entry, { nullable: true, ...READS })
  entry(@Parent() mission: MissionDocument, @Args('id', { type: () => ID }) id: string) {
    return this.store.get('entries', mission.id, id);
  }

  @Subscription(() => [Entry], {
    resolve: (value: unknown) => value,
    description: 'Every entry after the cursor, in order, with no gap and no duplicate, some at a time.',
  })
  @Needs('viewer', { mission: 'mission' })
  missionFeed(@Given() args: FollowFeedArgs) {
    return stoppable((bell) => this.follow(args, bell));
  }

  private async *follow(args: FollowFeedArgs, bell: Bell): AsyncGenerator<EntryDocument[]> {
    const { mission } = args;
    let after = args.after === undefined ? undefined : this.cursors.read('entries', args.after);
    // An order begins with its commit's sequence. A log that was restored from a backup may end before that.
    if ((await this.streams.headOf(mission)) < parseInt(after ?? '0', 10)) throw reload();
    const read = () => this.store.list('entries', matching(mission, args), { limit: AT_ONCE, after });
    for await (const { items, more } of this.streams.readOnChange(mission, bell, read)) {
      after = items.at(-1)?.order ?? after;
      if (items.length > 0) yield items;
      if (more) bell.ring();
      else await delay(QUIET_MS);
    }
  }
}

@Resolver(() => Entry)
export class EntryResolver {
  constructor(private readonly cursors: Cursors) {}

  @ResolveField(() => String, { description: 'Give it as `after` to `feed` or `missionFeed`.' })
  cursor(@Parent() { order }: EntryDocument) {
    return this.cursors.write('entries', order);
  }

  @ResolveField(() => String, { description: 'The `cursor` in the receipt of the command that made it.' })
  commit(@Parent() { mission, sequence }: EntryDocument) {
    return this.cursors.afterCommit(mission, sequence);
  }

  @ResolveField(() => String, { description: "The words, a call's arguments, or a tool's output." })
  text(
    @Parent() { text }: EntryDocument,
    @Args('maxLength', { type: () => Int, nullable: true, description: 'Gives only its start.' })
    maxLength?: number | null,
  ) {
    if (maxLength === undefined || maxLength === null) return text;
    if (maxLength < 0) throw new ApiError('BAD_USER_INPUT', 'maxLength: it cannot be negative.');
    return text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
  }

  @ResolveField(() => Int, { description: 'Of the whole text, in UTF-16 units.' })
  textLength(@Parent() { text }: EntryDocument) {
    return text.length;
  }
}
