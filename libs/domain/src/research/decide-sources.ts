import { changed, type CommitContext, type Decider, type OfType } from '../log/decider.js';
import { digest } from '../log/ids.js';
import { refuse } from '../log/refusal.js';
import {
  noSources,
  SOURCE_LIMITS,
  type FetchFailure,
  type MissionSources,
  type SourceFlag,
  type SourcesCommand,
  type SourcesEvent,
  type StoredPage,
} from './sources.js';
import { tidyLine } from './words.js';

/** The same text at the same address is the same source, whatever else in its bytes has changed. */
export function sourceIdIn(
  { sources }: MissionSources,
  { finalUrl, textHash }: Pick<StoredPage, 'finalUrl' | 'textHash'>,
): string {
  // Two pages may share the first digits of their digests. The later one then takes more.
  for (let length = 6; ; length += 2) {
    const id = `src-${digest(length, finalUrl, textHash)}`;
    const holder = sources.get(id);
    if (!holder || (holder.finalUrl === finalUrl && holder.textHash === textHash)) return id;
  }
}

export function requireRoomForSource({ sources, totals }: MissionSources): void {
  if (sources.size < SOURCE_LIMITS.sources && totals.bytes < SOURCE_LIMITS.bytes) return;
  const most = `${SOURCE_LIMITS.sources} pages or ${SOURCE_LIMITS.bytes / 1024 ** 3} GB`;
  refuse('limit', `A mission stores at most ${most}, and this one is full. Work with the sources it has.`);
}

const fits = (url: string): boolean => url.length <= SOURCE_LIMITS.urlLength;

function store(state: MissionSources, page: StoredPage): SourcesEvent[] {
  const { url, finalUrl, canonicalUrl } = page;
  if (!fits(url) || !fits(finalUrl))
    refuse('invalid', `A URL may have ${SOURCE_LIMITS.urlLength} characters.`);
  const recovered = [...new Set([url, finalUrl])]
    .filter((address) => state.failures.has(address))
    .map((address): SourcesEvent => ({ type: 'fetchRecovered', url: address }));
  const source = sourceIdIn(state, page);
  if (state.sources.has(source)) return recovered;
  requireRoomForSource(state);
  const bounded = {
    title: tidyLine(page.title, 200),
    contentType: tidyLine(page.contentType, 100),
    canonicalUrl: canonicalUrl !== undefined && fits(canonicalUrl) ? canonicalUrl : undefined,
  };
  return [...recovered, { type: 'sourceStored', source, ...page, ...bounded }];
}

function recordFailure({ failures, totals }: MissionSources, failure: FetchFailure): SourcesEvent[] {
  const { url, kind, reason } = failure;
  if (!fits(url)) refuse('invalid', `A URL may have ${SOURCE_LIMITS.urlLength} characters.`);
  if (failures.get(url)?.kind === kind || totals.failures >= SOURCE_LIMITS.failures) return [];
  return [{ type: 'fetchFailed', url, kind, reason: tidyLine(reason, 300) }];
}

function flag(
  state: MissionSources,
  { source, kind, note, against }: SourceFlag,
  by: string,
): SourcesEvent[] {
  for (const id of [source, against?.source]) {
    if (id?.startsWith('doc-') === false && !state.sources.has(id))
      refuse('notFound', `There is no source ${id}.`);
  }
  if ((kind === 'contradicted') !== (against !== undefined) || against?.source === source)
    refuse('invalid', 'A contradiction, and no other flag, needs another source and a quotation from it.');
  if (kind === 'notPrimary' && source.startsWith('doc-'))
    refuse('invalid', "The user's own files always count as primary.");
  const standing = state.flags.filter((other) => other.source === source);
  if (
    standing.some(
      (other) => other.by === by && other.kind === kind && other.against?.source === against?.source,
    )
  )
    return [];
  if (standing.length >= SOURCE_LIMITS.flagsOnOne || state.totals.flags >= SOURCE_LIMITS.flags) {
    const { flagsOnOne, flags } = SOURCE_LIMITS;
    refuse(
      'limit',
      `A source takes ${flagsOnOne} flags and a mission ${flags}. Say it in your report instead.`,
    );
  }
  const quoted = against && { source: against.source, quotation: tidyLine(against.quotation, 1000) };
  return [{ type: 'sourceFlagged', source, kind, note: tidyLine(note, 300), against: quoted }];
}

/** Only its author, so that nobody can clear a source that another has doubted. */
function withdraw(
  { flags }: MissionSources,
  { source, kind }: OfType<SourcesCommand, 'withdrawFlag'>,
  by: string,
): SourcesEvent[] {
  const authors = flags.filter((other) => other.source === source && other.kind === kind).map(({ by }) => by);
  if (authors.includes(by)) return [{ type: 'sourceFlagWithdrawn', source, kind, by }];
  if (authors.length > 0) refuse('forbidden', `Only ${authors.join(' or ')} can withdraw that flag.`);
  return [];
}

function decide(state = noSources(), command: SourcesCommand, { actor }: CommitContext): SourcesEvent[] {
  if (command.type === 'store') return store(state, command.page);
  if (command.type === 'recordFailure') return recordFailure(state, command.failure);
  return command.type === 'flag' ? flag(state, command.flag, actor.id) : withdraw(state, command, actor.id);
}

function evolve(state = noSources(), event: SourcesEvent, { now: at, actor }: CommitContext): MissionSources {
  return changed(state, (draft) => {
    if (event.type === 'sourceStored') {
      const { type, source: id, ...page } = event;
      draft.sources.set(id, { id, ...page, fetchedAt: at, fetchedBy: actor.id });
      draft.totals.bytes += page.bytes;
    } else if (event.type === 'fetchFailed') {
      const { type, ...failure } = event;
      draft.failures.set(failure.url, { ...failure, at, by: actor.id });
      draft.totals.failures += 1;
    } else if (event.type === 'fetchRecovered') {
      draft.failures.delete(event.url);
    } else if (event.type === 'sourceFlagged') {
      const { type, ...flagged } = event;
      draft.flags.push({ ...flagged, at, by: actor.id });
      draft.totals.flags += 1;
    } else {
      draft.flags = state.flags.filter(
        ({ source, kind, by }) => source !== event.source || kind !== event.kind || by !== event.by,
      );
    }
  });
}

export const sourcesDecider: Decider<MissionSources, SourcesCommand, SourcesEvent> = { decide, evolve };
