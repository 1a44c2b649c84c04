import type { Readings, Span } from './inline-citations.js';
import type { Quotable } from './quotation.js';
import { dayOf, type SourceWarning } from './source-list.js';
import { tidyLine, unescapeMarkdown } from './words.js';

/** A stored page or a knowledge file, with all that a check needs. */
export interface CitedSource {
  id: string;
  title: string;
  /** Absent for a knowledge file. */
  fetched?: { url: string; at: number };
  hash: string;
  text: Quotable;
  primary: boolean;
  warnings: SourceWarning[];
  /** What a later fetch of the same address gave. */
  newer?: { id: string; text: Quotable };
}

/** `lines` has a paragraph on each line and no marks. In `wrapped`, a paragraph may take several lines and pages. */
export type ReportForm = 'markdown' | 'lines' | 'wrapped';

export interface Line extends Span {
  text: string;
}

export interface Reference extends Span {
  number: number;
  head: Readings;
  quotations: Readings[];
  flags: Readings[];
}

export function linesOf(text: string): Line[] {
  return [...text.matchAll(/^.*$/gm)].map(({ index, 0: line }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }));
}

/** Double curly quotes and square brackets mark the parts of an entry, even in plain text, so no part holds them. */
const unquoted = (text: string): string => tidyLine(text).replaceAll('“', '‘').replaceAll('”', '’');
const unmarked = (text: string): string => unquoted(text).replaceAll('[', '(').replaceAll(']', ')');
const escaped = (text: string): string => text.replace(/[\\`*_[\]<>&~|${}@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');

export const shownUrl = (url: string): string => url.replaceAll('\\', '%5C');
export const flagLine = ({ text }: SourceWarning): string => `[Flag: ${unmarked(text)}]`;

export function referenceHead(number: number, { id, title, fetched, hash }: CitedSource): string {
  const name = escaped(unmarked(title).replace(/\.+$/, '')) || 'Untitled';
  const origin = fetched ? `<${shownUrl(fetched.url)}>. Fetched ${dayOf(fetched.at)}` : 'Knowledge file';
  return `[${number}] ${name}. ${origin}. ${id}, sha256:${hash}`;
}

export function writeReference(number: number, source: CitedSource, quotations: string[]): string {
  return [
    referenceHead(number, source),
    ...new Set(source.warnings.map((warning) => escaped(flagLine(warning)))),
    ...new Set(quotations.map((quotation) => `> “${escaped(unquoted(quotation))}”`)),
  ].join('\n\n');
}

const HEADING = /^[#*\s]*(?:\d+\.? )?references[*\s]*$/i;
const PAGE_NUMBER = /^(?:page )?[-– ]*\d+(?: ?(?:of|\/) ?\d+)?[-– ]*$/i;
const PART_LINES = 60;
const PARTS = [
  { kind: 'head', opens: /^\[\d{1,4}\](?!:)/, closes: /sha256:(?:\s*[0-9a-f]){64}\.?$/ },
  { kind: 'quotation', opens: /^“/, closes: /”$/ },
  { kind: 'quotation', opens: /^"/, closes: /."$/s },
  { kind: 'flag', opens: /^\[Flag:/, closes: /\]$/ },
] as const;

/**
 * Page numbers, and the running heads and feet that a page break puts in the middle of a paragraph. A line that
 * repeats only after `body` ends is more likely the tail of two entries that are alike.
 */
export function furnitureTest(lines: Line[], body = Infinity): (text: string) => boolean {
  const shape = (text: string): string => text.trim().replace(/\d+/g, '0');
  const shapes = Map.groupBy(lines, ({ text }) => shape(text));
  return (text) => {
    const [first, second] = shapes.get(shape(text)) ?? [];
    return (
      PAGE_NUMBER.test(text.trim()) || (!!first && !!second && first.start < body && !/[“”[\]]/.test(text))
    );
  };
}

/** The compiled list, and the places that it takes. Any other text below its heading stays part of the report. */
export function readReferences(text: string, form: ReportForm): { references: Reference[]; spans: Span[] } {
  const plain = (line: string): string =>
    form === 'markdown' ? unescapeMarkdown(line.replace(/^\s*(?:> ?|[-*] )/, '')).trim() : line.trim();
  const all = linesOf(text).filter((line) => line.text.trim() !== '');
  const lastHash = text.lastIndexOf('sha256:');
  const at = all.findLastIndex((line) => line.start < lastHash && HEADING.test(line.text));
  const heading = all[at];
  if (!heading) return { references: [], spans: [] };

  const isFurniture = form === 'wrapped' ? furnitureTest(all, heading.start) : () => false;
  // The last line is kept, since the end of a hash can look like a page number.
  const readingsOf = (own: string[]): Readings => [
    ...new Set(
      [own, own.filter((line, place) => place === own.length - 1 || !isFurniture(line))].map((kept) =>
        kept.join('\n'),
      ),
    ),
  ];
  const lines = all.slice(at + 1).map((line) => ({ ...line, text: plain(line.text) }));
  const references: Reference[] = [];
  const spans: Span[] = [heading];
  let taken = 0;
  for (const [index, { text: first, start }] of lines.entries()) {
    const part = start >= taken && PARTS.find(({ opens }) => opens.test(first));
    if (!part) continue;
    const ahead = lines.slice(index, index + (form === 'lines' ? 1 : PART_LINES));
    const next = ahead.findIndex((line, place) => place > 0 && part.opens.test(line.text));
    const texts = ahead.slice(0, next < 0 ? undefined : next).map((line) => line.text);
    const last = texts.findIndex((_, place) =>
      readingsOf(texts.slice(0, place + 1)).some((reading) => part.closes.test(reading)),
    );
    const own = texts.slice(0, Math.max(last, 0) + 1);
    const readings = readingsOf(own);
    const span = { start, end: ahead[own.length - 1]?.end ?? start };
    const entry = references.at(-1);
    if (part.kind === 'head')
      references.push({
        ...span,
        number: parseInt(first.slice(1)),
        head: readings,
        quotations: [],
        flags: [],
      });
    else if (!entry) continue;
    else if (part.kind === 'flag') entry.flags.push(readings);
    else entry.quotations.push(readings.map((reading) => reading.replace(/^[“"]|[”"]$/g, '')));
    spans.push(span);
    taken = span.end;
  }
  return references.length > 0 ? { references, spans } : { references, spans: [] };
}
