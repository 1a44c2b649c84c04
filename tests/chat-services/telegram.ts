import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  BLANK,
  ChatService,
  type Delivery,
  type Look,
  type Reply,
  type Saying,
  type Sent,
  type Shown,
} from './chat-service.js';
import { readMultipart } from './multipart.js';
import { bad, lookOf, refusal } from './telegram-text.js';

const TOKEN = '7001:mock-telegram-token';
const SECRET = 'mock-telegram-secret';
const BOT = { id: 7001, is_bot: true, first_name: 'Musterlog', username: 'Musterlog_bot' };
const MIB = 1024 * 1024;

/** The Bot API, for a bot whose privacy mode is off. */
export class Telegram extends ChatService {
  readonly name = 'telegram';
  /** The id of the next update. After a quiet week it may be any number. */
  updateId = 5000;
  /** Whether HTML is refused, however sound. */
  refusesHtml = false;
  readonly answeredPresses: string[] = [];
  private hook?: { url: string; secret_token?: string };
  private poller?: ServerResponse;
  private readonly known = new Set<string>();

  get env() {
    const hook = { TELEGRAM_WEBHOOK_SECRET: SECRET, MUSTERLOG_PUBLIC_URL: this.publicUrl };
    return { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_API_ROOT: this.url, ...(this.mode === 'webhook' && hook) };
  }

  userId = (name: string) => String(this.numberOf(name));
  privateChat = this.userId;
  groupChat = (name: string) => `-100${this.numberOf(name)}`;

  openThread(group: string): string {
    const id = String(this.next());
    this.known.add(`topic ${this.groupChat(group)} ${id}`);
    return id;
  }

  dropListeners(): void {
    this.poller?.destroy();
  }

  callFor(event: object) {
    const headers = {
      'content-type': 'application/json',
      'x-telegram-bot-api-secret-token': this.hook?.secret_token ?? '',
    };
    return { headers, body: JSON.stringify(event) };
  }

  private place({ chat, thread }: Shown['address'], id: string) {
    return {
      message_id: Number(id),
      date: Math.floor(Date.now() / 1000),
      chat: { id: Number(chat), type: chat.startsWith('-') ? 'supergroup' : 'private' },
      ...(thread && { message_thread_id: Number(thread), is_topic_message: true }),
    };
  }

  private user = (name: string, is_bot = false) => ({ id: this.numberOf(name), is_bot, first_name: name });

  protected message({ from, text, thread, mention, replyTo, file, bot }: Saying, chat: string): Sent {
    const [id, address] = [String(this.next()), { chat, ...(thread && { thread }) }];
    const name = `@${BOT.username.toLowerCase()}`;
    const typed = !mention
      ? text
      : text.startsWith('/')
        ? text.replace(/^\/\w+/, `$&${name}`)
        : `${name} ${text}`;
    const entities = [...typed.matchAll(/^\/\w+(@\w+)?|\B@\w+/g)].map(({ 0: found, index }) => ({
      type: found.startsWith('/') ? 'bot_command' : 'mention',
      offset: index,
      length: found.length,
    }));
    const ours = this.messages.some((message) => message.id === replyTo);
    const answered = replyTo
      ? { ...this.place(address, replyTo), from: ours ? BOT : this.user('someone') }
      : thread && { ...this.place(address, thread), from: BOT, forum_topic_created: { name: 'Topic' } };
    const document = file && { file_id: this.keep(file.content, `file${id}`), file_name: file.name };
    const message = {
      ...(replyTo && chat.startsWith('-') && { message_thread_id: Number(replyTo) }),
      ...this.place(address, id),
      from: this.user(from, bot),
      ...(answered && { reply_to_message: answered }),
      ...(document
        ? { document, ...(typed && { caption: typed, caption_entities: entities }) }
        : { text: typed, entities }),
    };
    this.known.add(`${chat} ${id}`);
    return { id, address, events: [{ update_id: this.updateId++, message }] };
  }

  protected pressed(from: string, { address, id }: Shown, data: unknown): object {
    const message = { ...this.place(address, id), from: BOT };
    return {
      update_id: this.updateId++,
      callback_query: { id: String(this.next()), from: this.user(from), message, data },
    };
  }

  override redeliver(sent: Sent): Sent {
    // An update that is polled again comes past the offset that would confirm it.
    const renumbered =
      this.mode === 'pull'
        ? sent.events.map((event) => ({ ...event, update_id: this.updateId++ }))
        : sent.events;
    super.redeliver({ ...sent, events: renumbered });
    return sent;
  }

  protected async deliver(delivery: Delivery): Promise<boolean> {
    if (!this.hook) return false;
    delivery.tries++;
    return this.call(this.hook.url, delivery.event);
  }

  protected async answer(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<Reply> {
    const [, file, token, method] = /^(\/file)?\/bot([^/]*)\/(.*)$/.exec(request.url!) ?? [];
    if (token !== TOKEN) throw refusal(401, 'Unauthorized');
    if (file) return { body: this.files.get(method.replace('documents/', ''))! };
    const type = request.headers['content-type'] ?? '';
    if (method === 'sendDocument') return { body: { ok: true, result: this.sendDocument(type, body) } };
    const args = JSON.parse(body.toString());
    const result = method === 'getUpdates' ? await this.getUpdates(args, response) : this.run(method, args);
    return { body: { ok: true, result } };
  }

  private async getUpdates({ offset = 0, timeout = 0 }, response: ServerResponse) {
    if (this.hook) throw refusal(409, "Conflict: can't use getUpdates method while webhook is active");
    const polling = this.poller && !this.poller.closed && !this.poller.writableEnded;
    this.mostListeners = Math.max(this.mostListeners, polling ? 2 : 1);
    this.poller = response;
    const confirm = () =>
      this.pending.splice(0, Infinity, ...this.pending.filter(({ event }) => event.update_id >= offset));
    for (const end = Date.now() + timeout * 1000; !response.closed && Date.now() < end; await sleep(10)) {
      if (this.poller !== response) throw refusal(409, 'Conflict: terminated by other getUpdates request');
      confirm();
      // Telegram may answer before the timeout. Doing so here lets a test see an empty poll.
      if (this.pending.length > 0 || offset > 0) break;
    }
    return response.closed ? [] : this.pending.slice(0, 100).map(({ event }) => event);
  }

  private run(method: string, args) {
    const chat = String(args.chat_id);
    if (args.parse_mode && this.refusesHtml) throw bad("can't parse entities");
    switch (method) {
      case 'getMe':
        return BOT;
      case 'setWebhook':
        if (!/^[\w-]{1,256}$/.test(args.secret_token ?? 'none'))
          throw bad('secret token contains unallowed characters');
        this.hook = args;
        return true;
      case 'deleteWebhook':
        this.hook = undefined;
        if (args.drop_pending_updates) this.pending.length = 0;
        return true;
      case 'sendMessage':
        return this.post(chat, args.message_thread_id, lookOf(args));
      case 'editMessageText': {
        const message = this.messages.find(
          ({ id, address }) => id === String(args.message_id) && address.chat === chat,
        );
        if (!message) throw bad('message to edit not found');
        const look = lookOf(args);
        if (isDeepStrictEqual({ ...message, ...look }, { ...message })) throw bad('message is not modified');
        this.pace(chat);
        Object.assign(message, look, { edits: message.edits + 1 });
        return this.place(message.address, message.id);
      }
      case 'setMessageReaction':
        if (!this.known.has(`${chat} ${args.message_id}`)) throw bad('message to react not found');
        if (!['👀', '👍', '👌'].includes(args.reaction[0].emoji)) throw bad('REACTION_INVALID');
        return this.reacted.push(String(args.message_id)) > 0;
      case 'answerCallbackQuery':
        return this.answeredPresses.push(args.callback_query_id) > 0;
      case 'getFile': {
        const size = this.files.get(args.file_id)?.length;
        if (size === undefined) throw bad('invalid file_id');
        if (size > 20 * MIB) throw bad('file is too big');
        return { file_id: args.file_id, file_size: size, file_path: `documents/${args.file_id}` };
      }
      default:
        throw refusal(404, 'Not Found');
    }
  }

  private sendDocument(type: string, body: Buffer) {
    const parts = readMultipart(type, body);
    const { filename, content } = parts[String(parts.document.content).replace('attach://', '')];
    if (content.length === 0) throw bad('file must be non-empty');
    if (content.length > 50 * MIB) throw refusal(413, 'Request Entity Too Large');
    const look = { ...BLANK, file: { name: filename!, content } };
    return this.post(String(parts.chat_id.content), parts.message_thread_id?.content, look);
  }

  private pace(chat: string): void {
    const wait = this.overLimit(chat, chat.startsWith('-') ? 3000 : 1000, 3);
    if (wait) throw refusal(429, `Too Many Requests: retry after ${wait}`, { retry_after: wait });
  }

  private post(chat: string, topic: unknown, look: Look) {
    if (!this.nameOf(Number(chat.replace(/^-100/, '')))) throw bad('chat not found');
    if (topic && !this.known.has(`topic ${chat} ${topic}`)) throw bad('message thread not found');
    this.pace(chat);
    const message = {
      ...look,
      id: String(this.next()),
      address: { chat, ...(topic ? { thread: String(topic) } : {}) },
      edits: 0,
    };
    this.messages.push(message);
    return this.place(message.address, message.id);
  }
}
