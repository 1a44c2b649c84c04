import type { IncomingMessage, ServerResponse } from 'node:http';

export type ChannelName = 'telegram' | 'slack' | 'feishu';

/** Where a conversation takes place, in the service's own ids. */
export interface ChatAddress {
  chat: string;
  thread?: string;
}

export interface ChatFile {
  name: string;
  /** What `download` needs. It holds no secret. */
  ref: string;
}

export type ChatUpdate = {
  /** The same for every delivery of one message or press, even where it comes as two kinds of event. */
  key: string;
  address: ChatAddress;
  sender: { id: string; name: string };
} & (
  | {
      kind: 'message';
      id: string;
      /** As the person typed it: the service's escapes are undone, and the bot's own name is taken out. */
      text: string;
      files: ChatFile[];
      /** The id of the message that it answers. */
      replyTo?: string;
      /** It is in a private chat, names the bot, or answers the bot. */
      addressed: boolean;
    }
  | { kind: 'press'; data: string }
);

export interface ChatMessage {
  /** One part from `split`. It is shown as written, and can neither ping anyone nor break the markup. */
  text: string;
  /** `data` has at most 64 bytes. An edit without buttons removes them. */
  buttons?: { label: string; data: string }[];
}

/** With `permanent`, the service would refuse the same request again. Its message holds no secret. */
export class ChannelError extends Error {
  constructor(
    message: string,
    readonly retry: { permanent?: boolean; afterMs?: number } = {},
  ) {
    super(message);
  }
}

/** Resolves once the update is stored. Only then is the service told that it arrived. */
export type Receive = (update: ChatUpdate) => Promise<void>;

/** One chat service. Sending makes one try, and throws a `ChannelError`. */
export interface Channel {
  readonly name: ChannelName;
  /** The least time between two messages to this chat that the service's limits allow. */
  pauseMs(address: ChatAddress): number;
  /** Cuts a text into parts that each fit one message, once escaped and with buttons. */
  split(text: string): string[];
  /** Resolves with the message's id. `key` is the same for every try, for a service that can drop a repeat. */
  send(address: ChatAddress, message: ChatMessage, key: string): Promise<string>;
  edit(address: ChatAddress, id: string, message: ChatMessage): Promise<void>;
  sendFile(address: ChatAddress, file: { name: string; content: Uint8Array }, key: string): Promise<void>;
  /** Shows the sender that their message has arrived, with a reaction. */
  acknowledge(address: ChatAddress, id: string): Promise<void>;
  download(file: ChatFile, maxBytes: number): Promise<Uint8Array>;
  /**
   * One gateway at a time runs this, until the signal aborts. It polls or holds a socket; or, where the
   * service calls us, tells it where if it can, and waits.
   */
  listen(receive: Receive, signal: AbortSignal): Promise<void>;
  /** Present where the service calls us. It reads the body, checks the signature and answers. */
  webhook?: (request: IncomingMessage, response: ServerResponse, receive: Receive) => Promise<void>;
}
