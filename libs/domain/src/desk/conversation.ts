import type { Amount } from '../budget/amount.js';
import type { Actor, AggregateRef } from '../log/commit.js';
import { known } from '../log/decider.js';
import type { ToolCall } from '../thread/transcript.js';
import type { Choice, News } from './news.js';

export const DESK_BOUNDS = {
  text: 20_000,
  filesInMessage: 10,
  /** Messages that nobody has dealt with yet. */
  waiting: 50,
  callsInTurn: 4,
  actionsInReply: 5,
  openMissions: 20,
};

export function conversationRef(id: string): AggregateRef {
  return { ownerKind: 'conversation', ownerId: id, kind: 'conversation', id };
}

/** Where in a chat service a conversation takes place, in that service's ids. */
export interface ChatPlace {
  channel: string;
  chat: string;
  thread?: string;
}

/** It has a `ref` while it is still with the chat service, and then a `blob` or a `problem`. */
export interface AttachedFile {
  name: string;
  ref?: string;
  blob?: string;
  bytes?: number;
  problem?: string;
}

export interface Said {
  text: string;
  files: AttachedFile[];
  /** The number of the entry that it answers. */
  replyTo?: number;
  /** The id of the choice of that entry that was pressed. */
  choice?: string;
  /** What the chat service calls this message, and its sender. */
  source?: { key: string; name: string };
}

/** A `reply` is in the lead's words. All else is in the engine's. */
export interface Post {
  kind: 'notice' | News['kind'];
  text: string;
  mission?: string;
  request?: string;
  choices?: Choice[];
  output?: News['output'];
  /** It may name other teams, so those who are limited to teams are not shown it. */
  namesTeams?: boolean;
}

interface Stamp {
  /** Counts the conversation's entries from 1. */
  number: number;
  at: number;
  /** The conversation's version when it last changed. */
  revision: number;
}

export type PersonEntry = Stamp & Said & { kind: 'said'; from: Actor };
/** `settled` says why its choices are no longer open. */
export type PostedEntry = Stamp & Post & { settled?: string };
export type Entry = PersonEntry | PostedEntry;

export interface Followed {
  id: string;
  /** Counts the conversation's missions from 1. People and the lead call them by it. */
  number: number;
  /** The mission's version that was last reported. */
  seen: number;
  /** As of that version. */
  ended?: boolean;
  /** The entry for each piece of news, by its key. */
  told: Map<string, number>;
}

export interface DeskReply {
  text: string;
  calls: ToolCall[];
}

/** Whose call it is. The team's name is as it was then. */
export interface DeskPayer {
  model: string;
  teamId?: string;
  teamName: string;
}

/** The lead's work on some messages, all from one person. */
export interface DeskTurn {
  number: number;
  entries: number[];
  calls: number;
  /** Present while a call is out. */
  reserved?: Amount;
  /** That of the latest call. */
  payer?: DeskPayer;
  /** Stored, and not yet acted on. */
  reply?: DeskReply;
  /** What went wrong with the latest call. */
  fault?: string;
}

export interface Conversation {
  id: string;
  version: number;
  team: string;
  place?: ChatPlace;
  openedAt: number;
  openedBy: Actor;
  entries: Entry[];
  /** People's entries that wait for the lead, and those that the engine carries out itself. */
  waiting: Record<'lead' | 'engine', number[]>;
  /** For each person who has pressed "Revise", the entry that their next message answers. */
  revising: Map<string, number>;
  missions: Map<string, Followed>;
  turns: number;
  turn?: DeskTurn;
  /** By the lead at the desk. Missions have budgets of their own. */
  spent: Amount;
  /** `day` counts days in UTC since 1970. */
  daily: { day: number; spent: Amount };
  /** A model with no known price has answered. */
  unpriced: boolean;
}

export const dayNumber = (time: number): number => Math.floor(time / 86_400_000);

export function saidIn({ entries }: Conversation, number: number): PersonEntry {
  const entry = entries[number - 1];
  return known(entry?.kind === 'said' ? entry : undefined, `message ${number}`);
}

export function postedIn({ entries }: Conversation, number: number | undefined): PostedEntry | undefined {
  const entry = entries[(number ?? 0) - 1];
  return entry?.kind === 'said' ? undefined : entry;
}

export const isFetching = ({ files }: Said): boolean => files.some(({ ref }) => ref !== undefined);

export const hasOpenMissions = ({ missions }: Conversation): boolean =>
  missions.values().some(({ seen, ended }) => seen > 0 && !ended);
