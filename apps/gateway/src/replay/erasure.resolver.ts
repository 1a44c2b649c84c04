import { Inject } from '@nestjs/common';
import { Args, Context, Float, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Aggregates, Eraser, type Bus } from '#core';
import { erasureRef, type Actor } from '#domain';
import { BUS, SETTINGS, type Settings } from '#platform';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { Given } from '../resolvers/given.js';
import { MissionReceipt } from '../schema/commands.js';
import { EraseArgs, Erasure } from './schema.js';

@Resolver()
export class ErasureResolver {
  private readonly eraser: Eraser;

  constructor(
    @Inject(BUS) bus: Bus,
    @Inject(SETTINGS) private readonly settings: Settings,
    aggregates: Aggregates,
    private readonly receipts: Receipts,
  ) {
    this.eraser = new Eraser(bus, aggregates);
  }

  @Needs('admin')
  @Mutation(() => MissionReceipt, {
    description: 'Removes a mission that has ended, or is parked, for good. Its id can never be used again.',
  })
  eraseMission(@Given() { mission, idempotencyKey: key }: EraseArgs, @Context('actor') actor: Actor) {
    return this.receipts.for(
      { to: erasureRef(mission), actor, key, type: 'erase', input: mission },
      (envelope) => this.eraser.erase(mission, 'request', envelope),
    );
  }

  @Needs('viewer')
  @Query(() => Erasure, { nullable: true, description: 'Null unless the mission has been erased.', ...READS })
  async erasure(@Args('mission', { type: () => ID }) mission: string): Promise<Erasure | null> {
    const found = await this.eraser.find(mission);
    if (!found) return null;
    const finishedAt = found.finishedAt === undefined ? undefined : new Date(found.finishedAt);
    return { ...found, mission, at: new Date(found.at), finishedAt };
  }

  @Needs('viewer', 'anyTeam')
  @Query(() => Float, {
    nullable: true,
    description: 'How long after its end a mission is erased. Null for never.',
  })
  retentionDays(): number | undefined {
    return this.settings.MUSTERLOG_RETENTION_DAYS;
  }
}
