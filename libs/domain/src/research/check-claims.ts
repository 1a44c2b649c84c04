import { onlyNames, type CitedSources, type ReportProblem } from './check-quotations.js';
import { sourceOf, type Report, type ReportBlock } from './read-report.js';
import type { CitedSource } from './reference-list.js';
import { LABEL_WORDS, MASK } from './report-blocks.js';
import { squashed, tidyLine, unescapeMarkdown, wordCount } from './words.js';

export const CLAIM_LIMITS = {
  /** So that one citation cannot cover a page. */
  wordsForCitation: 150,
  /** For a table's head, a picture's text and front matter. */
  labelWords: 60,
  /** Sections that need no citations may hold this many words, or a third of the report if that is more. */
  openWords: 250,
  /** Words in quotation marks are taken for a quotation from this many on. */
  quotedWords: 6,
} as const;

const QUOTED = /"([^"]+)"|“([^“”]+)”|«([^«»]+)»|「([^「」]+)」/g;

const excerpt = ({ text }: ReportBlock): string => `"${tidyLine(text.replaceAll(MASK, ''), 80)}"`;
const citationsIn = (block?: ReportBlock): number =>
  block
    ? block.citations.flatMap(({ cites }) => cites).length +
      block.markers.flatMap(({ numbers }) => numbers).length
    : 0;

/** The stored sources that a block cites, inline or by marker. */
export function sourcesBehind(
  block: ReportBlock,
  { references }: Report,
  sources: CitedSources,
): CitedSource[] {
  const numbers = block.markers.flatMap((marker) => marker.numbers);
  const ids = [
    ...block.citations.flatMap(({ cites }) => cites.map(({ source }) => source)),
    ...references.filter(({ number }) => numbers.includes(number)).map(sourceOf),
  ];
  return [...new Set(ids)].flatMap((id) => sources.get(id ?? '') ?? []);
}

/** Whether a block is an entry in a draft's own list of sources, which compiling replaces. */
export function listsSource({ section, kind, text, citations }: ReportBlock, cited: CitedSource[]): boolean {
  if (section !== 'listing' || kind === 'heading' || wordCount(text) > CLAIM_LIMITS.labelWords) return false;
  if (citations.length === 0)
    return cited.some(({ id, fetched }) => text.includes(id) || text.includes(fetched?.url ?? id));
  return citations
    .flatMap(({ cites }) => cites)
    .every(({ source, quotations }) =>
      onlyNames(
        quotations,
        cited.find(({ id }) => id === source),
      ),
    );
}

function statesNothing(block: ReportBlock, before?: ReportBlock, after?: ReportBlock): boolean {
  const words = wordCount(block.text);
  if (words === 0) return true;
  if (block.kind === 'heading')
    return words <= 2 * LABEL_WORDS && !/[.。]\s+\p{Lu}.*[.。]\s*$/u.test(block.text);
  if (block.kind === 'label') return words <= CLAIM_LIMITS.labelWords;
  // Code and charts have no room for a marker, so they lean on the text beside them.
  if (block.kind === 'code') return citationsIn(before) + citationsIn(after) > 0;
  const leadsIn = /[:：][*_]*\s*$/.test(block.text) && words <= LABEL_WORDS;
  return leadsIn && after !== undefined && after.kind !== 'heading' && citationsIn(block) === 0;
}

function claimProblem(block: ReportBlock, behind: CitedSource[]): string | undefined {
  const count = citationsIn(block);
  if (count === 0 && block.kind === 'code')
    return `the block ${excerpt(block)} needs a citation in the paragraph before or after it.`;
  if (count === 0) {
    return (
      `${excerpt(block)} cites nothing. Add [SOURCE-ID: "its exact words"], or remove it. ` +
      'What tells of the work itself belongs under Method, Limits or Open questions.'
    );
  }
  if (wordCount(block.text) > count * CLAIM_LIMITS.wordsForCitation)
    return `${excerpt(block)} needs a citation for every ${CLAIM_LIMITS.wordsForCitation} words, and has ${count}.`;
  if (block.section === 'conclusion' && behind.length > 0 && !behind.some(({ primary }) => primary)) {
    return (
      `the conclusion ${excerpt(block)} rests only on ${behind.map(({ id }) => id).join(', ')}, which can only ` +
      'point the way. Fetch the original and cite that, or move the point to Open questions.'
    );
  }
  return undefined;
}

/** A true citation must not lend its weight to invented words in quotation marks beside it. */
function quotedProblems({ text }: ReportBlock, behind: CitedSource[]): string[] {
  if (behind.length === 0) return [];
  const prose = text.replace(/`[^`]+`|\]\([^()]*\)/g, '').replace(/\n\s*> ?/g, '\n');
  return [...prose.matchAll(QUOTED)]
    .map((match) => match[0].slice(1, -1).replaceAll(MASK, ''))
    .filter((words) => wordCount(words) >= CLAIM_LIMITS.quotedWords)
    .filter((words) => {
      const readings = [words, unescapeMarkdown(words), words.replace(/[*_]/g, '')];
      return !behind.some(
        (source) =>
          readings.some((reading) => source.text.has(reading)) ||
          squashed(source.title).includes(squashed(words)),
      );
    })
    .map(
      (words) =>
        `"${tidyLine(words, 200)}" stands in quotation marks, but is in no source that its paragraph cites. ` +
        'Quote exactly, or take the marks away.',
    );
}

function openShareProblems({ blocks }: Report): ReportProblem[] {
  const wordsIn = (some: ReportBlock[]): number => some.reduce((sum, { text }) => sum + wordCount(text), 0);
  const open = blocks.filter((block) => block.section === 'open' && citationsIn(block) === 0);
  const [words, allowed] = [wordsIn(open), Math.max(CLAIM_LIMITS.openWords, Math.floor(wordsIn(blocks) / 3))];
  if (words <= allowed) return [];
  const message = `sections such as Method and Limits hold ${words} words with no citation, and may hold ${allowed}. Shorten them, or cite.`;
  return [{ at: open[0]?.start ?? 0, message }];
}

/** Every claim cites, and every conclusion has a primary source. `isVouched` blocks were checked in another file. */
export function checkClaims(
  report: Report,
  sources: CitedSources,
  isVouched: (block: ReportBlock) => boolean,
): ReportProblem[] {
  const { blocks } = report;
  const cited = [...sources.values()];
  const problems = blocks.flatMap((block, index): ReportProblem[] => {
    const at = block.start;
    if (block.kind === 'unclosedCode') return [{ at, message: 'this block of code is never closed.' }];
    if (
      /^\s*\[\d+\]:/m.test(block.text) &&
      block.kind !== 'code' &&
      report.form === 'markdown' &&
      !listsSource(block, cited)
    )
      return [{ at, message: `${excerpt(block)} would turn a marker into a link. Remove it.` }];
    if (isVouched(block) || listsSource(block, cited)) return [];
    const behind = sourcesBehind(block, report, sources);
    const isFree = block.section === 'open' || statesNothing(block, blocks[index - 1], blocks[index + 1]);
    const messages = [isFree ? undefined : claimProblem(block, behind), ...quotedProblems(block, behind)];
    return messages.flatMap((message) => (message ? [{ at, message }] : []));
  });
  return [
    ...problems,
    ...openShareProblems({ ...report, blocks: blocks.filter((block) => !isVouched(block)) }),
  ];
}
