import type { Amount } from '../budget/amount.js';
import type { TokenUsage } from '../thread/transcript.js';
import type { AttachedFile, DeskPayer, DeskReply, ChatPlace, Post, Said } from './conversation.js';
import type { News } from './news.js';

/** A call with no `usage` was not answered. */
export interface DeskCallEnd {
  spent: Amount;
  usage?: TokenUsage;
  unpriced?: boolean;
  reply?: DeskReply;
  fault?: string;
}

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type ConversationEvent =
  | { type: 'conversationOpened'; team: string; place?: ChatPlace }
  | { type: 'personSpoke'; said: Said; for: 'lead' | 'engine' }
  | { type: 'attachmentsFetched'; entry: number; files: AttachedFile[] }
  /** The next message of that entry's sender revises what it answers. */
  | { type: 'revisionInvited'; entry: number }
  | { type: 'instructionHandled'; entry: number }
  /** `key` is that of the news that it tells. */
  | { type: 'entryPosted'; post: Post; key?: string }
  | { type: 'entryRevised'; entry: number; text?: string; settled?: string }
  | { type: 'missionFollowed'; mission: string }
  | { type: 'missionSeen'; mission: string; version: number; ended?: boolean }
  /** Their sender said "/stop" before the lead had acted on them. */
  | { type: 'messagesWithdrawn'; entries: number[] }
  | { type: 'deskTurnRequested'; entries: number[] }
  | { type: 'deskCallStarted'; reserved: Amount; payer?: DeskPayer }
  | ({ type: 'deskCallEnded'; payer?: DeskPayer } & DeskCallEnd)
  | { type: 'deskReplyRefused'; fault: string }
  | { type: 'deskTurnEnded' };

/** Names one model call. A runner that another has replaced names an old one, and is refused. */
export interface DeskCall {
  turn: number;
  call: number;
}

export type ConversationCommand =
  | { type: 'open'; team: string; place?: ChatPlace }
  | { type: 'say'; said: Said }
  | { type: 'recordFiles'; entry: number; files: AttachedFile[] }
  | { type: 'post'; post: Post }
  | { type: 'handle'; entry: number; posts: Post[]; invitesRevision?: boolean }
  | { type: 'follow'; mission: string }
  /** `news` is all that holds at that version. `rulings` says how requests were closed, by their ids. */
  | {
      type: 'report';
      mission: string;
      version: number;
      ended?: boolean;
      news: News[];
      rulings: Record<string, string>;
    }
  | ({ type: 'startCall'; reserved: Amount; dailyCap: Amount; payer: DeskPayer } & DeskCall)
  | ({ type: 'endCall' } & DeskCallEnd & DeskCall)
  | ({ type: 'refuseReply'; fault: string } & DeskCall)
  | ({ type: 'endTurn'; posts: Post[] } & DeskCall);
