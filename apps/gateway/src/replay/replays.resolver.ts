import { Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import { digest, Refusal, type Actor } from '#domain';
import { ReadModels, type ReplayDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { checkKey } from '../commands/receipts.js';
import { Given } from '../resolvers/given.js';
import { Replay, ReplayArgs, ReplayReceipt } from './schema.js';

const viewOf = (replay: ReplayDocument): Replay => ({
  ...replay,
  // The log grows while it runs, and loses what is erased.
  totalCommits:
    replay.state === 'running' || replay.state === 'failed'
      ? Math.max(replay.commits, replay.totalCommits)
      : replay.commits,
  indexes: Object.values(replay.indexes).reduce((sum, { count }) => sum + count, 0),
});

@Resolver()
export class ReplaysResolver {
  constructor(private readonly store: ReadModels) {}

  @Needs('viewer')
  @Query(() => [Replay], { description: 'The latest ten, newest first.', ...READS })
  async replays(): Promise<Replay[]> {
    return (await this.store.replays.read()).replays.map(viewOf);
  }

  @Needs('admin')
  @Mutation(() => ReplayReceipt, {
    description:
      'Starts to build the read models and search indexes afresh. They take over when they are whole.',
  })
  rebuildReadModels(@Given() { idempotencyKey }: ReplayArgs, @Context('actor') actor: Actor) {
    return this.start('rebuild', idempotencyKey, actor);
  }

  @Needs('admin')
  @Mutation(() => ReplayReceipt, {
    description: 'Starts to build them afresh only to compare them with the live ones.',
  })
  checkReadModels(@Given() { idempotencyKey }: ReplayArgs, @Context('actor') actor: Actor) {
    return this.start('check', idempotencyKey, actor);
  }

  private async start(kind: ReplayDocument['kind'], key: string, actor: Actor): Promise<ReplayReceipt> {
    try {
      checkKey(key);
      const id = `${kind}-${digest(12, actor.kind, actor.id, key)}`;
      return { replay: viewOf(await this.store.replays.request(id, kind, actor)) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
      throw error;
    }
  }
}
