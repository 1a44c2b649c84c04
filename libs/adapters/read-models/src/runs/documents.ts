import type { Actor, Role } from '#domain';

export type EntryKind =
  | 'goal'
  | 'message'
  | 'reply'
  | 'thinking'
  | 'toolCall'
  | 'toolResult'
  | 'briefing'
  | 'error'
  | 'request'
  | 'answer'
  | 'plan'
  | 'task'
  | 'submission'
  | 'checks'
  | 'verdict'
  | 'result'
  | 'report'
  | 'notice';

/** What one event adds to its mission's feed. */
export interface Happening {
  kind: EntryKind;
  from: Actor;
  title?: string;
  text?: string;
  ok?: boolean;
  /** The thread that it happened in, or that a message went to. */
  thread?: string;
  agent?: string;
  role?: Role;
  task?: string;
  review?: string;
  request?: string;
  tool?: string;
  call?: string;
}

/** Entries are only ever added, so a reader that has come as far as one needs nothing from before it. */
export interface EntryDocument extends Happening {
  _id: string;
  order: string;
  mission: string;
  id: string;
  sequence: number;
  at: Date;
  text: string;
  /** The members that it is by, to or about. */
  agents: string[];
}

export const ENGINE: Actor = { kind: 'engine', id: 'engine' };
