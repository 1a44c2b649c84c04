import { Inject } from '@nestjs/common';
import { Mutation, Parent, Query, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import { Aggregates, loadDirectory, openConversation, type Bus } from '#core';
import {
  CONVERSATION_LIST,
  conversationRef,
  mintId,
  refuse,
  teamFor,
  type AttachedFile,
  type Conversation as State,
} from '#domain';
import { BUS } from '#platform';
import { seesTeam, Who, type Caller } from '../access/caller.js';
import { READS } from '../access/limits.js';
import { Needs } from '../access/needs.js';
import { hide } from '../access/reach.js';
import { Receipts } from '../commands/receipts.js';
import { stoppable } from '../reads/mission-streams.js';
import { limitOf } from '../reads/pages.js';
import { Given } from '../resolvers/given.js';
import { itsTeam, itsTeamAndMissions } from './conversation-access.js';
import { conversationView, entryView, isBusy } from './conversation-views.js';
import {
  Conversation,
  ConversationArgs,
  ConversationEntry,
  ConversationReceipt,
  ConversationsArgs,
  ConversationUpdate,
  EntriesArgs,
  OpenConversationArgs,
  SayArgs,
  UpdatesArgs,
  type AttachmentInput,
} from './schema.js';

@Resolver(() => Conversation)
export class ConversationsResolver {
  constructor(
    private readonly aggregates: Aggregates,
    private readonly receipts: Receipts,
    @Inject(BUS) private readonly bus: Bus,
  ) {}

  @Needs('viewer', 'anyTeam')
  @Query(() => [Conversation], { description: 'The latest to be opened first.', ...READS })
  async conversations(@Given() { team, first, after }: ConversationsArgs, @Who() caller: Caller) {
    const { conversationList, conversations } = this.aggregates;
    const list = ((await conversationList.load(CONVERSATION_LIST)) ?? [])
      .filter((listed) => seesTeam(caller, listed.team) && (team === undefined || listed.team === team))
      .reverse();
    const from = list.findIndex(({ conversation }) => conversation === after) + 1;
    if (after !== undefined && from === 0) hide('conversation', after);
    const page = list.slice(from, from + limitOf({ first }));
    const states = await Promise.all(
      page.map(({ conversation }) => conversations.load(conversationRef(conversation))),
    );
    return states.flatMap((state) => (state ? conversationView(state) : []));
  }

  @Needs('viewer', itsTeam)
  @Query(() => Conversation, READS)
  async conversation(@Given() { conversation }: ConversationArgs) {
    return conversationView(await this.load(conversation));
  }

  @ResolveField(() => [ConversationEntry], { description: 'The latest, oldest first.' })
  entries(
    @Parent() { state }: { state: State },
    @Given() { last, before = Infinity }: EntriesArgs,
    @Who() caller: Caller,
  ) {
    return state.entries
      .slice(0, Math.max(0, before - 1))
      .slice(-limitOf({ first: last }))
      .map((entry) => entryView(entry, caller));
  }

  @Needs('operator', { team: 'team' })
  @Mutation(() => ConversationReceipt)
  openConversation(
    @Given() { idempotencyKey: key, team: named }: OpenConversationArgs,
    @Who() { actor }: Caller,
  ) {
    const id = mintId('c', actor, key);
    return this.receipts.for(
      { to: conversationRef(id), actor, key, type: 'open', input: named ?? null },
      async (envelope) => {
        const team = teamFor(await loadDirectory(this.aggregates), named).id ?? named ?? 'default';
        return openConversation(this.aggregates, { id, team }, envelope);
      },
    );
  }

  @Needs('operator', itsTeamAndMissions)
  @Mutation(() => ConversationReceipt, {
    description: 'Stores a message, with no model call. The answer comes as later entries.',
  })
  say(@Given() { idempotencyKey: key, conversation, ...input }: SayArgs, @Who() { actor }: Caller) {
    const to = conversationRef(conversation);
    return this.receipts.for({ to, actor, key, type: 'say', input }, async (envelope) => {
      const files = await this.uploaded(conversation, input.files ?? []);
      return this.aggregates.conversations.execute(
        to,
        { type: 'say', said: { ...input, text: input.text ?? '', files } },
        envelope,
      );
    });
  }

  @Needs('viewer', itsTeam)
  @Subscription(() => ConversationUpdate, {
    resolve: (value: unknown) => value,
    description: 'What has changed since `after`, at once, and then at each change. No entry is skipped.',
  })
  async conversationUpdates(@Given() { conversation, after = 0 }: UpdatesArgs, @Who() caller: Caller) {
    const ref = conversationRef((await this.load(conversation)).id);
    const sequence = await this.bus.feed.lastSequence(ref);
    return stoppable((bell) => this.follow(conversation, caller, after, sequence, bell.signal));
  }

  private async *follow(
    id: string,
    caller: Caller,
    after: number,
    sequence: number,
    signal: AbortSignal,
  ): AsyncGenerator<ConversationUpdate> {
    const update = (state: State, since: number): ConversationUpdate => ({
      version: state.version,
      busy: isBusy(state),
      entries: state.entries
        .filter(({ revision }) => revision > since)
        .map((entry) => entryView(entry, caller)),
    });
    let last = update(await this.load(id), after);
    yield last;
    for await (const stored of this.bus.feed.follow(conversationRef(id), sequence, signal)) {
      const { aggregate, version } = stored.commit;
      if (aggregate.kind !== 'conversation' || version <= last.version) continue;
      this.aggregates.observe(stored);
      const next = update(await this.load(id, version), last.version);
      if (next.entries.length > 0 || next.busy !== last.busy) yield next;
      last = next;
    }
  }

  private async load(id: string, atLeast?: number): Promise<State> {
    return (
      (await this.aggregates.conversations.load(conversationRef(id), atLeast)) ?? hide('conversation', id)
    );
  }

  private async uploaded(conversation: string, files: AttachmentInput[]): Promise<AttachedFile[]> {
    const found: AttachedFile[] = [];
    for (const { name, blob } of files) {
      const content = /^[\da-f]{64}$/.test(blob) ? await this.bus.blobs.get(conversation, blob) : undefined;
      if (!content)
        refuse('notFound', `files: upload ${name.slice(0, 255)} first, with PUT /conversations/ID/files`);
      found.push({ name, blob, bytes: content.length });
    }
    return found;
  }
}
