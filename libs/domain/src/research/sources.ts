import type { AggregateRef } from '../log/commit.js';

/** For one mission. A recovery needs a failure and a withdrawal needs a flag, so these bound every event. */
export const SOURCE_LIMITS = {
  sources: 1000,
  bytes: 2 * 1024 ** 3,
  failures: 1000,
  flags: 1000,
  flagsOnOne: 10,
  urlLength: 2000,
} as const;

export function sourcesRef(missionId: string): AggregateRef {
  return { ownerKind: 'mission', ownerId: missionId, kind: 'sources', id: 'sources' };
}

export interface StoredPage {
  /** As it was asked for. */
  url: string;
  /** After redirects. */
  finalUrl: string;
  title: string;
  /** Where the page states it. */
  publishedAt?: number;
  /** The address that the page names as its original. */
  canonicalUrl?: string;
  contentType: string;
  /** The blob of the bytes that came, and their number. */
  hash: string;
  bytes: number;
  /** The blob of the extracted text, in UTF-8. Quotations are checked against it. */
  textHash: string;
}

export interface Source extends StoredPage {
  id: string;
  fetchedAt: number;
  fetchedBy: string;
}

export interface FetchFailure {
  url: string;
  /** `dead`: gone, or no answer. `blocked`: the site turned us away. `unreadable`: it answered, with no use. */
  kind: 'dead' | 'blocked' | 'unreadable';
  reason: string;
}

export type SourceFlagKind = 'contradicted' | 'stale' | 'notPrimary';

export interface SourceFlag {
  source: string;
  kind: SourceFlagKind;
  note: string;
  /** For `contradicted`: what another source says. The sender has checked that it does. */
  against?: { source: string; quotation: string };
}

export interface MissionSources {
  /** In the order in which they were stored. */
  sources: Map<string, Source>;
  /** By URL, for those whose last fetch failed. */
  failures: Map<string, FetchFailure & { at: number; by: string }>;
  flags: (SourceFlag & { at: number; by: string })[];
  /** All that was ever recorded, for the limits. */
  totals: { bytes: number; failures: number; flags: number };
}

export type SourcesCommand =
  | { type: 'store'; page: StoredPage }
  | { type: 'recordFailure'; failure: FetchFailure }
  | { type: 'flag'; flag: SourceFlag }
  | { type: 'withdrawFlag'; source: string; kind: SourceFlagKind };

export type SourcesEvent =
  | ({ type: 'sourceStored'; source: string } & StoredPage)
  | ({ type: 'fetchFailed' } & FetchFailure)
  | { type: 'fetchRecovered'; url: string }
  | ({ type: 'sourceFlagged' } & SourceFlag)
  /** Removes the flags of this kind that `by` put on the source. */
  | { type: 'sourceFlagWithdrawn'; source: string; kind: SourceFlagKind; by: string };

export const noSources = (): MissionSources => ({
  sources: new Map(),
  failures: new Map(),
  flags: [],
  totals: { bytes: 0, failures: 0, flags: 0 },
});
