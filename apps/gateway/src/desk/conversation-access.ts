import { conversationRef } from '#domain';
import { seesTeam } from '../access/caller.js';
import type { Inputs } from '../access/needs.js';
import { hide, type Reach } from '../access/reach.js';

/** A conversation belongs to its team, and speaking in it can steer each of its missions. */
export async function itsTeam({ conversation: given }: Inputs, reach: Reach): Promise<void> {
  const id = String(given);
  const conversation = await reach.aggregates.conversations.load(conversationRef(id));
  if (!conversation || !seesTeam(reach.caller, conversation.team)) hide('conversation', id);
  await reach.team(conversation.team);
}
