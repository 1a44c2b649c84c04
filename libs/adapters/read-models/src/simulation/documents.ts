import type { Actor, Distribution, Poll } from '#domain';
import type { OfMission } from '../documents.js';

// JSON from users and models is kept as text, since its keys can be anything.

export interface WorldView {
  description: string;
  state: string;
  schema: string | null;
  revision: number;
  scheduled: { id: string; name: string; data?: string; changes: string; at: Date }[];
}

export interface WorldChangeDocument extends OfMission {
  kind: 'edit' | 'action' | 'event';
  at: Date;
  by: Actor;
  title: string;
  data?: string;
  changes: string;
  problem?: string;
  revision: number;
}

export interface PollDocument extends OfMission, Pick<Poll, 'id' | 'kind' | 'thread' | 'task'> {
  askedAt: Date;
  asked: number;
  answered: number;
  open: boolean;
  /** With no answers until it is closed. */
  questions: (Omit<Distribution, 'answers'> & {
    answers: { persona: string; text: string; option?: string }[];
  })[];
  personas: Poll['personas'];
}
