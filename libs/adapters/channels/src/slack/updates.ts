import type { ChatUpdate } from '#core';

interface Message {
  type: string;
  subtype?: string;
  channel: string;
  channel_type?: string;
  user?: string;
  bot_id?: string;
  text?: string;
  ts: string;
  thread_ts?: string;
  parent_user_id?: string;
  files?: { id: string; name?: string }[];
}

/** What we read of an event, a press and a slash command. */
export type Payload =
  | { type: 'event_callback'; event: Message }
  | {
      type: 'block_actions';
      user: { id: string };
      channel?: { id: string };
      message?: Pick<Message, 'ts' | 'thread_ts'>;
      actions: { value?: string; action_ts: string }[];
    }
  | {
      type?: undefined;
      command?: string;
      text: string;
      trigger_id: string;
      user_id: string;
      channel_id: string;
    };

export interface Lookups {
  botId(): Promise<string>;
  nameOf(id: string): Promise<string>;
}

/** A slash command has no message to react to. */
export const COMMAND = 'command:';
const SAID = [undefined, 'file_share', 'thread_broadcast', 'me_message'];

/** Undoes the angle brackets around links and names, and then the escapes. */
function asTyped(text: string): string {
  return text
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
      if (/^[@#]/.test(target)) return label ? target.charAt(0) + label : target;
      if (target.startsWith('!')) return label ?? `@${target.slice(1)}`;
      const bare = target.replace(/^[a-z]+:(\/\/)?/, '');
      return !label || label === target || label === bare ? (label ?? target) : `${label} (${target})`;
    })
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
    .trim();
}

async function fromMessage(event: Message, lookups: Lookups): Promise<ChatUpdate | undefined> {
  const { channel: chat, ts, user, text = '' } = event;
  if (!['message', 'app_mention'].includes(event.type) || !SAID.includes(event.subtype)) return undefined;
  if (!user || event.bot_id || user === 'USLACKBOT') return undefined;
  const [bot, name] = await Promise.all([lookups.botId(), lookups.nameOf(user)]);
  if (user === bot) return undefined;
  const rest = text.replace(new RegExp(`<@${bot}(\\|[^>]*)?> ?`, 'g'), '');
  const [named, direct] = [rest !== text, event.channel_type === 'im' || chat.startsWith('D')];
  const thread = event.thread_ts ?? (named && !direct ? ts : undefined);
  const answersBot = event.parent_user_id === bot;
  return {
    kind: 'message',
    // Not `event_id`: a mention comes both as `message` and as `app_mention`.
    key: `${chat}:${ts}`,
    id: ts,
    address: { chat, ...(thread && { thread }) },
    sender: { id: user, name },
    text: asTyped(rest),
    files: (event.files ?? []).map((file) => ({ name: file.name ?? file.id, ref: file.id })),
    ...(answersBot && { replyTo: event.thread_ts }),
    addressed: direct || named || answersBot,
  };
}

/** Nothing for an edit, a notice of the service, or anything from a bot. */
export async function toUpdate(payload: Payload, lookups: Lookups): Promise<ChatUpdate | undefined> {
  if (payload.type === 'event_callback') return fromMessage(payload.event, lookups);
  if (payload.type === 'block_actions') {
    const { user, channel, message, actions } = payload;
    const [action] = actions;
    if (!channel || !message || action?.value === undefined) return undefined;
    // A message at the top that has replies names itself as its thread.
    const thread = message.thread_ts === message.ts ? undefined : message.thread_ts;
    return {
      kind: 'press',
      key: `press:${user.id}:${action.action_ts}`,
      address: { chat: channel.id, ...(thread && { thread }) },
      sender: { id: user.id, name: await lookups.nameOf(user.id) },
      data: action.value,
    };
  }
  if (!payload.command) return undefined;
  // Slack has a /status of its own, and one command of ours stands for all: "/musterlog status".
  const typed = asTyped(payload.text);
  const text =
    payload.command === '/musterlog'
      ? `/${typed.replace(/^\//, '') || 'help'}`
      : `${payload.command} ${typed}`;
  return {
    kind: 'message',
    key: COMMAND + payload.trigger_id,
    id: COMMAND + payload.trigger_id,
    address: { chat: payload.channel_id },
    sender: { id: payload.user_id, name: await lookups.nameOf(payload.user_id) },
    text: text.trim(),
    files: [],
    addressed: true,
  };
}
