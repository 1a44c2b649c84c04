import type { DomainEvent } from '../log/commit.js';
import type { Masker } from './masker.js';

/**
 * The fields, at any depth, that hold words for a reader. What is run or sent back exactly is not among them: a
 * setup command, a check, a call's arguments, and a reply as its provider signed it.
 */
const PROSE = new Set([
  ...['goal', 'brief', 'title', 'criteria', 'criteriaMet', 'qualitySignals', 'purpose', 'description'],
  ...['system', 'instructions', 'guidance', 'topic', 'thinking', 'text', 'data', 'question', 'answer'],
  ...['comment', 'note', 'notes', 'reason', 'summary', 'deliverable', 'risks', 'verification', 'why'],
  ...['output', 'failures', 'fault', 'flags', 'message', 'problem', 'warnings'],
]);
/** Parts that are data for a program, whatever their fields are called. */
const VERBATIM = new Set(['native', 'toolCalls', 'tools', 'outsideTools', 'schema']);

function masked(value: unknown, isProse: boolean, masker: Masker): unknown {
  if (typeof value === 'string') return isProse ? masker.mask(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value as Record<string, unknown>);
  const isList = Array.isArray(value);
  const after = entries.map(([name, field]): [string, unknown] => [
    name,
    VERBATIM.has(name) ? field : masked(field, isList ? isProse : PROSE.has(name), masker),
  ]);
  if (after.every(([, field], index) => Object.is(field, entries[index]?.[1]))) return value;
  return isList ? after.map(([, field]) => field) : Object.fromEntries(after);
}

/** What holds no secret is given back as the very same object. */
export const maskEvents = <Event extends DomainEvent>(events: Event[], masker: Masker): Event[] =>
  masked(events, false, masker) as Event[];
