import { Inject } from '@nestjs/common';
import { Int, ObjectType, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { describeEmptyPools, workerQueue, type Bus } from '#core';
import { BUS } from '#platform';
import type { MissionDocument } from '#read-models';
import { ASKS_SERVICES, READS } from '../access/limits.js';
import { Always } from '../schema/fields.js';
import { Mission } from '../schema/mission.js';
import { PoolWatch } from './pool-watch.js';
import { Needs } from '../access/needs.js';

@ObjectType()
class Pool {
  @Always(String) name!: string;
  @Always(Boolean, 'Whether a worker serves it now.') served!: boolean;
  @Always(Int, 'Turns that no worker has taken.') waiting!: number;
  @Always(Int) running!: number;
}

@ObjectType()
class EmptyPool {
  @Always(String) pool!: string;
  @Always([String], 'The ids of those that wait for it.') tasks!: string[];
}

@Resolver(() => Mission)
export class PoolsResolver {
  constructor(
    private readonly watch: PoolWatch,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @Query(() => [Pool], {
    description: 'Those that have ever had a worker or been given work, by name.',
    ...ASKS_SERVICES,
  })
  @Needs('viewer')
  async pools(): Promise<Pool[]> {
    const prefix = workerQueue('');
    const backlogs = (await this.bus.queue.backlogs()).filter(({ queue }) => queue.startsWith(prefix));
    return Promise.all(
      backlogs
        .toSorted((a, b) => a.queue.localeCompare(b.queue, 'en'))
        .map(async ({ queue, ...turns }) => ({
          name: queue.slice(prefix.length),
          served: await this.watch.isServed(queue),
          ...turns,
        })),
    );
  }

  @ResolveField(() => [EmptyPool], { description: 'The pools that have its work and no worker.', ...READS })
  emptyPools(@Parent() mission: MissionDocument): Promise<EmptyPool[]> {
    return this.watch.emptyFor(mission);
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'Why it waits, sleeps or has ended; or, while it runs, what waits for a worker.',
  })
  async reason(@Parent() mission: MissionDocument): Promise<string | undefined> {
    return mission.reason ?? describeEmptyPools(await this.watch.emptyFor(mission));
  }
}
