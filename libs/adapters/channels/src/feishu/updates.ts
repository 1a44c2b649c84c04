import type { EventHandles } from '@larksuiteoapi/node-sdk';
import type { ChatFile, ChatUpdate } from '#core';
import type { ButtonValue } from './card.js';

export type MessageEvent = Parameters<NonNullable<EventHandles['im.message.receive_v1']>>[0];

export interface PressEvent {
  event_id: string;
  operator: { open_id: string };
  action: { value?: ButtonValue };
  context: { open_chat_id: string };
}

export interface Lookups {
  botId(): Promise<string>;
  nameOf(id: string): Promise<string>;
  isOurs(messageId: string): Promise<boolean>;
}

/** A message's content, or one element of a rich one. */
interface Content {
  tag?: string;
  text?: string;
  href?: string;
  user_id?: string;
  title?: string;
  content?: Content[][];
  file_key?: string;
  file_name?: string;
  image_key?: string;
}

const READ = ['text', 'post', 'file', 'image', 'audio', 'media'];

function textOf({ tag, text = '', href, user_id = '', title, content }: Content): string {
  if (content)
    return [...(title ? [title] : []), ...content.map((line) => line.map(textOf).join(''))].join('\n');
  if (tag === 'at') return user_id;
  if (tag === 'code_block') return `\`\`\`\n${text.trimEnd()}\n\`\`\``;
  return href && href !== text ? `${text} (${href})` : text;
}

function filesOf(id: string, { content, file_key, file_name, image_key }: Content): ChatFile[] {
  if (content) return content.flat().flatMap((element) => filesOf(id, element));
  if (file_key) return [{ name: file_name ?? `file-${file_key.slice(-8)}`, ref: `${id} file ${file_key}` }];
  return image_key ? [{ name: `image-${image_key.slice(-8)}.png`, ref: `${id} image ${image_key}` }] : [];
}

/** Nothing for a sticker, a notice of the service, or anything from a bot. */
export async function fromMessage(
  { sender, message }: MessageEvent,
  lookups: Lookups,
): Promise<ChatUpdate | undefined> {
  const { message_id: id, parent_id: parent, mentions = [] } = message;
  const user = sender.sender_id?.open_id;
  if (sender.sender_type !== 'user' || !user || !READ.includes(message.message_type)) return undefined;
  const [bot, name, answersBot] = await Promise.all([
    lookups.botId(),
    lookups.nameOf(user),
    parent ? lookups.isOurs(parent) : false,
  ]);
  const content = JSON.parse(message.content) as Content;
  const text = textOf(content).replace(/(@_user_\d+|@_all)( ?)/g, (typed, key: string, space: string) => {
    const mention = mentions.find((one) => one.key === key);
    if (!mention) return typed.replace('@_all', '@all');
    return mention.id.open_id === bot ? '' : `@${mention.name}${space}`;
  });
  // A thread is written to by answering its first message, so that message's id stands for it.
  const thread = message.thread_id && (message.root_id || id);
  return {
    kind: 'message',
    // Feishu says to tell repeats by this, not by the event's id.
    key: id,
    id,
    address: { chat: message.chat_id, ...(thread && { thread }) },
    sender: { id: user, name },
    text: text.trim(),
    files: filesOf(id, content),
    // Inside a thread, every message is given as an answer to the first.
    ...(parent && (answersBot || parent !== thread) && { replyTo: parent }),
    addressed: message.chat_type === 'p2p' || answersBot || mentions.some((one) => one.id.open_id === bot),
  };
}

export async function fromPress(
  { event_id, operator, action, context }: PressEvent,
  lookups: Lookups,
): Promise<ChatUpdate | undefined> {
  const { data, thread } = action.value ?? {};
  if (typeof data !== 'string') return undefined;
  return {
    kind: 'press',
    key: `press:${event_id}`,
    address: { chat: context.open_chat_id, ...(thread && { thread }) },
    sender: { id: operator.open_id, name: await lookups.nameOf(operator.open_id) },
    data,
  };
}
