import type { Decision, OfType } from '../log/decider.js';
import { postedIn, type Conversation } from './conversation.js';
import type { ConversationCommand, ConversationEvent } from './events.js';

const LAPSED = 'No longer open.';

/** Posts what is new, edits the progress message, and closes the choices that are no longer open. */
export function report(
  decision: Decision<Conversation, ConversationEvent>,
  { mission, version, ended, news, rulings }: OfType<ConversationCommand, 'report'>,
): void {
  const { state } = decision;
  const followed = state.missions.get(mission);
  if (!followed) return;
  // Commits are seen in no fixed order. A late one may still know who closed a request.
  const current = version > followed.seen;
  for (const [key, number] of followed.told) {
    const entry = postedIn(state, number);
    if (!entry?.choices || (entry.settled ?? LAPSED) !== LAPSED) continue;
    const lapsed = current && !news.some((item) => item.key === key);
    const settled = rulings[key] ?? (lapsed ? LAPSED : undefined);
    if (settled !== undefined && settled !== entry.settled)
      decision.emit({ type: 'entryRevised', entry: number, settled });
  }
  if (!current) return;
  for (const { key, ...item } of news) {
    const told = postedIn(state, followed.told.get(key));
    const text = `Mission ${followed.number} ${item.text}`;
    if (!told || told.settled !== undefined)
      decision.emit({ type: 'entryPosted', key, post: { ...item, text, mission } });
    else if (told.kind === 'progress' && told.text !== text)
      decision.emit({ type: 'entryRevised', entry: told.number, text });
  }
  if (decision.events.length > 0) decision.emit({ type: 'missionSeen', mission, version, ended });
}
