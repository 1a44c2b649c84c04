import { Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Aggregates, knowledgeFiles, MAX_PASSAGES, MemoryDown, type Passages as Found } from '#core';
import { describePlace, knowledgeRef, Refusal, type Actor } from '#domain';
import { MemoryClient } from '#platform';
import type { FileDocument } from '#read-models';
import { ASKS_SERVICES } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { knowledgeOwner } from '../access/touches.js';
import { ApiError } from '../api-error.js';
import { Receipts } from '../commands/receipts.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { scopeOf, searchScopes } from './knowledge-scopes.js';
import {
  KnowledgeArgs,
  KnowledgeFilePage,
  Passages,
  ReadArgs,
  RemoveFileArgs,
  SearchArgs,
  type KnowledgeFile,
} from './schema/knowledge.js';
import { MemoryReceipt } from './schema/lessons.js';

function viewOf({
  id,
  name,
  bytes,
  addedAt,
  progress,
  reading,
  failure,
  embedding,
}: FileDocument): KnowledgeFile {
  const { passages = 0, warnings = [], format } = reading ?? {};
  const busy = embedding && !embedding.problem && embedding.done < passages;
  return {
    ...{ id, name, bytes, format, passages, addedAt: new Date(addedAt), problem: failure?.message },
    status: failure ? 'failed' : !reading ? 'reading' : busy ? 'embedding' : 'ready',
    progress: busy ? embedding.done / passages : progress,
    warnings: embedding?.problem ? [...warnings, `Only full text finds it: ${embedding.problem}`] : warnings,
  };
}

function limitOf({ limit = 10 }: { limit?: number }): number {
  if (limit < 1 || limit > MAX_PASSAGES)
    throw new ApiError('BAD_USER_INPUT', `limit: ask for 1 to ${MAX_PASSAGES} passages.`);
  return limit;
}

function asApiError(error: unknown): never {
  if (error instanceof Refusal)
    throw new ApiError(error.code === 'notFound' ? 'NOT_FOUND' : 'BAD_USER_INPUT', error.message);
  throw error instanceof MemoryDown ? new ApiError('UNAVAILABLE', error.message) : error;
}

const withPlaces = ({ passages, notes }: Found): Passages => ({
  notes,
  passages: passages.map((passage) => ({ ...passage, where: describePlace(passage.place) })),
});

@Resolver()
export class KnowledgeResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly memory: MemoryClient,
  ) {}

  @Query(() => KnowledgeFilePage, { description: "A team's files, or a mission's own, as they were added." })
  @Needs('viewer', knowledgeOwner)
  async knowledge(@Given() args: KnowledgeArgs) {
    const ref = knowledgeRef(await scopeOf(args, this.aggregates).catch(asApiError));
    await this.lookups.awaitOwner(ref, args);
    const page = await this.pages.of('files', { owner: ref.ownerId, gone: false }, args);
    return { ...page, nodes: page.nodes.map(viewOf) };
  }

  @Query(() => Passages, {
    description: "Best first. A mission's search covers its team's files too.",
    ...ASKS_SERVICES,
  })
  @Needs('viewer', knowledgeOwner)
  searchKnowledge(@Given() args: SearchArgs) {
    const { query, file, mode } = args;
    return searchScopes(args, this.aggregates)
      .then((scopes) => this.memory.search({ scopes, query, file, mode, limit: limitOf(args) }))
      .then(withPlaces, asApiError);
  }

  @Query(() => Passages, { description: "A file's passages in order.", ...ASKS_SERVICES })
  @Needs('viewer', knowledgeOwner)
  readKnowledge(@Given() args: ReadArgs) {
    const { file, from = 1 } = args;
    return searchScopes(args, this.aggregates)
      .then((scopes) => this.memory.read({ scopes, file, from, limit: limitOf(args) }))
      .then(withPlaces, asApiError);
  }

  @Mutation(() => MemoryReceipt)
  @Needs('operator', knowledgeOwner)
  async removeKnowledge(
    @Given() { idempotencyKey: key, ...input }: RemoveFileArgs,
    @Context('actor') actor: Actor,
  ) {
    const scope = await scopeOf(input, this.aggregates).catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (scope instanceof Refusal) return { refusal: { code: scope.code, message: scope.message } };
    const to = knowledgeRef(scope);
    const files = await knowledgeFiles(this.aggregates, [scope]);
    const file = files.find(({ name }) => name === input.file.normalize())?.id ?? input.file;
    const receipt = await this.receipts.for({ to, actor, key, type: 'remove', input }, (envelope) =>
      this.aggregates.knowledge.execute(to, { type: 'remove', file }, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: file };
  }
}
