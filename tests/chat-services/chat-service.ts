import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChannelName, ChatAddress } from '#core';

/** Whether we fetch updates, by polling or a socket, or the service calls us. */
export type Mode = 'pull' | 'webhook';

export interface Saying {
  /** A person's name. It is in their private chat with the bot, unless `group` is given. */
  from: string;
  text: string;
  group?: string;
  thread?: string;
  mention?: boolean;
  replyTo?: string;
  file?: { name: string; content: string | Uint8Array };
  /** The sender is another bot. */
  bot?: boolean;
}

/** A message of the bot, as people see it. */
export interface Shown {
  id: string;
  address: ChatAddress;
  text: string;
  /** Such as `bold:word`, `code:npm test` or `link:https://…`. */
  styles: string[];
  buttons: { label: string; data: unknown }[];
  /** Whom it would notify. */
  pings: string[];
  unfurls: boolean;
  edits: number;
  file?: { name: string; content: Buffer };
}

export type Look = Pick<Shown, 'text' | 'styles' | 'buttons' | 'pings' | 'unfurls'>;
export const BLANK: Look = { text: '', styles: [], buttons: [], pings: [], unfurls: false };

/** A message or a press, on its way to the bot. */
export interface Sent {
  id: string;
  address: ChatAddress;
  /** What the service delivers for it. */
  events: object[];
}

export interface Delivery {
  event: any; // eslint-disable-line @typescript-eslint/no-explicit-any
  tries: number;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: object | string | Buffer;
}

export class Refusal extends Error {
  constructor(readonly reply: Reply) {
    super(JSON.stringify(reply.body));
  }
}

const RETRY_MS = 200;

/** What the three mocks share, and all that a test needs to play the people in a chat. */
export abstract class ChatService {
  abstract readonly name: ChannelName;
  /** Every request that was refused. */
  readonly refused: string[] = [];
  readonly requests: string[] = [];
  /** The ids of the messages that the bot reacted to. */
  readonly reacted: string[] = [];
  /** What the bot has not acknowledged. It is delivered again until it does. */
  readonly pending: Delivery[] = [];
  /** The most that have polled or held a socket at one time. */
  mostListeners = 0;
  /** While set, every request gets a 502. */
  down = false;
  /** Where the gateway is, for a service that is told so by hand. */
  publicUrl = '';
  url = '';

  protected readonly messages: Shown[] = [];
  protected readonly files = new Map<string, Buffer>();
  protected readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly numbers = new Map<string, number>();
  private readonly buckets = new Map<string, { left: number; at: number }>();
  private count = 100;
  private open = true;
  private downloads?: Promise<void>;

  constructor(readonly mode: Mode) {}

  /** The settings that lead to this mock. */
  abstract get env(): Record<string, string>;
  abstract userId(name: string): string;
  abstract privateChat(name: string): string;
  abstract groupChat(name: string): string;
  /** Opens a thread in a group, and gives its id. */
  abstract openThread(group: string): string;
  /** Breaks every poll or socket that is open. */
  abstract dropListeners(): void;
  /** The call that the service would make for an event, signed at the given time. */
  abstract callFor(event: object, atMs?: number): { headers: Record<string, string>; body: string };
  protected abstract message(saying: Saying, chat: string): Sent;
  protected abstract pressed(from: string, message: Shown, data: unknown): object;
  protected abstract answer(
    request: IncomingMessage,
    body: Buffer,
    response: ServerResponse,
  ): Promise<Reply> | Reply;
  /** One try. Resolves with whether the bot acknowledged it. */
  protected abstract deliver(delivery: Delivery): Promise<boolean>;

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    void this.keepDelivering();
    return this;
  }

  async close(): Promise<void> {
    this.open = false;
    this.dropListeners();
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  say(saying: Saying): Sent {
    const chat = saying.group ? this.groupChat(saying.group) : this.privateChat(saying.from);
    return this.redeliver(this.message(saying, chat));
  }

  /** A copy of the message from before an edit still has its buttons, as on a phone that is behind. */
  press(from: string, message: Shown, label: string | RegExp): Sent {
    const button = message.buttons.find((one) =>
      typeof label === 'string' ? one.label === label : label.test(one.label),
    );
    if (!button)
      throw new Error(`No button ${label} among: ${message.buttons.map((one) => one.label).join(', ')}`);
    return this.redeliver({
      id: message.id,
      address: message.address,
      events: [this.pressed(from, message, button.data)],
    });
  }

  /** Delivers it once more, as when an acknowledgement is lost. */
  redeliver(sent: Sent): Sent {
    this.pending.push(...sent.events.map((event) => ({ event, tries: 0 })));
    return sent;
  }

  /** The bot's messages in a chat, or in one thread of it. */
  shown({ chat, thread }: ChatAddress): Shown[] {
    const found = this.messages.filter(({ address }) => address.chat === chat && address.thread === thread);
    return found.map((message) => ({ ...message }));
  }

  /** The chat's next message is over the rate limit. */
  exhaust(chat: string): void {
    this.buckets.set(chat, { left: -1, at: Infinity });
  }

  /** No file is given out until the function is called. */
  holdDownloads(): () => void {
    let release = () => {};
    this.downloads = new Promise((resolve) => (release = resolve));
    return release;
  }

  protected next(): number {
    return ++this.count;
  }

  protected numberOf(name: string): number {
    if (!this.numbers.has(name)) this.numbers.set(name, this.next());
    return this.numbers.get(name)!;
  }

  protected nameOf(number: number): string | undefined {
    return [...this.numbers].find(([, known]) => known === number)?.[0];
  }

  protected keep(content: string | Uint8Array, id: string): string {
    this.files.set(id, Buffer.from(content));
    return id;
  }

  /** Counts one message against a chat's rate. Gives the seconds to wait, or 0. */
  protected overLimit(chat: string, everyMs: number, burst: number): number {
    const { left, at } = this.buckets.get(chat) ?? { left: burst, at: 0 };
    const now = Date.now();
    const allowed = at === Infinity ? 0 : Math.min(burst, left + (now - at) / everyMs);
    this.buckets.set(chat, { left: allowed >= 1 ? allowed - 1 : allowed, at: now });
    return allowed >= 1 ? 0 : Math.ceil(((1 - allowed) * everyMs) / 1000);
  }

  protected async call(url: string, event: object, headers: Record<string, string> = {}): Promise<boolean> {
    const call = this.callFor(event);
    const request = { method: 'POST', body: call.body, headers: { ...call.headers, ...headers } };
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(3000) });
    await response.arrayBuffer();
    return response.status === 200;
  }

  private async keepDelivering(): Promise<void> {
    while (this.open) {
      const [first] = this.pending;
      if (first && (await this.deliver(first).catch(() => false))) this.pending.shift();
      else await sleep(first?.tries ? RETRY_MS : 10);
    }
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.requests.push(request.url!);
    let reply: Reply = { status: 502, body: '<h1>Bad Gateway</h1>' };
    try {
      const body = await buffer(request);
      if (!this.down) reply = await this.answer(request, body, response);
    } catch (error) {
      this.refused.push(`${request.url!.split('/').at(-1)} ${(error as Error).message}`);
      reply = error instanceof Refusal ? error.reply : { status: 500, body: String(error) };
    }
    if (Buffer.isBuffer(reply.body)) await this.downloads;
    const raw = typeof reply.body === 'string' || Buffer.isBuffer(reply.body);
    response.writeHead(reply.status ?? 200, {
      'content-type': raw ? 'application/octet-stream' : 'application/json',
      ...reply.headers,
    });
    response.end(raw ? reply.body : JSON.stringify(reply.body));
  }
}
