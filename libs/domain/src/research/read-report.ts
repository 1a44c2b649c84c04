import { inlineCitations, type InlineCitation, type Span } from './inline-citations.js';
import { readReferences, type Reference, type ReportForm } from './reference-list.js';
import { markdownBlocks, MASK, plainBlocks, type Block } from './report-blocks.js';
import { concludes, sectionKind, type SectionKind } from './section-names.js';

export interface Marker extends Span {
  numbers: number[];
}

export interface ReportBlock extends Block {
  section: SectionKind;
  /** Only those that a reader sees. */
  citations: InlineCitation[];
  markers: Marker[];
}

/** A draft, a compiled report or a final file. Every span is a place in `text`. */
export interface Report {
  name: string;
  form: ReportForm;
  text: string;
  blocks: ReportBlock[];
  citations: InlineCitation[];
  references: Reference[];
  referenceSpans: Span[];
}

const MARKER = /\\?\[([1-9]\d{0,2}(?: ?[,–-] ?[1-9]\d{0,2}){0,20})\\?\]/g;
/** Comments, tags and the targets of links. */
const UNSEEN = /<!--[^]{0,5000}?(?:-->|$)|<[a-z][^<>]{0,2000}>|\]\([^()]{0,2000}\)/gi;

/** Replaces spans that do not overlap. */
export function spliced(text: string, edits: (Span & { text: string })[]): string {
  let from = 0;
  const pieces = edits
    .toSorted((one, other) => one.start - other.start)
    .map((edit) => {
      const kept = text.slice(from, edit.start);
      from = Math.max(from, edit.end);
      return kept + edit.text;
    });
  return pieces.join('') + text.slice(from);
}

const filled = (text: string, spans: Span[], filler: string): string =>
  spliced(
    text,
    spans.map(({ start, end }) => ({ start, end, text: filler.repeat(end - start) })),
  );

function numbersOf(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [from = 0, to = from] = range.split(/[–-]/).map(Number);
    return Array.from({ length: Math.max(to - from, 0) + 1 }, (_, step) => from + step);
  });
}

function markersIn(seen: string, offset: number, listed: Set<number>): Marker[] {
  const prose = seen.replace(/`[^`]+`/g, (code) => ' '.repeat(code.length));
  return [...prose.matchAll(MARKER)].flatMap(({ index, 0: marker, 1: list = '' }) => {
    const numbers = numbersOf(list);
    // Such as rows[2], unless there is a reference of that number.
    if (/\w/.test(prose[index - 1] ?? '') && !numbers.every((number) => listed.has(number))) return [];
    return [{ start: offset + index, end: offset + index + marker.length, numbers }];
  });
}

/** A section's kind holds for those below it, except the title's, which would otherwise cover the whole report. */
function sectionsOf(blocks: Block[]): SectionKind[] {
  const title = blocks.find(({ kind }) => kind === 'heading');
  let above: { level: number; kind: SectionKind }[] = [];
  return blocks.map((block) => {
    const { level } = block;
    if (level !== undefined) {
      above = above.filter((section) => section.level < level);
      const kind = sectionKind(block.text) ?? above.at(-1)?.kind ?? 'claims';
      above.push({ level: block === title && level === 1 ? Infinity : level, kind });
    }
    return level === undefined && concludes(block.text) ? 'conclusion' : (above.at(-1)?.kind ?? 'claims');
  });
}

export function readReport(name: string, content: string, form: ReportForm): Report {
  const text = content.replace(/^\uFEFF/, '').replace(/\r\n?|[\f\u2028\u2029]/g, '\n');
  const { references, spans } = readReferences(text, form);
  const body = filled(text, spans, '\n');
  const citations = inlineCitations(body);
  const masked = filled(body, citations, MASK);
  const found = form === 'markdown' ? markdownBlocks(masked) : plainBlocks(masked, form === 'wrapped');
  // Only a draft may have a list of its own.
  const sections = sectionsOf(found).map((kind) =>
    kind === 'listing' && references.length > 0 ? 'claims' : kind,
  );
  const listed = new Set(references.map(({ number }) => number));
  const byStart = new Map(citations.map((citation) => [citation.start, citation]));

  const blocks = found.map((block, index): ReportBlock => {
    const whole = masked.slice(block.start, block.end);
    const shown = form === 'markdown' ? whole.replace(UNSEEN, (unseen) => ' '.repeat(unseen.length)) : whole;
    const seen = block.kind === 'code' ? '' : shown;
    return {
      ...block,
      section: sections[index] ?? 'claims',
      citations: [...seen.matchAll(new RegExp(MASK, 'g'))].flatMap(
        (mask) => byStart.get(block.start + mask.index) ?? [],
      ),
      markers: markersIn(seen, block.start, listed),
    };
  });
  return { name, form, text, blocks, citations, references, referenceSpans: spans };
}

/** The id that an entry gives for its source. */
export function sourceOf({ head }: Reference): string | undefined {
  const ids = head.map(
    (reading) => /\.((?:src|doc)-[0-9a-z]+),sha256:/.exec(reading.replace(/\s/g, ''))?.[1],
  );
  return ids.find(Boolean);
}

/** The ids of all the sources that checking this report needs. */
export function citedIds({ citations, references }: Report): string[] {
  const inline = citations.flatMap(({ cites }) => cites.map(({ source }) => source));
  return [...new Set([...inline, ...references.flatMap((reference) => sourceOf(reference) ?? [])])];
}
