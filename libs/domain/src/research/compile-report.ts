import { listsSource } from './check-claims.js';
import { soundReading, type CitedSources } from './check-quotations.js';
import { checkReport } from './check-report.js';
import type { InlineCitation, Span } from './inline-citations.js';
import { readReport, sourceOf, spliced, type Report, type ReportBlock } from './read-report.js';
import { writeReference, type CitedSource } from './reference-list.js';
import { frontMatterLength } from './report-blocks.js';

export type Compiled = { ok: true; report: Report } | { ok: false; problems: string[] };

type Edit = Span & { text: string };
type Quoted = Map<CitedSource, string[]>;

/** A draft's own list of sources, and its heading where nothing else stands below that. */
function ownList({ blocks }: Report, sources: CitedSources): Set<ReportBlock> {
  const listing = blocks.filter(({ section }) => section === 'listing');
  const entries = listing.filter((block) => listsSource(block, [...sources.values()]));
  const isOnlyList = listing.every(
    (block) => ['heading', 'label'].includes(block.kind) || entries.includes(block),
  );
  return new Set(isOnlyList ? listing : entries);
}

/** A block's citations in reading order. A marker of an earlier compilation stands for all its quotations. */
function citationsOf({ citations, markers }: ReportBlock, { references }: Report): InlineCitation[] {
  const earlier = markers.map(({ numbers, ...span }) => ({
    ...span,
    cites: references
      .filter(({ number }) => numbers.includes(number))
      .map((reference) => ({ source: sourceOf(reference) ?? '', quotations: reference.quotations })),
  }));
  return [...citations, ...earlier].sort((one, other) => one.start - other.start);
}

/** Adds what is cited to `quoted`, whose order gives the numbers. */
function markerEdits(draft: Report, block: ReportBlock, sources: CitedSources, quoted: Quoted): Edit[] {
  const edits: Edit[] = [];
  for (const { start, end, cites } of citationsOf(block, draft)) {
    const last = edits.at(-1);
    const joins = last !== undefined && /^[ ,;]*$/.test(draft.text.slice(last.end, start));
    const edit = joins ? last : { start, end, text: /\S/.test(draft.text[start - 1] ?? '') ? ' ' : '' };
    if (!joins) edits.push(edit);
    edit.end = end;
    for (const { source: id, quotations } of cites) {
      const source = sources.get(id);
      if (!source) continue;
      const sound = quotations.flatMap((readings) => soundReading(readings, source) ?? []);
      quoted.set(source, [...new Set([...(quoted.get(source) ?? []), ...sound])]);
      const marker = `[${[...quoted.keys()].indexOf(source) + 1}]`;
      if (!edit.text.includes(marker)) edit.text += marker;
    }
  }
  // Markdown would read these as a link, or as the definition of one.
  const isLink = ({ start, end }: Edit): boolean =>
    draft.text[end] === '(' || (draft.text[end] === ':' && start === block.start);
  return edits.map((edit) => (isLink(edit) ? { ...edit, text: `${edit.text} ` } : edit));
}

const hasTitle = ({ blocks }: Report): boolean => blocks.some(({ level }) => level === 1);

/**
 * Merges Markdown drafts, in order, into one report with markers and one list of references. A compiled report
 * may be one of the drafts. It gives only a report that passes every rule.
 */
export function compileReport(name: string, drafts: Report[], sources: CitedSources): Compiled {
  const faults = drafts.flatMap((draft) => checkReport(draft, sources, { rules: 'draft' }));
  if (faults.length > 0) return { ok: false, problems: faults };

  const quoted: Quoted = new Map();
  const bodies = drafts.map((draft, index) => {
    const dropped = ownList(draft, sources);
    const kept = draft.blocks.filter((block) => !dropped.has(block));
    const matter = index > 0 ? [{ start: 0, end: frontMatterLength(draft.text) }] : [];
    const cuts = [...matter, ...draft.referenceSpans, ...dropped].map(({ start, end }) => ({
      start,
      end,
      text: '',
    }));
    // A report has one title, so the headings of later drafts go down a level.
    const lowered = hasTitle(draft) && drafts.slice(0, index).some(hasTitle) ? kept : [];
    const headings = lowered
      .filter(({ kind, text }) => kind === 'heading' && /^#{1,5}\s/.test(text))
      .map(({ start }) => ({ start, end: start, text: '#' }));
    const markers = kept.flatMap((block) => markerEdits(draft, block, sources, quoted));
    return spliced(draft.text, [...cuts, ...headings, ...markers])
      .replace(/^\n+/, '')
      .trimEnd();
  });
  if (quoted.size === 0) return { ok: false, problems: ['The drafts cite nothing.'] };

  const entries = [...quoted].map(([source, quotations], index) =>
    writeReference(index + 1, source, quotations),
  );
  const report = readReport(name, `${[...bodies, '## References', ...entries].join('\n\n')}\n`, 'markdown');
  // A draft with no heading of its own falls under the last section of the one before.
  const problems = checkReport(report, sources, { rules: 'all' }).map((problem) => `Once merged, ${problem}`);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, report };
}
