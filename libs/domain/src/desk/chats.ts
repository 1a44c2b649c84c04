import type { AggregateRef } from '../log/commit.js';
import { changed, type CommitContext, type Decider } from '../log/decider.js';
import { digest } from '../log/ids.js';
import { refuse } from '../log/refusal.js';
import type { ChatPlace } from './conversation.js';

export const CHATS: AggregateRef = { ownerKind: 'desk', ownerId: 'desk', kind: 'chats', id: 'chats' };
export const PAIRING_MS = 3_600_000;
/** For each service, so that strangers cannot fill the log. */
const OPEN_PAIRINGS = 20;

/** `id` is also the actor's in the log, such as `telegram:4711`. */
export interface ChatUser {
  id: string;
  /** As they call themselves. It proves nothing. */
  name: string;
}

export interface Pairing {
  code: string;
  user: ChatUser;
  place: ChatPlace;
  expiresAt: number;
}

export interface Chats {
  /** By the user's id. */
  pairings: Map<string, Pairing>;
  paired: Map<string, ChatUser & { pairedAt: number; pairedBy: string }>;
  /** By `chatKey`: each team that a chat has chosen, the present one first. */
  teams: Map<string, string[]>;
  /** For each service, the gateway that listens to it. */
  listeners: Map<string, string>;
}

export const NO_CHATS: Chats = {
  pairings: new Map(),
  paired: new Map(),
  teams: new Map(),
  listeners: new Map(),
};
export const chatKey = ({ channel, chat }: ChatPlace): string => `${channel}:${chat}`;
export const chatUserId = (channel: string, user: string): string => `${channel}:${user}`;

/** A place has a conversation for each team that it has talked to. */
export const conversationAt = ({ channel, chat, thread = '' }: ChatPlace, team: string): string =>
  `c-${digest(20, channel, chat, thread, team)}`;

/** As people copy it: in either case, with or without its hyphen. */
export function pairingWith({ pairings }: Chats, typed: string, now: number): Pairing {
  const bare = (code: string): string =>
    code
      .normalize('NFKC')
      .replaceAll(/[^a-z\d]/gi, '')
      .toUpperCase();
  return (
    pairings.values().find(({ code, expiresAt }) => bare(code) === bare(typed) && expiresAt > now) ??
    refuse('notFound', 'No such code is open. A code lasts an hour, and the next message gets a new one.')
  );
}

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type ChatsEvent =
  | { type: 'pairingRequested'; pairing: Pairing }
  | { type: 'userPaired'; user: ChatUser }
  | { type: 'userUnpaired'; user: string }
  | { type: 'chatTeamChosen'; chat: string; team: string }
  | { type: 'listenerChanged'; channel: string; gateway: string };

export type ChatsCommand =
  | { type: 'requestPairing'; code: string; user: ChatUser; place: ChatPlace }
  | { type: 'pair'; code: string }
  | { type: 'unpair'; user: string }
  | { type: 'chooseTeam'; chat: string; team: string }
  | { type: 'listen'; channel: string; gateway: string };

function decide(state: Chats = NO_CHATS, command: ChatsCommand, { now, actor }: CommitContext): ChatsEvent[] {
  const sender = command.type === 'requestPairing' || command.type === 'listen' ? 'engine' : 'person';
  if (actor.kind !== sender) refuse('forbidden', `Only a ${sender} may do this.`);
  switch (command.type) {
    case 'requestPairing': {
      const { code, user, place } = command;
      const open = [...state.pairings.values()].filter(
        (one) => one.expiresAt > now && one.place.channel === place.channel,
      );
      if (open.some((one) => one.user.id === user.id)) return [];
      if (open.length >= OPEN_PAIRINGS)
        refuse('limit', 'Too many people are waiting to be let in. Try again in an hour.');
      return [{ type: 'pairingRequested', pairing: { code, user, place, expiresAt: now + PAIRING_MS } }];
    }
    case 'pair':
      return [{ type: 'userPaired', user: pairingWith(state, command.code, now).user }];
    case 'unpair':
      if (!state.paired.has(command.user))
        refuse(
          'notFound',
          `${command.user.slice(0, 100)} is not paired. Those who are allowed by a setting are removed there.`,
        );
      return [{ type: 'userUnpaired', user: command.user }];
    case 'chooseTeam':
      return [{ type: 'chatTeamChosen', chat: command.chat, team: command.team }];
    case 'listen':
      return [{ type: 'listenerChanged', channel: command.channel, gateway: command.gateway }];
  }
}

function evolve(state: Chats | undefined, event: ChatsEvent, { now, actor }: CommitContext): Chats {
  return changed(state ?? NO_CHATS, ({ pairings, paired, teams, listeners }) => {
    switch (event.type) {
      case 'pairingRequested':
        for (const [user, { expiresAt }] of pairings) if (expiresAt <= now) pairings.delete(user);
        return pairings.set(event.pairing.user.id, event.pairing);
      case 'userPaired':
        pairings.delete(event.user.id);
        return paired.set(event.user.id, { ...event.user, pairedAt: now, pairedBy: actor.id });
      case 'userUnpaired':
        return paired.delete(event.user);
      case 'chatTeamChosen':
        return teams.set(event.chat, [...new Set([event.team, ...(teams.get(event.chat) ?? [])])]);
      case 'listenerChanged':
        return listeners.set(event.channel, event.gateway);
    }
  });
}

export const chatsDecider: Decider<Chats, ChatsCommand, ChatsEvent> = { decide, evolve };
