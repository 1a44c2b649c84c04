import { setTimeout as delay } from 'node:timers/promises';
import { Inject } from '@nestjs/common';
import { Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Bus, Parked } from '#core';
import { BUS } from '#platform';
import { ASKS_SERVICES } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { ParkedCommit } from './schema.js';

const PATIENCE_MS = 10_000;
const LOOK_MS = 200;

function byObstacle(all: Parked[]): ParkedCommit[] {
  return [...Map.groupBy(all, ({ obstacle }) => obstacle.sequence).values()].flatMap((held) => {
    const [latest] = held.toSorted((a, b) => b.triedAt - a.triedAt);
    if (!latest) return [];
    const { sequence, aggregate, flaw, why: reason } = latest.obstacle;
    return {
      ...{ sequence, flaw, reason, ownerKind: aggregate.ownerKind, owner: aggregate.ownerId },
      ...{ aggregateKind: aggregate.kind, aggregate: aggregate.id },
      readers: [...new Set(held.map(({ reader }) => reader))].sort(),
      parkedAt: new Date(held.reduce((first, { parkedAt }) => Math.min(first, parkedAt), Infinity)),
      triedAt: new Date(latest.triedAt),
    };
  });
}

@Resolver()
export class ParkedResolver {
  constructor(@Inject(BUS) private readonly bus: Bus) {}

  @Needs('viewer')
  @Query(() => [ParkedCommit], { description: 'Oldest first.', ...ASKS_SERVICES })
  async parkedCommits(): Promise<ParkedCommit[]> {
    return byObstacle(await this.bus.parking.list());
  }

  @Needs('admin')
  @Mutation(() => [ParkedCommit], {
    description:
      'Has every service try them again, waits for that for up to ten seconds, and gives those that are left.',
    ...ASKS_SERVICES,
  })
  async retryParkedCommits(): Promise<ParkedCommit[]> {
    const { parking } = this.bus;
    const tryOf = ({ reader, sequence, triedAt }: Parked): string => `${reader} ${sequence} ${triedAt}`;
    let left = await parking.list();
    const before = new Set(left.map(tryOf));
    parking.retry();
    for (
      const deadline = Date.now() + PATIENCE_MS;
      left.some((one) => before.has(tryOf(one))) && Date.now() < deadline;
    ) {
      await delay(LOOK_MS);
      left = await parking.list();
    }
    return byObstacle(left);
  }
}
