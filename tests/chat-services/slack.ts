import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { ChatAddress } from '#core';
import {
  BLANK,
  ChatService,
  type Delivery,
  type Look,
  Refusal,
  type Reply,
  type Saying,
  type Sent,
  type Shown,
} from './chat-service.js';
import { readMultipart } from './multipart.js';
import { lookOf, refusal } from './slack-text.js';
import { Sockets } from './sockets.js';

const [TOKEN, APP_TOKEN, SECRET] = ['xoxb-mock-slack-token', 'xapp-mock-slack-token', 'mock-slack-secret'];
const BOT = 'UBOT';

const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The Web API, with Socket Mode or the Events API. */
export class Slack extends ChatService {
  readonly name = 'slack';
  /** The workspace's rules refuse a message that matches. */
  forbidden?: RegExp;
  /** Files that are only linked from another service, by name, with their address there. */
  readonly external = new Map<string, string>();
  private readonly authors = new Map<string, string>();
  private readonly fileNames = new Map<string, string>();
  private readonly sockets = new Sockets(this.server, (socket, count) => {
    this.mostListeners = Math.max(this.mostListeners, count);
    socket.on('message', (data) => this.sockets.answered(JSON.parse(String(data)).envelope_id, true));
    socket.send(JSON.stringify({ type: 'hello', num_connections: count }));
  });

  get env() {
    const events = this.mode === 'pull' ? { SLACK_APP_TOKEN: APP_TOKEN } : { SLACK_SIGNING_SECRET: SECRET };
    return { SLACK_BOT_TOKEN: TOKEN, SLACK_API_ROOT: `${this.url}/api`, ...events } as Record<string, string>;
  }

  userId = (name: string) => `U${this.numberOf(name)}`;
  privateChat = (name: string) => `D${this.numberOf(name)}`;
  groupChat = (name: string) => `C${this.numberOf(name)}`;
  openThread = (group: string) => this.stamp(this.groupChat(group), this.userId('someone'));
  dropListeners = () => this.sockets.drop();
  /** As Slack does every few hours. */
  refreshSockets = () =>
    this.sockets.sendAll(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));

  /** A slash command, which is no message. */
  command(from: string, command: string, text: string): Sent {
    const [id, chat] = [String(this.next()), this.privateChat(from)];
    const event = {
      command,
      text: escaped(text),
      trigger_id: id,
      user_id: this.userId(from),
      channel_id: chat,
    };
    return this.redeliver({ id, address: { chat }, events: [event] });
  }

  callFor(event, atMs = Date.now()) {
    const form = event.command ? event : event.type === 'block_actions' && { payload: JSON.stringify(event) };
    const body = form ? String(new URLSearchParams(form)) : JSON.stringify(event);
    const time = String(Math.floor(atMs / 1000));
    const headers = {
      'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json',
      'x-slack-request-timestamp': time,
      'x-slack-signature': `v0=${createHmac('sha256', SECRET).update(`v0:${time}:${body}`).digest('hex')}`,
    };
    return { headers, body };
  }

  private stamp(chat: string, author: string): string {
    const ts = `1700000000.${String(this.next()).padStart(6, '0')}`;
    this.authors.set(`${chat} ${ts}`, author);
    return ts;
  }

  private wrap = (event: object) => ({ type: 'event_callback', event_id: `Ev${this.next()}`, event });

  protected message(
    { from, text, mention, replyTo, file, bot, thread = replyTo }: Saying,
    chat: string,
  ): Sent {
    const [user, direct] = [this.userId(from), chat.startsWith('D')];
    const ts = this.stamp(chat, user);
    const files = file && [{ id: this.keep(file.content, `F${this.next()}`), name: file.name }];
    if (files) this.fileNames.set(files[0].id, files[0].name);
    const event = {
      ...{ channel: chat, user, ts, files, ...(bot && { bot_id: 'B2' }) },
      text: (mention ? `<@${BOT}> ` : '') + escaped(text).replace(/https?:\/\/\S+/g, '<$&>'),
      ...(thread && { thread_ts: thread, parent_user_id: this.authors.get(`${chat} ${thread}`) }),
    };
    const message = {
      ...event,
      type: 'message',
      subtype: file && 'file_share',
      channel_type: direct ? 'im' : 'channel',
    };
    const events = mention && !direct ? [{ ...event, type: 'app_mention' }, message] : [message];
    const answerIn = thread ?? (mention && !direct ? ts : undefined);
    return {
      id: ts,
      address: { chat, ...(answerIn && { thread: answerIn }) },
      events: events.map(this.wrap),
    };
  }

  protected pressed(from: string, { address, id }: Shown, value: unknown): object {
    return {
      type: 'block_actions',
      user: { id: this.userId(from) },
      channel: { id: address.chat },
      message: { ts: id, thread_ts: address.thread },
      actions: [{ type: 'button', value, action_ts: `1700000001.${this.next()}` }],
    };
  }

  protected deliver(delivery: Delivery): Promise<boolean> {
    const { event: payload, tries } = delivery;
    delivery.tries++;
    if (this.mode === 'webhook') {
      return this.call(
        `${this.publicUrl}/channels/slack`,
        payload,
        tries ? { 'x-slack-retry-num': String(tries) } : {},
      );
    }
    const type =
      { event_callback: 'events_api', block_actions: 'interactive' }[payload.type] ?? 'slash_commands';
    return this.sockets.deliver((envelope_id) => [
      JSON.stringify({ envelope_id, type, payload, retry_attempt: tries }),
    ]);
  }

  protected answer({ url, headers }: IncomingMessage, body: Buffer): Reply {
    const [, area, name] = url!.split('/');
    if (area === 'upload') {
      this.keep(readMultipart(headers['content-type']!, body).body.content, name);
      return { body: 'OK' };
    }
    const signedIn =
      headers.authorization === `Bearer ${name === 'apps.connections.open' ? APP_TOKEN : TOKEN}`;
    if (area === 'files')
      return signedIn ? { body: this.files.get(name)! } : { status: 302, body: 'Sign in' };
    if (!signedIn) throw refusal('invalid_auth');
    return { body: { ok: true, ...this.run(name, Object.fromEntries(new URLSearchParams(String(body)))) } };
  }

  private run(method: string, args: Record<string, string>): object {
    switch (method) {
      case 'auth.test':
        return { user_id: BOT, bot_id: 'B1' };
      case 'apps.connections.open':
        return { url: this.sockets.address(this.url) };
      case 'users.info':
        return {
          user: { real_name: this.nameOf(Number(args.user.slice(1))), profile: { display_name: '' } },
        };
      case 'chat.postMessage':
        if (this.forbidden?.test(lookOf(args).text)) throw refusal('restricted_action');
        return { ts: this.post({ chat: args.channel, thread: args.thread_ts }, lookOf(args)) };
      case 'chat.update': {
        const message = this.messages.find(
          ({ id, address }) => id === args.ts && address.chat === args.channel,
        );
        if (!message) throw refusal('message_not_found');
        const look = lookOf(args, true);
        this.pace(args.channel);
        Object.assign(
          message,
          look,
          { edits: message.edits + 1 },
          !args.blocks && { buttons: message.buttons },
        );
        this.echo({
          subtype: 'message_changed',
          channel: args.channel,
          message: { user: BOT, text: args.text },
        });
        return {};
      }
      case 'reactions.add':
        if (!this.authors.has(`${args.channel} ${args.timestamp}`)) throw refusal('message_not_found');
        if (this.reacted.includes(args.timestamp)) throw refusal('already_reacted');
        this.reacted.push(args.timestamp);
        return {};
      case 'files.info': {
        if (!this.files.has(args.file)) throw refusal('file_not_found');
        const url_private =
          this.external.get(this.fileNames.get(args.file)!) ?? `${this.url}/files/${args.file}`;
        return { file: { size: this.files.get(args.file)!.length, url_private } };
      }
      case 'files.getUploadURLExternal': {
        if (!(Number(args.length) > 0)) throw refusal('invalid_arguments');
        const file_id = `F${this.next()}`;
        this.fileNames.set(file_id, args.filename);
        return { file_id, upload_url: `${this.url}/upload/${file_id}` };
      }
      case 'files.completeUploadExternal': {
        const [{ id }] = JSON.parse(args.files);
        if (!this.files.has(id)) throw refusal('file_not_found');
        const file = { name: this.fileNames.get(id)!, content: this.files.get(id)! };
        this.post({ chat: args.channel_id, thread: args.thread_ts }, { ...BLANK, file } as Look);
        return { files: [{ id }] };
      }
      default:
        throw refusal('unknown_method');
    }
  }

  private pace(chat: string): void {
    const wait = this.overLimit(chat, 1000, 3);
    if (wait)
      throw new Refusal({
        status: 429,
        headers: { 'retry-after': String(wait) },
        body: { ok: false, error: 'ratelimited' },
      });
  }

  /** A bot hears of its own messages too. */
  private echo(event: object): void {
    this.pending.push({ event: this.wrap({ type: 'message', ...event }), tries: 0 });
  }

  private post({ chat, thread }: ChatAddress, look: Look): string {
    if (!this.nameOf(Number(chat.slice(1)))) throw refusal('channel_not_found');
    if (thread && !this.authors.has(`${chat} ${thread}`)) throw refusal('invalid_thread_ts');
    this.pace(chat);
    const id = this.stamp(chat, BOT);
    this.messages.push({ ...look, id, address: { chat, ...(thread && { thread }) }, edits: 0 });
    // A file that it shares comes with no bot_id.
    const kind = 'file' in look ? { subtype: 'file_share' } : { bot_id: 'B1' };
    this.echo({ ...kind, channel: chat, user: BOT, ts: id, thread_ts: thread, text: escaped(look.text) });
    return id;
  }
}
