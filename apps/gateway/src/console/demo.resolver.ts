import { Inject } from '@nestjs/common';
import { Args, Context, Mutation, Resolver } from '@nestjs/graphql';
import { Aggregates, usableSpec, type Models, type Workspaces } from '#core';
import { builtInTeam, mintId, missionRef, type Actor } from '#domain';

import { MODELS, OUTSIDE, type Outside } from '#platform';
import { DEMO_MISSION, DEMO_MODEL, demoFolder } from '#scripted-model';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { importFolder } from '../directory/repository-files.js';
import { WORKSPACES } from '../provider-tokens.js';
import { MissionReceipt } from '../schema/commands.js';

const TEAM = {
  name: 'Demo (scripted model)',
  members: builtInTeam('default')
    .members.filter(({ speciality }) => !speciality)
    .map((member) => ({ ...member, model: DEMO_MODEL })),
};

@Resolver()
export class DemoResolver {
  constructor(
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
    @Inject(MODELS) private readonly models: Models,
    @Inject(OUTSIDE) private readonly outside: Outside,
    @Inject(WORKSPACES) private readonly workspaces: Workspaces,
  ) {}

  @Mutation(() => MissionReceipt, {
    description:
      'Starts a real mission on a small example project, with a scripted model. It needs no key and is free.',
  })
  @Needs('operator')
  startDemo(@Args('idempotencyKey') key: string, @Context('actor') actor: Actor): Promise<MissionReceipt> {
    const { aggregates, models, workspaces } = this;
    const to = missionRef(mintId('m', actor, key));
    return this.receipts.for({ to, actor, key, type: 'start', input: 'demo' }, async (envelope) => {
      const spec = await usableSpec({ ...DEMO_MISSION, team: TEAM }, { aggregates, models, ...this.outside });
      spec.snapshot = await importFolder(demoFolder(), to.id, workspaces);
      return aggregates.missions.execute(to, { type: 'start', spec }, envelope);
    });
  }
}
