import { createCipheriv, createHash, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { ChatAddress } from '#core';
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
import { lookOf, refusal } from './feishu-card.js';
import { decodeFrame, encodeFrame } from './feishu-frames.js';
import { readMultipart } from './multipart.js';
import { Sockets } from './sockets.js';

const APP = { FEISHU_APP_ID: 'cli_00000000000000aa', FEISHU_APP_SECRET: 'mock-feishu-secret' };
const HOOK = { FEISHU_ENCRYPT_KEY: 'mock-feishu-key', FEISHU_VERIFICATION_TOKEN: 'mock-verification-token' };
const BOT = 'ou_bot';
const CONFIG = { PingInterval: 120, ReconnectCount: -1, ReconnectInterval: 1, ReconnectNonce: 0 };

const sha256 = (text: string) => createHash('sha256').update(text).digest();

/** The open API, with the long connection or encrypted calls, for an app that reads every message of its groups. */
export class Feishu extends ChatService {
  readonly name = 'feishu';
  /** Changing it revokes the token that was given out. */
  token = 't-mock-tenant-token';
  private readonly known = new Map<string, { chat: string; sender: string }>();
  private readonly fileNames = new Map<string, string>();
  private readonly uuids = new Map<string, string>();
  private readonly sockets = new Sockets(this.server, (socket, count) => {
    this.mostListeners = Math.max(this.mostListeners, count);
    socket.on('message', (bytes: Buffer) => {
      const { method, headers, payload } = decodeFrame(bytes);
      if (method === 1) this.sockets.answered(headers.message_id, JSON.parse(String(payload)).code === 200);
      else
        socket.send(
          encodeFrame({ method, headers: { type: 'pong' }, payload: Buffer.from(JSON.stringify(CONFIG)) }),
        );
    });
  });

  get env() {
    return { ...APP, FEISHU_API_ROOT: this.url, ...(this.mode === 'webhook' && HOOK) };
  }

  userId = (name: string) => `ou_${this.numberOf(name)}`;
  privateChat = (name: string) => `oc_p${this.numberOf(name)}`;
  groupChat = (name: string) => `oc_g${this.numberOf(name)}`;
  openThread = (group: string) => this.register(this.groupChat(group), this.userId('someone'));
  dropListeners = () => this.sockets.drop();

  callFor(event, atMs?: number) {
    const dated = atMs ? { ...event, header: { ...event.header, create_time: String(atMs) } } : event;
    const [iv, nonce, time] = [
      randomBytes(16),
      String(this.next()),
      String(Math.floor((atMs ?? Date.now()) / 1000)),
    ];
    const cipher = createCipheriv('aes-256-cbc', sha256(HOOK.FEISHU_ENCRYPT_KEY), iv);
    const sealed = Buffer.concat([iv, cipher.update(JSON.stringify(dated)), cipher.final()]);
    const body = `{"encrypt": "${sealed.toString('base64')}"}`;
    const signature = sha256(time + nonce + HOOK.FEISHU_ENCRYPT_KEY + body).toString('hex');
    const signed = {
      'x-lark-request-timestamp': time,
      'x-lark-request-nonce': nonce,
      'x-lark-signature': signature,
    };
    return {
      headers: { 'content-type': 'application/json', ...(event.type !== 'url_verification' && signed) },
      body,
    };
  }

  private register(chat: string, sender: string): string {
    const id = `om_${this.next()}`;
    this.known.set(id, { chat, sender });
    return id;
  }

  private wrap(event_type: string, event: object, create_time = String(Date.now())) {
    const header = {
      event_id: `ev${this.next()}`,
      event_type,
      create_time,
      token: HOOK.FEISHU_VERIFICATION_TOKEN,
    };
    return { schema: '2.0', header, event };
  }

  /** A file has no caption, so it goes first, as a message of its own. */
  protected message({ from, text, thread, mention, replyTo, file, bot }: Saying, chat: string): Sent {
    const sender = { sender_type: bot ? 'bot' : 'user', sender_id: { open_id: this.userId(from) } };
    const contents: [string, object][] = [];
    if (file)
      contents.push([
        'file',
        { file_key: this.keep(file.content, `file_${this.next()}`), file_name: file.name },
      ]);
    if (text || !file) contents.push(['text', { text: (mention ? '@_user_1 ' : '') + text }]);
    const messages = contents.map(([message_type, content]) => ({
      message_id: this.register(chat, sender.sender_id.open_id),
      ...{ chat_id: chat, chat_type: chat.startsWith('oc_p') ? 'p2p' : 'group', message_type },
      content: JSON.stringify(content),
      ...(thread
        ? { thread_id: `omt_${thread}`, root_id: thread, parent_id: thread }
        : { root_id: replyTo, parent_id: replyTo }),
      ...(mention &&
        message_type === 'text' && {
          mentions: [{ key: '@_user_1', id: { open_id: BOT }, name: 'Musterlog' }],
        }),
    }));
    const events = messages.map((message) => this.wrap('im.message.receive_v1', { sender, message }));
    return { id: messages.at(-1)!.message_id, address: { chat, ...(thread && { thread }) }, events };
  }

  protected pressed(from: string, { address, id }: Shown, value: unknown): object {
    const context = { open_message_id: id, open_chat_id: address.chat };
    const event = { operator: { open_id: this.userId(from) }, action: { tag: 'button', value }, context };
    return this.wrap('card.action.trigger', event, `${Date.now()}000`);
  }

  protected deliver(delivery: Delivery): Promise<boolean> {
    delivery.tries++;
    if (this.mode === 'webhook') return this.call(`${this.publicUrl}/channels/feishu`, delivery.event);
    const bytes = Buffer.from(JSON.stringify(delivery.event));
    return this.sockets.deliver((message_id) =>
      [bytes.subarray(0, 100), bytes.subarray(100)].map((payload, seq) =>
        encodeFrame({
          method: 1,
          headers: { type: 'event', message_id, sum: '2', seq: String(seq) },
          payload,
        }),
      ),
    );
  }

  protected answer({ method, url, headers }: IncomingMessage, body: Buffer): Reply {
    const { pathname, searchParams } = new URL(url!, this.url);
    const args = headers['content-type']?.includes('json') && body.length > 0 ? JSON.parse(String(body)) : {};
    const ok = (data: object, beside = {}) => ({ body: { code: 0, msg: 'success', data, ...beside } });
    if (pathname === '/callback/ws/endpoint') {
      if (args.AppSecret !== APP.FEISHU_APP_SECRET) throw refusal(514, 'auth failed', 200);
      return ok({ URL: this.sockets.address(this.url), ClientConfig: CONFIG });
    }
    if (pathname === '/open-apis/auth/v3/tenant_access_token/internal') {
      if (args.app_secret !== APP.FEISHU_APP_SECRET) throw refusal(10014, 'app secret invalid', 200);
      return ok({}, { tenant_access_token: this.token, expire: 7200 });
    }
    if (headers.authorization !== `Bearer ${this.token}`) throw refusal(99991663, 'Invalid access token');
    const [id, key] = pathname.match(/\b(om_|ou_|file_)?\d+\b/g) ?? [];
    const route = `${method} ${pathname.replace(/^\/open-apis\//, '').replace(/\b(om_|ou_|file_)?\d+\b/g, ':id')}`;
    if (route.includes('messages/:id') && !this.known.has(id!))
      throw refusal(230001, 'The message was not found');
    if (route !== 'POST im/v1/files' && body.length > 30_000)
      throw refusal(230025, 'The content reaches its limit');
    switch (route) {
      case 'GET bot/v3/info':
        return ok({}, { bot: { open_id: BOT } });
      case 'GET contact/v3/users/:id':
        return ok({ user: { name: this.nameOf(Number(id!.slice(3))) } });
      case 'GET im/v1/messages/:id':
        return ok({ items: [{ sender: { id: this.known.get(id!)!.sender } }] });
      case 'POST im/v1/messages':
        if (searchParams.get('receive_id_type') !== 'chat_id') throw refusal(230001, 'invalid receive_id');
        return ok(this.post({ chat: args.receive_id }, args));
      case 'POST im/v1/messages/:id/reply':
        return ok(
          this.post({ chat: this.known.get(id!)!.chat, ...(args.reply_in_thread && { thread: id }) }, args),
        );
      case 'PATCH im/v1/messages/:id': {
        const [message, look] = [this.messages.find((one) => one.id === id)!, lookOf(args.content)];
        this.pace(message.address.chat);
        Object.assign(message, look, { edits: message.edits + 1 });
        return ok({});
      }
      case 'POST im/v1/messages/:id/reactions':
        if (!['OnIt', 'OK', 'THUMBSUP'].includes(args.reaction_type.emoji_type))
          throw refusal(231001, 'invalid reaction');
        this.reacted.push(id!);
        return ok({});
      case 'GET im/v1/messages/:id/resources/:id':
        if (!this.files.has(key) || !searchParams.has('type')) throw refusal(234003, 'File not in message');
        return { body: this.files.get(key)! };
      case 'POST im/v1/files': {
        const { file, file_name } = readMultipart(headers['content-type']!, body);
        if (file.content.length === 0) throw refusal(234010, "File's size can't be 0");
        if (file.content.length > 30 * 2 ** 20) throw refusal(234006, 'The file size exceeds the max value');
        const file_key = this.keep(file.content, `file_${this.next()}`);
        this.fileNames.set(file_key, String(file_name.content));
        return ok({ file_key });
      }
      default:
        throw refusal(404, `No route ${route}`, 404);
    }
  }

  private pace(chat: string): void {
    if (this.overLimit(chat, 200, 5)) throw refusal(230020, 'This operation triggers the frequency limit');
  }

  private post(address: ChatAddress, { msg_type, content, uuid = String(this.next()) }) {
    if (!this.nameOf(Number(address.chat.slice(4)))) throw refusal(230002, 'The bot is not in the chat');
    if (uuid.length > 50) throw refusal(230001, 'invalid uuid');
    if (this.uuids.has(uuid)) return { message_id: this.uuids.get(uuid) };
    const { file_key: key } = JSON.parse(content);
    const file = { name: this.fileNames.get(key)!, content: this.files.get(key)! };
    const look: Look = msg_type === 'file' ? { ...BLANK, ...{ file } } : lookOf(content);
    this.pace(address.chat);
    const id = this.register(address.chat, APP.FEISHU_APP_ID);
    this.uuids.set(uuid, id);
    this.messages.push({ ...look, id, address, edits: 0 });
    return { message_id: id };
  }
}
