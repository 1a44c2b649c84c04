import type { Actor } from './commit.js';
import { refuse } from './refusal.js';

const AGENT_CHANNELS: unknown[] = ['mcp', 'a2a', 'agent'];

/** An outside agent acts under a person's account, and only its channel tells it from that person. */
export const isAgentCaller = ({ channel }: Actor): boolean => AGENT_CHANNELS.includes(channel);

/** @param deed Ends the sentence "A person must …". */
export function requirePerson(actor: Actor, deed: string): void {
  if (isAgentCaller(actor))
    refuse('forbidden', `A person must ${deed}. A caller that is an agent cannot, so ask your user.`);
}
