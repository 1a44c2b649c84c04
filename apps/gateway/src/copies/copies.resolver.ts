import { Inject } from '@nestjs/common';
import { Context, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Signer } from '#archive';
import { Aggregates, forkMission, type Bus, type Models } from '#core';
import { mintId, missionRef, refuse, type Actor, Masker } from '#domain';
import { BUS, MODELS, SETTINGS, type Settings } from '#platform';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { commandIdFor } from '../commands/used-keys.js';
import { Given } from '../resolvers/given.js';
import { MissionReceipt } from '../schema/commands.js';
import { Mission } from '../schema/mission.js';
import { ForkArgs, Origin } from './schema.js';

@Resolver(() => Mission)
export class CopiesResolver {
  /** A client repeats a request that takes long. The repeat joins the first, where it would only slow it down. */
  private readonly underWay = new Map<string, Promise<MissionReceipt>>();

  constructor(
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
    private readonly masker: Masker,
    @Inject(BUS) private readonly bus: Bus,
    @Inject(MODELS) private readonly models: Models,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @ResolveField(() => Origin, { nullable: true, description: 'Null for a mission that began here.' })
  async origin(@Parent() { id }: Mission): Promise<Origin | null> {
    return (await this.aggregates.missions.load(missionRef(id)))?.origin ?? null;
  }

  @Needs('viewer', 'anyTeam')
  @Query(() => String, {
    nullable: true,
    description: "The public key that signs this stack's exports. Null where it has no MUSTERLOG_SECRET.",
  })
  signer(): string | null {
    const { MUSTERLOG_SECRET: secret } = this.settings;
    return secret === undefined ? null : new Signer(secret).publicKey;
  }

  @Needs('operator', { mission: 'mission' })
  @Mutation(() => MissionReceipt, {
    name: 'forkMission',
    description:
      'Makes a new mission from a position of another, which is only read. The same key gives the same fork.',
  })
  fork(
    @Given() { idempotencyKey: key, ...input }: ForkArgs,
    @Context('actor') actor: Actor,
  ): Promise<MissionReceipt> {
    const id = mintId('m', actor, `fork ${key}`);
    const sent = { to: missionRef(id), actor, key, type: 'fork', input };
    const commandId = commandIdFor(sent);
    const make = async () => {
      const { mission: source, position, instruction, budgetUsd, budgetTokens, resume } = input;
      await forkMission(this.bus, {
        ...{ id, source, position, actor, resume, commandId },
        // A closing commit goes past the log that masks.
        instruction: instruction && this.masker.mask(instruction),
        model: this.modelIn(input),
        settings: { budgetUsd, budgetTokens },
        unsandboxed: this.settings.MUSTERLOG_SANDBOX === 'off',
      });
      // The receipt finds its commit by the key.
      return { ok: true as const, events: [], sequence: await this.bus.feed.lastSequence(sent.to) };
    };
    const receipt =
      this.underWay.get(commandId) ??
      this.receipts.for(sent, make).finally(() => this.underWay.delete(commandId));
    this.underWay.set(commandId, receipt);
    return receipt;
  }

  private modelIn({ model, agents }: Pick<ForkArgs, 'model' | 'agents'>) {
    if (model === undefined) return agents && refuse('invalid', 'agents: name the model that they get');
    if (agents?.length === 0) refuse('invalid', 'agents: name at least one, or leave it out for all');
    const name = model.trim();
    const problem = this.models.problemWith(name);
    return problem === undefined ? { name, agents } : refuse('invalid', problem);
  }
}
