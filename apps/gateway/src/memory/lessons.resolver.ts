import { Context, Int, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { Aggregates, loadDirectory } from '#core';
import { agentIn, lessonId, LESSONS, refuse, teamIn, twinOf, type Actor, type LessonScope } from '#domain';
import { ReadModels, type LessonDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Who, type Caller } from '../access/caller.js';
import { Needs } from '../access/needs.js';
import { lessonScopesOf, newLesson, seesLesson, storedLesson } from '../access/touches.js';
import { Receipts } from '../commands/receipts.js';
import { DirectoryReads } from '../directory/directory-reads.js';
import { Lookups } from '../reads/lookups.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { LookupArgs } from '../schema/queries.js';
import {
  AddLessonArgs,
  EditLessonArgs,
  Lesson,
  LessonArgs,
  LessonPage,
  LessonsArgs,
  MemoryReceipt,
} from './schema/lessons.js';

const viewOf = (lesson: LessonDocument) => ({
  ...{ ...lesson, createdAt: new Date(lesson.createdAt), updatedAt: new Date(lesson.updatedAt) },
  sources: lesson.sources.map((source) => ({ ...source, at: new Date(source.at) })),
});

@Resolver(() => Lesson)
export class LessonsResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly lookups: Lookups,
    private readonly pages: Pages,
    private readonly store: ReadModels,
    private readonly directory: DirectoryReads,
  ) {}

  @Query(() => LessonPage, { description: 'Newest first.' })
  @Needs('viewer', 'anyTeam')
  async lessons(@Given() args: LessonsArgs, @Who() caller: Caller) {
    const { scope: scopeKind, owner, status, mission } = args;
    await this.lookups.awaitOwner(LESSONS, args);
    const named = scopeKind === 'team' && owner !== undefined && !owner.startsWith('file:');
    const scopeId = named ? await this.directory.teamIdOf(owner) : owner;
    const match = {
      gone: false,
      scope: lessonScopesOf(caller),
      scopeKind,
      scopeId,
      status,
      missions: mission === undefined ? undefined : [mission],
    };
    const page = await this.pages.of('lessons', match, { ...args, newestFirst: true });
    return { ...page, nodes: page.nodes.map(viewOf) };
  }

  @Query(() => Lesson, { nullable: true, ...READS })
  @Needs('viewer', 'anyTeam')
  async lesson(@Given() args: LookupArgs, @Who() caller: Caller) {
    await this.lookups.awaitOwner(LESSONS, args);
    const lesson = await this.store.get('lessons', LESSONS.ownerId, args.id);
    return lesson?.gone === false && seesLesson(caller, lesson.scope) ? viewOf(lesson) : null;
  }

  @ResolveField(() => Int, { description: 'How many threads have been given it.', ...READS })
  recalls(@Parent() { id }: Lesson) {
    return this.store.recalls(id);
  }

  @Mutation(() => MemoryReceipt, {
    description: 'It lasts at once. The id is that of its near-duplicate, if it has one.',
  })
  @Needs('operator', newLesson)
  async addLesson(@Given() { idempotencyKey: key, ...input }: AddLessonArgs, @Context('actor') actor: Actor) {
    let id = lessonId(actor.id, key);
    const receipt = await this.receipts.for(
      { to: LESSONS, actor, key, type: 'write', input },
      async (envelope) => {
        const scope = await this.scopeOf(input, actor);
        const command = { type: 'write', id, scope, text: input.text, source: { kind: 'person' } } as const;
        const result = await this.aggregates.lessons.execute(LESSONS, command, envelope);
        if (result.ok && !result.state.lessons.has(id))
          id = twinOf(result.state, scope, input.text.replace(/\s+/g, ' '))?.id ?? id;
        return result;
      },
    );
    return receipt.refusal ? receipt : { ...receipt, id };
  }

  @Mutation(() => MemoryReceipt, { description: 'Threads that have the lesson are given the new text.' })
  @Needs('operator', storedLesson)
  editLesson(@Given() { text, ...args }: EditLessonArgs, @Context('actor') actor: Actor) {
    return this.send({ type: 'edit', text }, args, actor);
  }

  @Mutation(() => MemoryReceipt, { description: 'Makes it last, whatever its status.' })
  @Needs('operator', storedLesson)
  confirmLesson(@Given() args: LessonArgs, @Context('actor') actor: Actor) {
    return this.send({ type: 'confirm' }, args, actor);
  }

  @Mutation(() => MemoryReceipt, { description: 'No agent is given it, or can write it again.' })
  @Needs('operator', storedLesson)
  withdrawLesson(@Given() args: LessonArgs, @Context('actor') actor: Actor) {
    return this.send({ type: 'withdraw' }, args, actor);
  }

  private async send(
    change: { type: 'edit'; text: string } | { type: 'confirm' | 'withdraw' },
    { idempotencyKey: key, lesson }: LessonArgs,
    actor: Actor,
  ): Promise<MemoryReceipt> {
    const input = { ...change, lesson };
    const receipt = await this.receipts.for(
      { to: LESSONS, actor, key, type: change.type, input },
      (envelope) => this.aggregates.lessons.execute(LESSONS, input, envelope),
    );
    return receipt.refusal ? receipt : { ...receipt, id: lesson };
  }

  private async scopeOf(
    { scope: kind, owner }: Pick<AddLessonArgs, 'scope' | 'owner'>,
    actor: Actor,
  ): Promise<LessonScope> {
    if (kind === 'user') return { kind, id: actor.id };
    if (owner === undefined) refuse('invalid', `owner: name the ${kind}`);
    const directory = await loadDirectory(this.aggregates);
    return { kind, id: (kind === 'team' ? teamIn : agentIn)(directory, owner).id };
  }
}
