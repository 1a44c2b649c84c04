import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import {
  accepted,
  ChannelError,
  ENGINE,
  type Aggregates,
  type Channel,
  type Logger,
  type Workspaces,
} from '#core';
import {
  chatRecordRef,
  conversationRef,
  digest,
  partKey,
  type ChatRecord,
  type Conversation,
  type ChatPlace,
} from '#domain';
import { partsOf, type ChatPart, unsentNote, withoutBlindButtons } from './chat-parts.js';

const MOST_BACKOFF_MS = 30_000;

/**
 * Makes a chat show what its conversation holds. What has been sent is in the log, so a restart loses nothing,
 * and a progress message that has changed many times meanwhile is edited once.
 */
export class ChatOutbox {
  /** The limits are the chat's, which its threads share. */
  private readonly lanes = new LRUCache<string, { one: LimitFunction; freeAt: number }>({ max: 10_000 });
  /** For each conversation, a version up to which nothing is owed. */
  private readonly shownThrough = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly channel: Channel,
    private readonly uses: { aggregates: Aggregates; workspaces: Workspaces; logger: Logger },
    private readonly signal: AbortSignal,
    private readonly isReplaced: () => Promise<boolean>,
  ) {}

  /** Resolves once nothing is owed up to that version. Throws if the signal aborts first. */
  async catchUp({ id, version }: Conversation, place: ChatPlace): Promise<void> {
    const lane = this.lanes.get(place.chat) ?? { one: pLimit(1), freeAt: 0 };
    this.lanes.set(place.chat, lane);
    const caughtUp = (): boolean => (this.shownThrough.get(id) ?? 0) >= version;
    for (let failures = 0; !caughtUp();) {
      await lane.one(async () => {
        if (caughtUp() || !(await this.nextPart(id))) return;
        await delay(Math.max(0, lane.freeAt - Date.now()), undefined, { signal: this.signal });
        try {
          await this.sendNext(id, place);
          failures = 0;
          lane.freeAt = Date.now() + this.channel.pauseMs(place);
        } catch (error) {
          if (!(error instanceof ChannelError)) throw error;
          this.uses.logger.warn({ err: error, conversation: id }, 'A chat message will be sent again');
          lane.freeAt =
            Date.now() + (error.retry.afterMs ?? Math.min(MOST_BACKOFF_MS, 500 * 2 ** (failures += 1)));
        }
      });
    }
  }

  /** New messages come before edits of progress, which a busy mission would otherwise never end. */
  private async nextPart(id: string): Promise<{ part: ChatPart; record?: ChatRecord } | undefined> {
    const { conversations, chatRecords } = this.uses.aggregates;
    const [conversation, record] = await Promise.all([
      conversations.load(conversationRef(id)),
      chatRecords.load(chatRecordRef(id)),
    ]);
    const through = this.shownThrough.get(id) ?? 0;
    const owed = (conversation?.entries ?? [])
      .filter(({ revision }) => revision > through)
      .flatMap((entry) => (conversation ? partsOf(entry, conversation, this.channel) : []))
      .filter((part) => record?.get(partKey(part))?.shown !== part.shown);
    const isProgressEdit = (part: ChatPart): boolean =>
      conversation?.entries[part.entry - 1]?.kind === 'progress' && Boolean(record?.has(partKey(part)));
    const part = owed.find((one) => !isProgressEdit(one)) ?? owed[0];
    if (!part) this.shownThrough.set(id, conversation?.version ?? Infinity);
    return part && { part, record };
  }

  private async sendNext(id: string, place: ChatPlace): Promise<void> {
    const { aggregates, logger } = this.uses;
    const [next, replaced] = await Promise.all([this.nextPart(id), this.isReplaced()]);
    // A gateway that wakes from a freeze may still hold commits that another has taken over.
    if (replaced) throw new Error('Another gateway writes to this service now.');
    if (!next) return;
    const { entry, part, shown } = next.part;
    let { message } = next.record?.get(partKey(next.part)) ?? {};
    let refused: string | undefined;
    try {
      message = await this.send(
        place,
        withoutBlindButtons(next.part, next.record),
        message,
        digest(32, id, partKey(next.part)),
      );
    } catch (error) {
      if (!(error instanceof ChannelError && error.retry.permanent)) throw error;
      refused = error.message;
      logger.error({ err: error, conversation: id, entry }, 'A chat service refused a message for good');
      const text =
        message === undefined &&
        unsentNote(next.part, aggregates.conversations.peek(conversationRef(id)), refused);
      if (text)
        await aggregates.conversations.execute(
          conversationRef(id),
          { type: 'post', post: { kind: 'notice', text } },
          { actor: ENGINE, commandId: `unsent-${'file' in next.part ? partKey(next.part) : entry}` },
        );
    }
    await accepted(
      aggregates.chatRecords.execute(
        chatRecordRef(id),
        { type: 'chatPartSent', entry, part, shown, message, refused },
        { actor: ENGINE },
      ),
    );
  }

  private async send(
    place: ChatPlace,
    part: ChatPart,
    existing: string | undefined,
    key: string,
  ): Promise<string | undefined> {
    const { channel } = this;
    const address = { chat: place.chat, thread: place.thread };
    if ('file' in part) {
      const { mission, snapshot, path, name } = part.file;
      const { workspaces } = this.uses;
      const content = (await workspaces.has(mission, snapshot))
        ? await workspaces.fileIn(mission, snapshot, path)
        : undefined;
      if (!content) throw new ChannelError('it is no longer stored', { permanent: true });
      await channel.sendFile(address, { name, content }, key);
      return undefined;
    }
    if (existing === undefined) return channel.send(address, part.message, key);
    await channel.edit(address, existing, part.message);
    return existing;
  }
}
