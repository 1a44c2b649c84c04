import type { ChatUpdate } from '#core';
import { slashCommand, type Conversation, type ChatPlace, hasOpenMissions, refuse } from '#domain';

const STEERING = ['pause', 'resume', 'stop', 'budget'];
const IN_CONVERSATION = ['help', 'status', 'mission', 'forget', ...STEERING];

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

/**
 * After `/team`, an earlier team's missions go on in the same place, with numbers of their own. Undefined means
 * the present team's conversation.
 */
export function meantAmong(held: Conversation[], text: string, person: string): Conversation | undefined {
  const command = slashCommand(text)?.name;
  if (command === undefined) return held.find(({ revising }) => revising.has(person));
  if (command !== 'status' && !STEERING.includes(command)) return undefined;
  const working = held.filter((one) => hasOpenMissions(one) || one.turn);
  if (working.length > 1 && command !== 'status')
    refuse(
      'invalid',
      `Several teams are at work here. Send /${command} as a reply to a message of the mission that you mean.`,
    );
  return working.length === 1 ? working[0] : undefined;
}
