import type { ConversationEvent, DeskCallEnd } from '#domain';
import type { Tally } from '../documents.js';
import { answeredCall, failedCall } from '../usage.js';
import type { Moment } from './moment.js';

function tallyOf({ spent, usage, unpriced }: DeskCallEnd): Partial<Tally> {
  return usage ? answeredCall(usage, unpriced ? null : spent.microUsd) : failedCall(spent);
}

/** Only what a conversation costs is projected. What is said there is read from the log. */
export function projectDesk(moment: Moment): void {
  for (const [index, event] of (moment.stored.commit.events as ConversationEvent[]).entries()) {
    if (event.type !== 'deskCallEnded' || !event.payer) continue;
    const { model, teamId = null, teamName } = event.payer;
    const charge = { at: moment.at, teamId, teamName, model, usage: tallyOf(event) };
    moment.changes.add('charges', { ...moment.head(moment.messageId(index)), ...charge, purpose: 'desk' });
  }
}
