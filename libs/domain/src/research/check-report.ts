import { checkClaims, sourcesBehind } from './check-claims.js';
import {
  checkInline,
  checkReferences,
  soundReading,
  type CitedSources,
  type ReportProblem,
} from './check-quotations.js';
import { citedIds, sourceOf, type Report, type ReportBlock } from './read-report.js';
import { flagLine } from './reference-list.js';
import { squashed } from './words.js';

export interface ReportOptions {
  /** `quotations` leaves out the rules on claims, conclusions and flags. `draft` lets the list be out of date. */
  rules: 'all' | 'draft' | 'quotations';
  /** The Markdown that a final file was made from, which the caller checks too. It shows what plain text cannot. */
  original?: Report;
}

const SHOWN_PROBLEMS = 15;

const numbersIn = ({ blocks }: Report): number[] =>
  blocks.flatMap(({ markers }) => markers.flatMap(({ numbers }) => numbers));

/** Whether a block of a final file says only what its original says. */
function vouchedBy(original: Report | undefined): (block: ReportBlock) => boolean {
  if (!original) return () => false;
  const withoutNumbering = (text: string): string => squashed(text.replace(/^\s*\d{1,3}[.)]\s/gm, ''));
  const whole = withoutNumbering(
    original.blocks.map(({ text }) => text.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')).join('\n'),
  );
  // A PDF may give a table's cells in another order, so its lines are sought one by one.
  return ({ text }) => text.split('\n').every((line) => whole.includes(withoutNumbering(line)));
}

function markerProblems(
  report: Report,
  { rules }: ReportOptions,
  isVouched: (block: ReportBlock) => boolean,
): ReportProblem[] {
  const { blocks, references } = report;
  if (rules === 'quotations' && references.length === 0) return [];
  const listed = new Set(references.map(({ number }) => number));
  const used = new Set(numbersIn(report));
  const loose = blocks
    .filter((block) => block.section !== 'listing' && !isVouched(block))
    .flatMap(({ markers }) => markers)
    .flatMap(({ start: at, numbers }) => {
      const number = numbers.find((one) => !listed.has(one));
      const message = `the marker [${number ?? 0}] has no reference. Cite as [SOURCE-ID: "its exact words"], and let compile_report number them.`;
      return number === undefined ? [] : [{ at, message }];
    });
  const idle = references
    .filter(({ number }) => rules !== 'draft' && !used.has(number))
    .map(({ start: at, number }) => ({ at, message: `reference [${number}] is never cited.` }));
  return [...loose, ...idle];
}

/** A final file has every marker of its original, for the same source. */
function driftProblems(report: Report, original: Report): ReportProblem[] {
  const [here, there] = [report, original].map((one) => Map.groupBy(numbersIn(one), (number) => number));
  return original.references.flatMap((reference) => {
    const { number } = reference;
    const twin = report.references.find((other) => other.number === number);
    const isKept = (here?.get(number)?.length ?? 0) >= (there?.get(number)?.length ?? 0);
    if (isKept && twin && sourceOf(twin) === sourceOf(reference)) return [];
    const message = `it does not cite [${number}] as ${original.name} does. Make it again from that file.`;
    return [{ at: twin?.start ?? 0, message }];
  });
}

/** The list shows each source's flags, and no others. */
function flagProblems({ references }: Report, sources: CitedSources): ReportProblem[] {
  return references.flatMap((reference) => {
    const source = sources.get(sourceOf(reference) ?? '');
    const due = source?.warnings.map((warning) => squashed(flagLine(warning))) ?? [];
    const shown = reference.flags.map((readings) => readings.map(squashed));
    const isCurrent =
      due.every((flag) => shown.flat().includes(flag)) &&
      shown.every((readings) => readings.some((flag) => due.includes(flag)));
    const message = `reference [${reference.number}] does not show its source's flags as they are now. Run compile_report on the report again, and remake the files made from it.`;
    return !source || isCurrent ? [] : [{ at: reference.start, message }];
  });
}

/** What is wrong with a report's citations, as lines for its author. Empty where nothing is. */
export function checkReport(report: Report, sources: CitedSources, options: ReportOptions): string[] {
  const { rules, original } = options;
  const isVouched = vouchedBy(original);
  const problems = [
    ...checkInline(report, sources),
    ...checkReferences(report, sources),
    ...markerProblems(report, options, isVouched),
    ...(rules === 'quotations' ? [] : checkClaims(report, sources, isVouched)),
    ...(rules === 'all' ? flagProblems(report, sources) : []),
    ...(original ? driftProblems(report, original) : []),
  ];
  const lines = problems.slice(0, SHOWN_PROBLEMS).map(({ at, message }) => {
    const line = report.form === 'markdown' ? `:${report.text.slice(0, at).split('\n').length}` : '';
    return `${report.name}${line}: ${typeof message === 'string' ? message : message()}`;
  });
  const more = problems.length - lines.length;
  return more > 0 ? [...lines, `${report.name}: and ${more} more.`] : lines;
}

/** What fails nothing, but a reader should know. */
export function reportFlags(report: Report, sources: CitedSources): string[] {
  const quoted = [
    ...report.citations.flatMap(({ cites }) => cites),
    ...report.references.map((reference) => ({
      source: sourceOf(reference),
      quotations: reference.quotations,
    })),
  ];
  const flags = citedIds(report).flatMap((id) => {
    const source = sources.get(id);
    if (!source) return [];
    const { newer, warnings, fetched, title } = source;
    const texts = warnings.map(({ text }) => text);
    const readings = quoted.flatMap((cite) => (cite.source === id ? cite.quotations : []));
    if (
      newer &&
      readings.some((one) => soundReading(one, source) && !soundReading(one, { ...source, ...newer }))
    )
      texts.push(`Stale: the page has changed, and ${newer.id} no longer has what is quoted.`);
    return texts.map((text) => `${id} (${fetched?.url ?? title}): ${text}`);
  });
  // Otherwise a heading with another name would be a quiet way round the rule on conclusions.
  const isUnnamed =
    report.form === 'markdown' && !report.blocks.some(({ section }) => section === 'conclusion');
  const weak = report.blocks
    .map((block) => (isUnnamed ? sourcesBehind(block, report, sources) : []))
    .filter((behind) => behind.length > 0 && !behind.some(({ primary }) => primary));
  if (weak.length === 0) return flags;
  return [
    ...flags,
    `${report.name} names no conclusion, and has no primary source for ${weak.length} of its claims.`,
  ];
}
