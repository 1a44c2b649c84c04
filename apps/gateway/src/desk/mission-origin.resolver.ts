import { ID, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Aggregates } from '#core';
import { conversationRef, missionRef } from '#domain';
import type { MissionDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Mission } from '../schema/mission.js';

@Resolver(() => Mission)
export class MissionOriginResolver {
  constructor(private readonly aggregates: Aggregates) {}

  /** A fork or an import keeps its original's spec, and is no part of that conversation. */
  @ResolveField(() => ID, {
    nullable: true,
    description: 'The conversation at the front desk that started it.',
    ...READS,
  })
  async deskConversation(@Parent() { id }: MissionDocument): Promise<string | undefined> {
    const { missions, conversations } = this.aggregates;
    const named = (await missions.load(missionRef(id), 1))?.spec.conversation;
    if (named === undefined) return undefined;
    return (await conversations.load(conversationRef(named)))?.missions.has(id) ? named : undefined;
  }
}
