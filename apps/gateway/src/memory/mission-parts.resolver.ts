import { Args, Context, ID, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Aggregates } from '#core';
import { known, missionRef, refuse, whiteboardRef, type Actor, type WhiteboardCommand } from '#domain';
import { ReadModels, type MissionDocument, type NoteDocument, type SourceDocument } from '#read-models';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { Receipts } from '../commands/receipts.js';
import { Pages } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import type { CommandArgs } from '../schema/commands.js';
import { Mission } from '../schema/mission.js';
import { PageArgs } from '../schema/paging.js';
import { MemoryReceipt } from './schema/lessons.js';
import { Note, NoteArgs, NotePage, SourcePage, WriteNoteArgs, type Source } from './schema/mission-parts.js';

const noteOf = (note: NoteDocument): Note => ({ ...note, updatedAt: new Date(note.updatedAt) });

function sourceOf({ page, failure }: SourceDocument): Source {
  if (!page) {
    const { url, kind, reason: text, at, by } = known(failure, 'a failed fetch');
    return { url, fetchedAt: new Date(at), fetchedBy: by, primary: false, warnings: [{ kind, text }] };
  }
  const publishedAt = page.publishedAt === undefined ? undefined : new Date(page.publishedAt);
  return { ...page, url: page.finalUrl, fetchedAt: new Date(page.fetchedAt), publishedAt };
}

/** A mission's whiteboard and its sources. */
@Resolver(() => Mission)
export class MissionPartsResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    private readonly pages: Pages,
    private readonly store: ReadModels,
  ) {}

  @ResolveField(() => NotePage)
  async whiteboard(@Parent() { id }: MissionDocument, @Given() args: PageArgs) {
    const page = await this.pages.of('notes', { mission: id, gone: false }, args);
    return { ...page, nodes: page.nodes.map(noteOf) };
  }

  @ResolveField(() => Note, { nullable: true, ...READS })
  async note(@Parent() { id }: MissionDocument, @Args('name', { type: () => ID }) name: string) {
    const note = await this.store.get('notes', id, name);
    return note?.gone === false ? noteOf(note) : null;
  }

  @ResolveField(() => SourcePage)
  async sources(@Parent() { id }: MissionDocument, @Given() args: PageArgs) {
    const page = await this.pages.of('sources', { mission: id, gone: false }, args);
    return { ...page, nodes: page.nodes.map(sourceOf) };
  }

  @Mutation(() => MemoryReceipt)
  @Needs('operator', { mission: 'mission' })
  writeNote(@Given() args: WriteNoteArgs, @Context('actor') actor: Actor) {
    return this.send({ ...args, type: 'write' }, actor);
  }

  @Mutation(() => MemoryReceipt)
  @Needs('operator', { mission: 'mission' })
  eraseNote(@Given() args: NoteArgs, @Context('actor') actor: Actor) {
    return this.send({ ...args, type: 'erase' }, actor);
  }

  private async send(
    { mission, idempotencyKey: key, ...input }: WhiteboardCommand & CommandArgs,
    actor: Actor,
  ): Promise<MemoryReceipt> {
    const to = whiteboardRef(mission);
    const receipt = await this.receipts.for({ to, actor, key, type: input.type, input }, async (envelope) => {
      if (!(await this.aggregates.missions.load(missionRef(mission))))
        refuse('notFound', `There is no mission ${mission}.`);
      return this.aggregates.whiteboards.execute(to, input, envelope);
    });
    return receipt.refusal ? receipt : { ...receipt, id: input.name };
  }
}
