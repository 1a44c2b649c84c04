import type { FetchFailure } from '#domain';

/** An expected failure, with a message for the model or the owner. It may hold text that a site chose. */
export class WebError extends Error {
  constructor(
    /** `refused` is by our own rules, `search` is any failure of search, and `stopped` is by the caller's signal. */
    readonly code: FetchFailure['kind'] | 'refused' | 'search' | 'stopped',
    message: string,
  ) {
    super(message);
  }
}

export interface SearchResult {
  title: string;
  url: string;
  snippet: string;
  /** As the service gave it. */
  published?: string;
}

export interface FetchedPage {
  /** After redirects. */
  finalUrl: string;
  contentType: string;
  /** Decompressed. */
  content: Uint8Array;
}

/** Throws `WebError`. */
export interface Web {
  /** Why there can be no search, naming the settings. It makes no request. */
  searchProblem(): string | undefined;
  search(query: string, options?: { signal?: AbortSignal }): Promise<SearchResult[]>;
  /** `allowedHosts` are the mission's, and open private addresses. */
  fetch(
    url: string,
    options?: { allowedHosts?: readonly string[]; signal?: AbortSignal },
  ): Promise<FetchedPage>;
}
