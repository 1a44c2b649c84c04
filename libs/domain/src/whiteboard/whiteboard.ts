import { missionRef, type Actor, type AggregateRef } from '../log/commit.js';
import { changed, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { refuse } from '../log/refusal.js';

export const WHITEBOARD_BOUNDS = { notes: 200, characters: 100_000, summary: 300 };

export const whiteboardRef = (mission: string): AggregateRef => ({
  ...missionRef(mission),
  kind: 'whiteboard',
  id: 'whiteboard',
});

export interface Note {
  name: string;
  summary: string;
  text: string;
  /** The whiteboard's version at the note's last change, so a note that is erased and written again has a new one. */
  version: number;
  updatedAt: number;
  updatedBy: Actor;
}

export interface Whiteboard {
  notes: Map<string, Note>;
}

/** Appends need no version, since they commute. Whatever would lose text names the version that its sender read. */
export type WhiteboardCommand =
  | { type: 'write'; name: string; text: string; summary?: string; append?: boolean; basedOn?: number }
  | { type: 'erase'; name: string; basedOn?: number };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type WhiteboardEvent =
  | { type: 'noteWritten'; name: string; summary: string; text: string }
  /** `text` is added after an empty line. */
  | { type: 'noteExtended'; name: string; summary: string; text: string }
  | { type: 'noteErased'; name: string };

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

function requireCurrent(note: Note, basedOn: number | undefined): void {
  if (basedOn === note.version) return;
  refuse(
    'conflict',
    `Nothing was changed: "${note.name}" was last written by ${note.updatedBy.id}, and you have not named that version. Read it, and send your change with its version; or append, which needs none.`,
  );
}

function write({ notes }: Whiteboard, command: OfType<WhiteboardCommand, 'write'>): WhiteboardEvent {
  const { text, append, basedOn } = command;
  const name = oneLine(command.name);
  if (name === '' || name.length > 100) refuse('invalid', "A note's name has 1 to 100 characters.");
  if (text.trim() === '') refuse('invalid', 'The text is empty.');
  const old = notes.get(name);
  const extended = append ? old : undefined;
  if (old && !append) requireCurrent(old, basedOn);
  if (!old && notes.size >= WHITEBOARD_BOUNDS.notes)
    refuse('limit', `The whiteboard has its ${WHITEBOARD_BOUNDS.notes} notes. Use one of those.`);
  if (text.length + (extended?.text.length ?? 0) > WHITEBOARD_BOUNDS.characters)
    refuse('limit', 'A note holds 100,000 characters at most. Start another, or use a file.');
  const summary = oneLine(command.summary ?? old?.summary ?? text.slice(0, 120)).toWellFormed();
  if (summary.length > WHITEBOARD_BOUNDS.summary)
    refuse('limit', `A summary has ${WHITEBOARD_BOUNDS.summary} characters at most.`);
  return { type: extended ? 'noteExtended' : 'noteWritten', name, summary, text };
}

function decide(state: Whiteboard = { notes: new Map() }, command: WhiteboardCommand): WhiteboardEvent[] {
  if (command.type === 'write') return [write(state, command)];
  const note = state.notes.get(command.name) ?? refuse('notFound', `There is no note "${command.name}".`);
  requireCurrent(note, command.basedOn);
  return [{ type: 'noteErased', name: note.name }];
}

function evolve(state: Whiteboard | undefined, event: WhiteboardEvent, context: CommitContext): Whiteboard {
  return changed(state ?? { notes: new Map<string, Note>() }, ({ notes }) => {
    if (event.type === 'noteErased') return void notes.delete(event.name);
    const { name, summary } = event;
    const text =
      event.type === 'noteExtended' ? `${notes.get(name)?.text ?? ''}\n\n${event.text}` : event.text;
    const { version, now: updatedAt, actor: updatedBy } = context;
    notes.set(name, { name, summary, text, version, updatedAt, updatedBy });
  });
}

export const whiteboardDecider: Decider<Whiteboard, WhiteboardCommand, WhiteboardEvent> = { decide, evolve };
