import type { Actor } from '#domain';

export interface Difference {
  /** A read model, or `search` for an index. */
  collection: string;
  id: string;
  kind: 'missing' | 'extra' | 'changed';
  fields: string[];
}

export interface IndexReport {
  count: number;
  differing: string[];
}

/** One run of the log into a new generation, which then replaces the live one or is compared with it. */
export interface ReplayDocument {
  id: string;
  kind: 'rebuild' | 'check';
  state: 'running' | 'switched' | 'equal' | 'different' | 'failed';
  phase: 'waiting' | 'projecting' | 'indexing' | 'comparing' | 'done';
  generation: string;
  /** The generation that it took over from. */
  replaced?: string;
  startedBy: Actor;
  startedAt: Date;
  endedAt?: Date;
  commits: number;
  totalCommits: number;
  events: number;
  documents: number;
  differenceCount: number;
  /** The first few. */
  differences: Difference[];
  /** By copy of the projector. */
  indexes: Record<string, IndexReport>;
  problem?: string;
}

/** Absent until the first replay. */
export interface ControlDocument {
  _id: 'control';
  live: string;
  /** The latest few, newest first. Only the first can be running. */
  replays: ReplayDocument[];
}
