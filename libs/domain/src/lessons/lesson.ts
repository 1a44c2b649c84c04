import type { Actor, AggregateRef } from '../log/commit.js';
import { digest } from '../log/ids.js';
import type { Mission } from '../mission/state.js';

/** All lessons are one aggregate, so that one commit can tell a new lesson from one that some scope has already. */
export const LESSONS: AggregateRef = {
  ownerKind: 'memory',
  ownerId: 'lessons',
  kind: 'lessons',
  id: 'lessons',
};

export const LESSON_BOUNDS = {
  characters: 700,
  perScope: 300,
  /** That one thread may have waiting for its work to be verified. */
  perThread: 5,
  /** The latest that a lesson keeps. */
  sources: 10,
};

export interface LessonScope {
  kind: 'agent' | 'team' | 'user';
  id: string;
}

/**
 * - `provisional`: its work is still going on.
 * - `unconfirmed`: its work passed, but outside text may have had a hand in it, so it waits for a person.
 * - `lapsed`: its work never passed.
 */
export type LessonStatus = 'provisional' | 'lasting' | 'unconfirmed' | 'lapsed' | 'withdrawn';

/** The piece of work that a lesson or a proposed skill came from. */
export interface Work {
  mission: string;
  /** The mission's version at the time. */
  version: number;
  /** The Worker's or the Leader's thread whose hand-in decides. A helper's is that of the thread above it. */
  thread: string;
  agent: string;
  task?: string;
  attempt?: number;
  /** The mission had read text from outside, or this repeats something that the agent read. */
  exposed?: boolean;
}

export interface LessonSource {
  /** `preference`: a person's own words in a mission. `rejection`: written by the engine from a fixed rejection. */
  kind: 'person' | 'preference' | 'agent' | 'rejection';
  work?: Work;
}

export interface Lesson {
  id: string;
  scope: LessonScope;
  text: string;
  /** What its work was about. It is matched against later work, and never shown to a model. */
  topic: string;
  status: LessonStatus;
  /** Rises with each change to the text. */
  revision: number;
  /** The aggregate's version at which its text last changed, or it last came into force. */
  version: number;
  sources: (LessonSource & { by: Actor; at: number; outcome?: 'verified' | 'lapsed' })[];
  createdAt: number;
  updatedAt: number;
}

export interface Lessons {
  version: number;
  lessons: Map<string, Lesson>;
}

export const NO_LESSONS: Lessons = { version: 0, lessons: new Map() };

export type LessonCommand =
  /** `mission`, `agent` and the rest of an agent's `source` come from the engine, never from its model. */
  | {
      type: 'write';
      id: string;
      scope: LessonScope;
      text: string;
      topic?: string;
      source: LessonSource;
      /** The scopes that an agent's thread is in. It may write in no other. */
      reach?: LessonScope[];
      /** The lessons that its thread has been given. */
      recalled?: string[];
    }
  | { type: 'edit'; lesson: string; text: string }
  | { type: 'confirm'; lesson: string }
  | { type: 'withdraw'; lesson: string }
  /** This thread's work passed at that version of its mission. `fix` is kept unless it wrote its own lesson. */
  | { type: 'credit'; work: Work; fix?: { id: string; scope: LessonScope; text: string; topic: string } }
  /** The mission or its cycle ended at that version. */
  | { type: 'close'; mission: string; version: number };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type LessonEvent =
  | {
      type: 'lessonWritten';
      lesson: string;
      scope: LessonScope;
      text: string;
      topic: string;
      source: LessonSource;
      status: LessonStatus;
    }
  /** A near-duplicate was merged into it. */
  | { type: 'lessonRepeated'; lesson: string; source: LessonSource }
  | { type: 'lessonEdited'; lesson: string; text: string }
  /** Of its sources in that mission before that version: those of one thread, or all that are still open. */
  | {
      type: 'lessonSettled';
      lesson: string;
      mission: string;
      version: number;
      thread?: string;
      outcome: 'verified' | 'lapsed';
    }
  | { type: 'lessonStatusChanged'; lesson: string; status: LessonStatus }
  /** It was out of force, and made room for another. */
  | { type: 'lessonForgotten'; lesson: string };

export const sameScope = (a: LessonScope, b: LessonScope): boolean => a.kind === b.kind && a.id === b.id;

/** The scopes that one of a mission's agents is in. A team that was given as a file goes by its name. */
export function reachOf({ spec, user }: Mission, agent: string): Record<LessonScope['kind'], LessonScope> {
  return {
    agent: { kind: 'agent', id: agent },
    team: { kind: 'team', id: spec.teamId ?? `file:${spec.team.name}` },
    user: { kind: 'user', id: user },
  };
}

export const lessonId = (...key: string[]): string => `lesson-${digest(12, ...key)}`;
