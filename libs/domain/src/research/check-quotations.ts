import type { Readings } from './inline-citations.js';
import { isQuotation } from './quotation.js';
import { sourceOf, type Report } from './read-report.js';
import { referenceHead, shownUrl, type CitedSource, type Reference } from './reference-list.js';
import { dayOf } from './source-list.js';
import { squashed, unescapeMarkdown } from './words.js';

export type CitedSources = ReadonlyMap<string, CitedSource>;

export interface ReportProblem {
  /** The place in the report's text. */
  at: number;
  /** Finding the nearest passage takes time, so a message is made only if it is shown. */
  message: string | (() => string);
}

const unknown = (id: string): string =>
  `there is no source ${id}. Cite only ids that fetch_page or list_sources gave.`;

export function soundReading(readings: Readings, { text }: CitedSource): string | undefined {
  return readings.find((reading) => isQuotation(reading, text));
}

/** In a list of sources, what follows an id may be its title. */
export function onlyNames(quotations: Readings[], source?: CitedSource): boolean {
  return quotations.every(([words = '']) => squashed(source?.title ?? '').includes(squashed(words)));
}

function quotationProblems(at: number, quotations: Readings[], source: CitedSource): ReportProblem[] {
  return quotations
    .filter((readings) => soundReading(readings, source) === undefined)
    .map((readings) => ({
      at,
      message: () => `${source.id}: ${source.text.problemWith(readings.at(-1) ?? '') ?? ''}`,
    }));
}

/** Every inline citation names a stored source, and quotes it. */
export function checkInline({ citations, blocks }: Report, sources: CitedSources): ReportProblem[] {
  const listed = new Set(blocks.flatMap((block) => (block.section === 'listing' ? block.citations : [])));
  return citations.flatMap((citation) =>
    citation.cites.flatMap(({ source: id, quotations }): ReportProblem[] => {
      const { start: at } = citation;
      const source = sources.get(id);
      if (!source) return [{ at, message: unknown(id) }];
      if (listed.has(citation) && onlyNames(quotations, source)) return [];
      if (quotations.length > 0) return quotationProblems(at, quotations, source);
      return [{ at, message: `${id} is cited with no quotation. Write [${id}: "its exact words"].` }];
    }),
  );
}

function headProblem({ number, head }: Reference, source: CitedSource, exact: boolean): string | undefined {
  const { fetched, hash, id } = source;
  const heads = head.map((reading) => reading.replace(/[\s<>]/g, ''));
  if (!heads.some((text) => text.replace(/\.$/, '').endsWith(`${id},sha256:${hash}`)))
    return `its hash is not that of ${id}, which is ${hash}`;
  if (fetched) {
    const url = shownUrl(fetched.url);
    // Some programs write a link's target after its text.
    const forms = [`.${url}.Fetched`, `.${url}(${url}).Fetched`];
    if (!heads.some((text) => forms.some((form) => text.includes(form))))
      return `its URL is not that of ${id}, which is ${url}`;
    if (!heads.some((text) => text.includes(`.Fetched${dayOf(fetched.at)}.`)))
      return `its date is not the day on which ${id} was fetched, ${dayOf(fetched.at)}`;
  }
  // A final file's fonts may lack a sign in a title, so that is compared only in Markdown.
  const expected = squashed(unescapeMarkdown(referenceHead(number, source)));
  return exact && !head.some((text) => squashed(text) === expected)
    ? `its title is not that of ${id}`
    : undefined;
}

/** Every reference is listed once, matches the store and quotes its source. */
export function checkReferences({ references, form }: Report, sources: CitedSources): ReportProblem[] {
  const seen = new Set<number | string>();
  return references.flatMap((reference): ReportProblem[] => {
    const { start: at, number, quotations } = reference;
    const id = sourceOf(reference);
    const source = sources.get(id ?? '');
    if (id === undefined)
      return [
        { at, message: `reference [${number}] names no stored source. Let compile_report write the list.` },
      ];
    if (!source) return [{ at, message: `reference [${number}]: ${unknown(id)}` }];
    const faults = [
      (seen.has(number) || seen.has(id)) && 'its number or its source is in the list twice',
      headProblem(reference, source, form === 'markdown'),
      quotations.length === 0 && 'it has no quotation',
    ];
    seen.add(number).add(id);
    return [
      ...faults.flatMap((fault) => (fault ? [{ at, message: `reference [${number}]: ${fault}.` }] : [])),
      ...quotationProblems(at, quotations, source),
    ];
  });
}
