import type { AggregateRef } from '../log/commit.js';
import type { Decider } from '../log/decider.js';

export const CONVERSATION_LIST: AggregateRef = {
  ownerKind: 'desk',
  ownerId: 'desk',
  kind: 'conversation-list',
  id: 'conversations',
};

export interface Listed {
  conversation: string;
  team: string;
}

/** Oldest first. A conversation is listed before it is opened, so that none can be missing here. */
export type ConversationList = readonly Listed[];
export type ConversationListEvent = { type: 'conversationListed' } & Listed;

export const conversationListDecider: Decider<ConversationList, Listed, ConversationListEvent> = {
  decide: (list = [], { conversation, team }) =>
    list.some((listed) => listed.conversation === conversation)
      ? []
      : [{ type: 'conversationListed', conversation, team }],
  evolve: (list = [], { conversation, team }) => [...list, { conversation, team }],
};
