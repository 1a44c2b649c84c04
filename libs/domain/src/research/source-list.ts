import type { MissionSources, Source } from './sources.js';
import { standingOfUrl, type SourceStanding } from './standing.js';

const STALE_YEARS = 3;
const STALE_MS = STALE_YEARS * 365.25 * 86_400_000;

export interface SourceWarning {
  kind: 'dead' | 'stale' | 'contradicted' | 'notPrimary';
  /** A sentence for readers. It may hold text from a page or an agent. */
  text: string;
}

export interface ListedSource extends Source {
  standing: SourceStanding;
  /** By its standing, and no agent has flagged it as anything else. */
  primary: boolean;
  warnings: SourceWarning[];
  /** The last source from the same address, where a later fetch gave other text. */
  replacedBy?: string;
}

export interface SourceList {
  sources: ListedSource[];
  /** Addresses whose last fetch failed. */
  failures: {
    url: string;
    kind: 'dead' | 'blocked' | 'unreadable';
    reason: string;
    at: number;
    by: string;
  }[];
}

const POINTERS: Record<Exclude<SourceStanding, 'primary'>, string> = {
  cached: 'a cached copy',
  archive: 'an archived copy',
  searchResults: 'a page of search results',
  aggregator: 'an aggregator',
  copy: 'a copy, which names another site as its original',
};

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** What agents have said against a page or a knowledge file. */
export function flagWarnings({ flags, sources }: MissionSources, id: string): SourceWarning[] {
  return flags
    .filter(({ source }) => source === id)
    .map(({ kind, note, against }) => {
      if (!against) return { kind, text: `${kind === 'stale' ? 'Stale' : 'Not primary'}: ${note}` };
      const other = [against.source, sources.get(against.source)?.finalUrl].filter(Boolean).join(' at ');
      return { kind, text: `Contradicted by ${other} with "${against.quotation}": ${note}` };
    });
}

/** Age is counted to the day of the fetch, so that a report does not go out of true while it waits. */
function ownWarnings(
  { failures }: MissionSources,
  source: Source,
  standing: SourceStanding,
): SourceWarning[] {
  const { url, finalUrl, publishedAt, fetchedAt } = source;
  const warnings: SourceWarning[] = [];
  const death = [failures.get(finalUrl), failures.get(url)].find((failure) => failure?.kind === 'dead');
  if (death)
    warnings.push({ kind: 'dead', text: `Dead: it could not be fetched again on ${dayOf(death.at)}.` });
  if (publishedAt !== undefined && fetchedAt - publishedAt > STALE_MS) {
    const text = `Stale: it is dated ${dayOf(publishedAt)}, over ${STALE_YEARS} years before it was fetched.`;
    warnings.push({ kind: 'stale', text });
  }
  if (standing !== 'primary')
    warnings.push({ kind: 'notPrimary', text: `Not primary: it is ${POINTERS[standing]}.` });
  return warnings;
}

/** A mission's sources as people and agents see them, oldest first. */
export function listSources(state: MissionSources | undefined): SourceList {
  if (!state) return { sources: [], failures: [] };
  const all = [...state.sources.values()];
  const latest = new Map(all.map(({ finalUrl, id }) => [finalUrl, id]));
  const sources = all.map((source): ListedSource => {
    const standing = standingOfUrl(source.finalUrl, source.canonicalUrl);
    const warnings = [...ownWarnings(state, source, standing), ...flagWarnings(state, source.id)];
    const primary = !warnings.some(({ kind }) => kind === 'notPrimary');
    const last = latest.get(source.finalUrl);
    return { ...source, standing, primary, warnings, replacedBy: last === source.id ? undefined : last };
  });
  return { sources, failures: [...state.failures.values()] };
}
