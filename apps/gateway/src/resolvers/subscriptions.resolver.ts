import { Resolver, Subscription } from '@nestjs/graphql';
import { Needs } from '../access/needs.js';
import { MissionStreams } from '../reads/mission-streams.js';
import { Delta, Event } from '../schema/activity.js';
import { Mission } from '../schema/mission.js';
import { FollowArgs, WatchArgs, StateArgs } from '../schema/queries.js';
import { Given } from './given.js';

const resolve = (value: unknown): unknown => value;

@Resolver()
export class SubscriptionsResolver {
  constructor(private readonly streams: MissionStreams) {}

  @Subscription(() => Mission, {
    resolve,
    description:
      'The mission now, and again after each change. States in between may be skipped; the latest never is.',
  })
  @Needs('viewer', { mission: 'mission' })
  missionChanged(@Given() args: StateArgs) {
    return this.streams.states(args);
  }

  @Subscription(() => Event, {
    resolve,
    description: 'Every event after the cursor, in order, with no gap and no duplicate.',
  })
  @Needs('viewer', { mission: 'mission' })
  missionEvents(@Given() args: FollowArgs) {
    return this.streams.events(args);
  }

  @Subscription(() => Delta, {
    resolve,
    description: 'Replies as models write them. Pieces are not stored, and may be lost.',
  })
  @Needs('viewer', { mission: 'mission' })
  missionDeltas(@Given() { mission }: WatchArgs) {
    return this.streams.deltas(mission);
  }
}
