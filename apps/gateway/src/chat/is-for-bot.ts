import type { ChatUpdate } from '#core';
import { slashCommand, type Conversation, type ChatPlace } from '#domain';

const IN_CONVERSATION = ['help', 'status', 'mission', 'pause', 'resume', 'stop', 'budget'];

/** Whether an allowed person means the bot. `held` are the conversations that this place already has. */
export function isForBot(
  update: ChatUpdate,
  place: ChatPlace,
  held: Conversation[],
  person: string,
): boolean {
  if (update.kind === 'press' || update.addressed) return true;
  const command = slashCommand(update.text)?.name ?? '';
  if (command === 'team') return true;
  if (held.length === 0) return false;
  // A thread with the bot is all for the bot. A Telegram topic is a room, where people also talk to each other.
  if (place.thread !== undefined && place.channel !== 'telegram') return true;
  return IN_CONVERSATION.includes(command) || held.some(({ revising }) => revising.has(person));
}
