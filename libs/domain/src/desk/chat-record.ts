import type { AggregateRef } from '../log/commit.js';
import { changed, type Decider } from '../log/decider.js';
import { conversationRef } from './conversation.js';

export const chatRecordRef = (conversation: string): AggregateRef => ({
  ...conversationRef(conversation),
  kind: 'chat-record',
  id: 'chat',
});

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export interface ChatRecordEvent {
  type: 'chatPartSent';
  entry: number;
  /** An entry goes out as parts of its text, then as files. */
  part: string;
  /** A digest of what the chat shows. Another one means an edit. */
  shown: string;
  /** The service's id for it. A file has none. */
  message?: string;
  /** Why the service refused it for good. */
  refused?: string;
}

/** What a chat has been sent of a conversation, by `partKey`. */
export type ChatRecord = Map<string, ChatRecordEvent>;

export const partKey = ({ entry, part }: Pick<ChatRecordEvent, 'entry' | 'part'>): string =>
  `${entry}/${part}`;

export const chatRecordDecider: Decider<ChatRecord, ChatRecordEvent, ChatRecordEvent> = {
  decide: (record, sent) => (record?.get(partKey(sent))?.shown === sent.shown ? [] : [sent]),
  evolve: (record = new Map<string, ChatRecordEvent>(), sent) =>
    changed(record, (draft) => draft.set(partKey(sent), sent)),
};
