import { Inject } from '@nestjs/common';
import { Args, Int, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { latestOf, MissionHistory, type Bus, type LiveThread } from '#core';
import {
  describeRequest,
  Refusal,
  standingOf,
  Unreadable,
  type Commit,
  type FoldedMission,
  type Seat,
  type Thread,
} from '#domain';
import { BUS } from '#platform';
import { ReadModels, type MissionDocument, taskView } from '#read-models';
import { ASKS_SERVICES, READS } from '../access/limits.js';
import { ApiError } from '../api-error.js';
import { Pages } from '../reads/pages.js';
import { Event } from '../schema/activity.js';
import { Mission } from '../schema/mission.js';
import { PastMission, type PastThread } from './history-schema.js';

const MOST_CAUSES = 200;
const POSITION = { type: () => Int };

function activityOf(seat: Seat, thread: Thread | undefined): Pick<LiveThread, 'activity' | 'detail'> {
  if (thread?.turn?.runner === undefined)
    return seat.wait
      ? { activity: 'waiting', detail: seat.wait.kind }
      : { activity: thread?.turn ? 'queued' : 'idle' };
  const tool = thread.batch?.find(({ result }) => !result)?.call.name;
  return { activity: tool === undefined ? 'thinking' : 'tool', detail: tool };
}

function pastThread(seat: Seat, thread: Thread | undefined): PastThread {
  const { thread: id, agent, role, task, status } = seat;
  const progress = {
    steps: thread?.replies ?? 0,
    unread: thread?.inbox.length ?? 0,
    latest: latestOf(thread),
  };
  return { id, agent, role, task, status, ...progress, ...activityOf(seat, thread) };
}

function pastMission({
  position,
  commit,
  mission,
  threads,
  whiteboard,
  knowledge,
}: FoldedMission & { commit: Commit }): PastMission {
  const standing = mission && standingOf(mission);
  return {
    position,
    at: new Date(commit.at),
    status: standing?.status,
    reason: standing?.reason ?? undefined,
    cycle: mission?.cycle ?? 0,
    spentUsd: (mission?.spent.microUsd ?? 0) / 1e6,
    spentTokens: mission?.spent.tokens ?? 0,
    snapshot: mission?.snapshot,
    requests: [...(mission?.requests.values() ?? [])].map(describeRequest),
    tasks: [...(mission?.tasks.values() ?? [])].map(taskView),
    threads: [...(mission?.seats.values() ?? [])].map((seat) => pastThread(seat, threads.get(seat.thread))),
    notes: [...(whiteboard?.notes.values() ?? [])],
    files: [...(knowledge?.files.values() ?? [])].map(({ name }) => name),
  };
}

@Resolver(() => Mission)
export class HistoryResolver {
  private readonly history: MissionHistory;

  constructor(
    @Inject(BUS) bus: Bus,
    private readonly store: ReadModels,
    private readonly pages: Pages,
  ) {
    this.history = new MissionHistory(bus);
  }

  @ResolveField(() => Int, { description: 'That of its latest commit.', ...READS })
  position(@Parent() { id }: MissionDocument) {
    return this.store.lastPosition(id);
  }

  @ResolveField(() => PastMission, { description: 'The mission as it was at a position.', ...ASKS_SERVICES })
  async stateAt(@Parent() { id }: MissionDocument, @Args('position', POSITION) position: number) {
    try {
      return pastMission(await this.history.at(id, position));
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Unreadable) throw error;
      throw new ApiError(error.code === 'notFound' ? 'NOT_FOUND' : 'BAD_USER_INPUT', error.message);
    }
  }

  @ResolveField(() => [Event], {
    description: `The events at a position, then those of the commit that prompted it, and so on back, up to ${MOST_CAUSES}. A thread's step was prompted by the request for its turn.`,
    ...ASKS_SERVICES,
  })
  async causes(@Parent() { id }: MissionDocument, @Args('position', POSITION) position: number) {
    const last = await this.store.lastPosition(id);
    if (position < 1 || position > last)
      throw new ApiError('BAD_USER_INPUT', `The mission ${id} has positions 1 to ${last}.`);
    return (await this.store.causes(id, position, MOST_CAUSES)).map((event) => this.pages.eventOf(event));
  }
}
