import { Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Aggregates, protocolYaml, readYaml } from '#core';
import { allProtocols, BUILT_IN_PROTOCOLS, protocolNameSchema, PROTOCOLS, type Actor } from '#domain';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { MemoryReceipt } from '../memory/schema/lessons.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { Protocol, ProtocolArgs, SaveProtocolArgs } from './schema.js';

@Resolver()
export class ProtocolsResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly lookups: Lookups,
    private readonly pages: Pages,
  ) {}

  @Query(() => [Protocol], { description: "The built-in ones, then the users' own.", ...READS })
  @Needs('viewer', 'anyTeam')
  async protocols(): Promise<Protocol[]> {
    await this.lookups.awaitOwner(PROTOCOLS, {});
    const { nodes } = await this.pages.of('protocols', { gone: false }, { first: 1000 });
    return allProtocols(nodes.map(({ protocol }) => protocol)).map((protocol) => ({
      ...protocol,
      builtIn: BUILT_IN_PROTOCOLS.includes(protocol),
      yaml: protocolYaml(protocol),
    }));
  }

  @Mutation(() => MemoryReceipt, {
    description: 'In place of your own of that name. Missions that have begun keep theirs.',
  })
  @Needs('admin')
  async saveProtocol(
    @Given() { idempotencyKey: key, yaml }: SaveProtocolArgs,
    @Context('actor') actor: Actor,
  ) {
    const receipt = await this.receipts.for(
      { to: PROTOCOLS, actor, key, type: 'save', input: yaml },
      (envelope) =>
        this.aggregates.protocols.execute(PROTOCOLS, { type: 'save', definition: readYaml(yaml) }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: protocolNameSchema.parse(readYaml(yaml).name) };
  }

  @Mutation(() => MemoryReceipt)
  @Needs('admin')
  async deleteProtocol(@Given() { idempotencyKey: key, name }: ProtocolArgs, @Context('actor') actor: Actor) {
    const receipt = await this.receipts.for(
      { to: PROTOCOLS, actor, key, type: 'delete', input: name },
      (envelope) => this.aggregates.protocols.execute(PROTOCOLS, { type: 'delete', name }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: name };
  }
}
