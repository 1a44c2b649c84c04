import {
  CONVERSATION_LIST,
  conversationRef,
  type Conversation,
  type ConversationEvent,
  type ChatPlace,
} from '#domain';
import type { Aggregates } from '../aggregates.js';
import type { Accepted, Envelope } from '../command-handler.js';
import { accepted } from './accepted.js';

/** Changes nothing where it is open already. */
export async function openConversation(
  { conversations, conversationList }: Aggregates,
  { id, team, place }: { id: string; team: string; place?: ChatPlace },
  envelope: Envelope,
): Promise<Accepted<Conversation, ConversationEvent>> {
  await accepted(
    conversationList.execute(CONVERSATION_LIST, { conversation: id, team }, { actor: envelope.actor }),
  );
  return accepted(conversations.execute(conversationRef(id), { type: 'open', team, place }, envelope));
}
