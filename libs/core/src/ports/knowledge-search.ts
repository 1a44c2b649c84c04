import type { KnowledgeScope, Passage } from '#domain';

export const MAX_QUERY_CHARACTERS = 2000;
export const MAX_PASSAGES = 50;

/** `both` is full text alone where no embedding model is set. */
export type SearchMode = 'text' | 'embeddings' | 'both';

export interface FoundPassage extends Passage {
  file: string;
  name: string;
  /** Its place among its file's passages, from 1, and how many those are. */
  number: number;
  of: number;
}

export interface SearchQuery {
  scopes: KnowledgeScope[];
  query: string;
  limit: number;
  /** Only in the file with this id or name. */
  file?: string;
  mode?: SearchMode;
}

export interface ReadQuery {
  scopes: KnowledgeScope[];
  file: string;
  from: number;
  limit: number;
}

export interface Passages {
  passages: FoundPassage[];
  /** Why the answer may be short of what the files hold. */
  notes: string[];
}

/** Answered by the memory service. Throws a `Refusal` for a bad query, and `MemoryDown` when no copy answers. */
export interface KnowledgeSearch {
  search(query: SearchQuery): Promise<Passages>;
  read(query: ReadQuery): Promise<Passages>;
}

export class MemoryDown extends Error {
  constructor() {
    super('The memory service does not answer, so the files cannot be searched now. Try again in a moment.');
  }
}
