import { randomInt } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import {
  accepted,
  ENGINE,
  loadDirectory,
  openConversation,
  type Aggregates,
  type Channel,
  type ChatUpdate,
  type Logger,
} from '#core';
import {
  chatKey,
  chatRecordRef,
  CHATS,
  chatUserId,
  conversationAt,
  conversationRef,
  digest,
  NO_CHATS,
  oneLine,
  Refusal,
  slashCommand,
  teamIn,
  type Actor,
  type Chats,
  type Conversation,
  type ChatPlace,
  type Said,
  postedIn,
} from '#domain';
import { pressIn } from './chat-parts.js';
import { isForBot, meantAmong } from './is-for-bot.js';

/** With none that look alike. */
const CODE_LETTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const randomLetters = (): string =>
  Array.from({ length: 4 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join('');

/** Stores what a chat service delivers. No model is in this path. */
export class ChatInbox {
  /** A stranger is told their code once a minute at most. */
  private readonly told = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });

  constructor(
    private readonly channel: Channel,
    private readonly allowed: string[],
    private readonly aggregates: Aggregates,
    private readonly logger: Logger,
  ) {}

  readonly receive = async (update: ChatUpdate): Promise<void> => {
    const { channel } = this;
    const place = { channel: channel.name, ...update.address };
    const chats = (await this.aggregates.chats.load(CHATS)) ?? NO_CHATS;
    const held = await this.conversationsAt(place, chats);
    const actor: Actor = {
      kind: 'person',
      id: chatUserId(channel.name, update.sender.id),
      channel: channel.name,
    };

    if (!this.allowed.includes(actor.id) && !chats.paired.has(actor.id)) {
      if (update.kind === 'press' || update.addressed) await this.offerPairing(update, actor, place);
      return;
    }
    if (!isForBot(update, place, held, actor.id)) return;
    // The chat may have changed teams since an earlier delivery.
    if (
      held.some(({ entries }) =>
        entries.some((entry) => entry.kind === 'said' && entry.source?.key === update.key),
      )
    )
      return;

    const commandId = `chat-${digest(32, channel.name, update.key)}`;
    let team = chats.teams.get(chatKey(place))?.[0] ?? 'default';
    try {
      team = (await this.teamChosenBy(update, place, { actor, commandId })) ?? team;
      const { about, ...said } = await this.saidIn(update, held, chats, actor);
      const { id } = about ?? (await this.open(place, team, held, actor));
      await accepted(
        this.aggregates.conversations.execute(
          conversationRef(id),
          { type: 'say', said },
          { actor, commandId },
        ),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { id } = await this.open(place, team, held, actor);
      const post = {
        kind: 'notice',
        text: `That message was not taken. ${error.message}`,
        namesTeams: error.code === 'notFound',
      } as const;
      await this.aggregates.conversations.execute(
        conversationRef(id),
        { type: 'post', post },
        { actor: ENGINE, commandId },
      );
      return;
    }
    if (update.kind === 'message') channel.acknowledge(update.address, update.id).catch(this.warn);
  };

  private readonly warn = (error: unknown): void =>
    this.logger.warn({ err: error, channel: this.channel.name }, 'A chat was not answered');

  private async conversationsAt(place: ChatPlace, { teams }: Chats): Promise<Conversation[]> {
    const ids = [...new Set([...(teams.get(chatKey(place)) ?? []), 'default'])].map((team) =>
      conversationAt(place, team),
    );
    const states = await Promise.all(
      ids.map((id) => this.aggregates.conversations.load(conversationRef(id))),
    );
    return states.filter((state) => state !== undefined);
  }

  private async open(
    place: ChatPlace,
    team: string,
    held: Conversation[],
    actor: Actor,
  ): Promise<Conversation> {
    const id = conversationAt(place, team);
    return (
      held.find((one) => one.id === id) ??
      (await openConversation(this.aggregates, { id, team, place }, { actor })).state
    );
  }

  private async teamChosenBy(
    update: ChatUpdate,
    place: ChatPlace,
    envelope: { actor: Actor; commandId: string },
  ): Promise<string | undefined> {
    const typed = update.kind === 'message' ? slashCommand(update.text) : undefined;
    if (typed?.name !== 'team' || typed.rest === '') return undefined;
    const team = teamIn(
      await loadDirectory(this.aggregates),
      typed.rest.replaceAll(/^["“'‘]|["”'’]$/g, ''),
    ).id;
    await accepted(
      this.aggregates.chats.execute(CHATS, { type: 'chooseTeam', chat: chatKey(place), team }, envelope),
    );
    return team;
  }

  /** `about` is the conversation that holds what it answers. */
  private async saidIn(
    update: ChatUpdate,
    held: Conversation[],
    chats: Chats,
    actor: Actor,
  ): Promise<Said & { about?: Conversation }> {
    const source = { key: update.key, name: oneLine(update.sender.name, 100) };
    if (update.kind === 'press') {
      const { conversation, entry, choice } = pressIn(update.data);
      const about = await this.aggregates.conversations.load(conversationRef(conversation));
      // A client can send any data, so a press counts only in the chat that was asked.
      if (about?.place?.channel !== this.channel.name || about.place.chat !== update.address.chat)
        throw new Refusal('notFound', 'That button belongs to no conversation in this chat.');
      return { about, text: '', files: [], replyTo: entry, choice, source };
    }
    const said = { text: update.text, files: update.files.map(({ name, ref }) => ({ name, ref })), source };
    if (slashCommand(update.text)?.name === 'team') return said;
    if (update.replyTo === undefined) return { ...said, about: meantAmong(held, update.text, actor.id) };
    // In Slack, and in a Feishu thread, an answer to a message at the top is in a thread of its own.
    const { chat, thread } = update.address;
    const above =
      thread === update.replyTo
        ? await this.conversationsAt({ channel: this.channel.name, chat }, chats)
        : [];
    for (const about of [...held, ...above]) {
      const record = await this.aggregates.chatRecords.load(chatRecordRef(about.id));
      const answered = record?.values().find(({ message }) => message === update.replyTo);
      if (!answered) continue;
      // After "Revise", people answer the invitation, and mean the plan.
      const revises = about.revising.has(actor.id) && postedIn(about, answered.entry)?.kind === 'notice';
      return { ...said, about, ...(!revises && { replyTo: answered.entry }) };
    }
    return said;
  }

  /** What a stranger writes is not stored. */
  private async offerPairing(
    { sender, address, key }: ChatUpdate,
    { id }: Actor,
    place: ChatPlace,
  ): Promise<void> {
    if (this.told.has(id)) return;
    const user = { id, name: oneLine(sender.name, 100) };
    const asked = await this.aggregates.chats.execute(
      CHATS,
      { type: 'requestPairing', code: `${randomLetters()}-${randomLetters()}`, user, place },
      { actor: ENGINE },
    );

    this.told.set(id, true);

    const advice = asked.ok
      ? `Give its owner the pairing code ${asked.state.pairings.get(id)?.code ?? ''} within an hour, and write again once they have confirmed it.`
      : asked.refusal.message;
    const text = `This team does not know you yet. ${advice} Your id is \`${sender.id}\`.`;
    this.channel.send(address, { text }, key).catch((error: unknown) => {
      this.told.delete(id);
      this.warn(error);
    });
  }
}
