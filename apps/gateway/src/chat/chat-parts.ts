import { basename } from 'node:path/posix';
import type { Channel, ChatMessage } from '#core';
import { digest, type Conversation, type Entry, type PostedEntry, type ChatRecord } from '#domain';

/** One message or file in a chat. `shown` changes when it has to be edited. */
export type ChatPart = { entry: number; part: string; shown: string } & (
  { message: ChatMessage } | { file: { mission: string; snapshot: string; path: string; name: string } }
);

const SENT_FILES = 10;

export function pressIn(data: string): { conversation: string; entry: number; choice: string } {
  const [conversation = '', entry, choice = ''] = data.split(' ');
  return { conversation, entry: Number(entry) || 0, choice };
}

function textOf(entry: Entry, channel: string): string {
  // What is said in the console or the terminal would otherwise be answered in the chat with no question.
  if (entry.kind === 'said')
    return entry.from.channel === channel || entry.choice ? '' : `${entry.from.id} wrote: ${entry.text}`;
  const { paths = [], more = 0 } = entry.output ?? {};
  const unsent = paths.length + more - SENT_FILES;
  return unsent > 0
    ? `${entry.text}\n\nThe first ${SENT_FILES} files follow. The other ${unsent} are in the console, under ${entry.mission ?? ''}.`
    : entry.text;
}

/** The buttons, and later the word that settles them, go with the last part. */
function lastPart(
  text: string,
  { number, choices, settled }: PostedEntry,
  conversation: string,
  channel: Channel,
): ChatMessage {
  if (settled === undefined)
    return {
      text,
      buttons: choices?.map(({ id, label }) => ({ label, data: `${conversation} ${number} ${id}` })),
    };
  const [whole = text, overflow] = channel.split(`${text}\n\n${settled}`);
  return { text: overflow === undefined ? whole : text };
}

export function partsOf(entry: Entry, { id }: Conversation, channel: Channel): ChatPart[] {
  const text = textOf(entry, channel.name);
  const texts = text === '' ? [] : channel.split(text).slice(0, entry.kind === 'progress' ? 1 : undefined);
  const parts = texts.map((piece, index): ChatPart => {
    const message =
      entry.kind !== 'said' && index === texts.length - 1
        ? lastPart(piece, entry, id, channel)
        : { text: piece };
    return {
      entry: entry.number,
      part: `text-${index + 1}`,
      shown: digest(12, JSON.stringify(message)),
      message,
    };
  });
  if (entry.kind === 'said' || !entry.output || entry.mission === undefined) return parts;
  const { mission } = entry;
  const { snapshot, paths } = entry.output;
  const files = paths.slice(0, SENT_FILES).map((path, index) => ({
    ...{ entry: entry.number, part: `file-${index + 1}`, shown: 'file' },
    file: { mission, snapshot, path, name: basename(path) },
  }));
  return [...parts, ...files];
}

/** Nobody is offered a button for a request of which they were not shown the whole. */
export function withoutBlindButtons(part: ChatPart, record: ChatRecord | undefined): ChatPart {
  const cut = record?.values().some(({ entry, refused }) => entry === part.entry && refused !== undefined);
  return cut && 'message' in part ? { ...part, message: { text: part.message.text } } : part;
}

/** What to say of a part that the service has refused. A notice gets none, or a closed chat would make them for ever. */
export function unsentNote(
  part: ChatPart,
  conversation: Conversation | undefined,
  why: string,
): string | undefined {
  if ('file' in part)
    return `${part.file.path} could not be sent here (${why}). It is in the console, under ${part.file.mission}.`;
  const kind = conversation?.entries[part.entry - 1]?.kind;
  return kind === 'notice'
    ? undefined
    : `A message could not be sent here (${why}). It is in the console, under Chat.`;
}
