import { Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Aggregates, loadDirectory } from '#core';
import { keyName, KEYS, keyStatus, teamIn, type Actor } from '#domain';
import { Who, type Caller } from '../access/caller.js';
import { hashOf } from '../access/identity.js';
import { KeyStore, mintSecret } from '../access/key-store.js';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { Given } from '../resolvers/given.js';
import { ApiKey, ApiKeyReceipt, CreateApiKeyArgs, Me, RevokeApiKeyArgs } from './schema.js';

const dateOf = (time?: number): Date | undefined => (time === undefined ? undefined : new Date(time));

@Resolver()
export class KeysResolver {
  constructor(
    private readonly keys: KeyStore,
    private readonly receipts: Receipts,
    private readonly aggregates: Aggregates,
  ) {}

  @Query(() => Me)
  @Needs('viewer', 'anyTeam')
  me(@Who() { actor, role, teams }: Caller): Me {
    return { id: actor.id, role, teams };
  }

  @Query(() => [ApiKey], { description: 'Newest first, with those that are no longer in force.', ...READS })
  @Needs('admin')
  async apiKeys(): Promise<ApiKey[]> {
    return [...(await this.keys.current()).values()].reverse().map((key) => ({
      ...key,
      status: keyStatus(key, Date.now()),
      createdAt: new Date(key.createdAt),
      expiresAt: dateOf(key.expiresAt),
      revokedAt: dateOf(key.revokedAt),
    }));
  }

  @Mutation(() => ApiKeyReceipt)
  @Needs('admin')
  async createApiKey(
    @Given() { idempotencyKey: key, input }: CreateApiKeyArgs,
    @Context('actor') actor: Actor,
  ): Promise<ApiKeyReceipt> {
    const id = keyName(input.name);
    const secret = mintSecret();
    const hash = hashOf(secret);
    const receipt = await this.receipts.for(
      { to: KEYS, actor, key, type: 'create', input },
      async (envelope) => {
        const directory = await loadDirectory(this.aggregates);
        const teams = input.teams && [...new Set(input.teams.map((team) => teamIn(directory, team).id))];
        const { name, role, agent } = input;
        const grant = { name, role, agent, hash, teams, expiresAt: input.expiresAt?.getTime() };
        return this.keys.handler.execute(KEYS, { type: 'create', grant }, envelope);
      },
    );
    if (receipt.refusal) return receipt;
    const isNew = this.keys.handler.peek(KEYS)?.get(id)?.hash === hash;
    return { ...receipt, id, secret: isNew ? secret : undefined };
  }

  @Mutation(() => ApiKeyReceipt, {
    description: 'At once, in every gateway. Its sockets are closed. Its missions and schedules go on.',
  })
  @Needs('admin')
  async revokeApiKey(
    @Given() { idempotencyKey: key, name }: RevokeApiKeyArgs,
    @Context('actor') actor: Actor,
  ): Promise<ApiKeyReceipt> {
    const receipt = await this.receipts.for(
      { to: KEYS, actor, key, type: 'revoke', input: name },
      (envelope) => this.keys.handler.execute(KEYS, { type: 'revoke', name }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: keyName(name) };
  }
}
