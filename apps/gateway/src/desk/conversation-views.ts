import { oneLine, type Conversation, type Entry } from '#domain';
import type * as schema from './schema.js';
import { type Caller } from '../access/caller.js';

export const isBusy = ({ turn, waiting }: Conversation): boolean =>
  turn !== undefined || waiting.lead.length + waiting.engine.length > 0;

export function entryView(entry: Entry, { teams }: Caller): schema.ConversationEntry {
  const at = new Date(entry.at);
  if (entry.kind === 'said') return { ...entry, at, name: entry.source?.name, choices: [] };
  const text = entry.namesTeams && teams ? 'A note on the choice of teams.' : entry.text;
  return { ...entry, text, at, files: [], choices: (entry.settled === undefined && entry.choices) || [] };
}

export function conversationView(state: Conversation): schema.Conversation & { state: Conversation } {
  const { id, version, team, place, openedBy, openedAt, entries, spent } = state;
  return {
    ...{ state, id, version, team, place, openedBy, tokens: spent.tokens },
    title: oneLine(entries.find(({ kind, text }) => kind === 'said' && text !== '')?.text ?? '', 80),
    openedAt: new Date(openedAt),
    updatedAt: new Date(entries.at(-1)?.at ?? openedAt),
    busy: isBusy(state),
    openChoices: entries.filter(
      (entry) => entry.kind !== 'said' && entry.choices && entry.settled === undefined,
    ).length,
    missions: [...state.missions.keys()],
    usd: state.unpriced ? undefined : spent.microUsd / 1e6,
  };
}
