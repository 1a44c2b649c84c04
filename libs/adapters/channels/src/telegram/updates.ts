import type { Message, Update, User } from 'grammy/types';
import type { ChatAddress, ChatFile, ChatUpdate } from '#core';

type Bot = Pick<User, 'id'> & { username: string };

const senderOf = ({ id, first_name, last_name }: User): ChatUpdate['sender'] => ({
  id: String(id),
  name: [first_name, last_name].filter(Boolean).join(' '),
});

/** Outside forums, `message_thread_id` only marks a chain of replies. */
const addressOf = (
  message: Pick<Message, 'chat' | 'is_topic_message' | 'message_thread_id'>,
): ChatAddress => ({
  chat: String(message.chat.id),
  ...(message.is_topic_message && { thread: String(message.message_thread_id) }),
});

function filesOf({ message_id: id, document, audio, video, voice, photo }: Message): ChatFile[] {
  const named = document ?? audio ?? video;
  if (named) return [{ name: named.file_name ?? `file-${id}`, ref: named.file_id }];
  if (voice) return [{ name: `voice-${id}.ogg`, ref: voice.file_id }];
  return (photo ?? []).slice(-1).map((largest) => ({ name: `photo-${id}.jpg`, ref: largest.file_id }));
}

function textOf(message: Message, bot: Bot): { text: string; named: boolean } {
  const name = `@${bot.username.toLowerCase()}`;
  let text = message.text ?? message.caption ?? '';
  let named = false;
  const entities = (message.entities ?? message.caption_entities ?? []).toSorted(
    (a, b) => b.offset - a.offset,
  );
  for (const entity of entities) {
    const end = entity.offset + entity.length;
    const isName = entity.type === 'mention' || entity.type === 'bot_command';
    if (entity.type === 'text_link') text = `${text.slice(0, end)} (${entity.url})${text.slice(end)}`;
    else if (isName && text.slice(entity.offset, end).toLowerCase().endsWith(name)) {
      named = true;
      const after = text.slice(end);
      text = text.slice(0, end - name.length) + (entity.type === 'mention' ? after.replace(/^ /, '') : after);
    }
  }
  return { text: text.trim(), named };
}

/** Nothing for an edit, a sticker, a notice of the service, or anything from a bot. */
export function toUpdate({ message, callback_query: press }: Update, bot: Bot): ChatUpdate | undefined {
  if (press?.message && press.data !== undefined) {
    const address = addressOf(press.message);
    return {
      kind: 'press',
      key: `press:${press.id}`,
      address,
      sender: senderOf(press.from),
      data: press.data,
    };
  }
  if (!message || message.from.is_bot) return undefined;
  const { text, named } = textOf(message, bot);
  const files = filesOf(message);
  if (!text && !named && files.length === 0) return undefined;
  // In a topic, a message that answers nothing is given as an answer to the topic's start.
  const answered = message.reply_to_message?.forum_topic_created ? undefined : message.reply_to_message;
  return {
    kind: 'message',
    // Not `update_id`, which may come round again after a quiet week.
    key: `${bot.id}:${message.chat.id}:${message.message_id}`,
    id: String(message.message_id),
    address: addressOf(message),
    sender: senderOf(message.from),
    text,
    files,
    ...(answered && { replyTo: String(answered.message_id) }),
    addressed: message.chat.type === 'private' || named || answered?.from?.id === bot.id,
  };
}
