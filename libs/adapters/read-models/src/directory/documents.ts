import type { Listing } from '#domain';

export const HEAD = 'head';
export const SHELVES = ['agents', 'teams', 'repositories'] as const;
export type Shelf = (typeof SHELVES)[number];

/** One for each agent, team and repository, and a head that changes with every commit. */
export interface DirectoryDocument {
  _id: string;
  order: string;
  shelf: Shelf | typeof HEAD;
  /** Null once it is deleted. */
  entry: { id: string } | null;
}

export interface DirectoryHead {
  id: typeof HEAD;
  sequence: number;
  categories: Listing['categories'];
}
