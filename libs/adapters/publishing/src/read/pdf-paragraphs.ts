import { RIGHT_TO_LEFT, runsRightToLeft, WIDE } from '../write/script.js';
import type { Line, PageContent } from './pdf-lines.js';

export interface Paragraph {
  text: string;
  prose: string;
  size: number;
  page: number;
  y: number;
  /** As its last line has it. */
  beforeImage?: boolean;
}

/** The share of a page's height, at its top and its bottom, in which a header or a footer stands. */
const MARGIN = 0.08;
/** Baselines further apart than this many ems belong to different paragraphs. */
const PARAGRAPH_STEP = 1.68;

/** Takes out the lines in the margins that come back on most pages, and gives the first page's. */
export function takeMargins(pages: PageContent[], isOurs: boolean): { header?: string; footer?: string } {
  const found: { header?: string; footer?: string } = {};
  for (const place of ['header', 'footer'] as const) {
    const inMargin = pages.map(({ lines, height }) =>
      lines.filter(({ y }) => (place === 'header' ? y : height - y) < height * MARGIN),
    );
    const keyOf = ({ text }: Line): string => text.replace(/\d+/g, '#');
    const repeats = Map.groupBy(inMargin.flat(), keyOf);
    const taken = new Set(
      inMargin
        .flat()
        .filter((line) => isOurs || (repeats.get(keyOf(line))?.length ?? 0) >= Math.max(2, pages.length / 3)),
    );
    found[place] = inMargin
      .map((lines) =>
        lines
          .filter((line) => taken.has(line))
          .map(({ text }) => text)
          .join(' '),
      )
      .find(Boolean);
    for (const page of pages) page.lines = page.lines.filter((line) => !taken.has(line));
  }
  return found;
}

/** What stood between two lines of a paragraph: a space, or nothing where an address or a word was cut. */
function jointOf(before: Line, after: Line, drawsSpaces: boolean): string {
  if (RIGHT_TO_LEFT.test(before.text + after.text)) return ' ';
  if (drawsSpaces && before.endsInSpace !== undefined) return before.endsInSpace ? ' ' : '';
  return /\S[-/]$/.test(before.text) || (WIDE.test(before.text.slice(-1)) && WIDE.test(after.text[0] ?? ''))
    ? ''
    : ' ';
}

export function paragraphsOf(pages: PageContent[], isOurs: boolean): Paragraph[] {
  const all = pages.flatMap(({ lines }) => lines);
  const drawsSpaces = isOurs || all.filter(({ endsInSpace }) => endsInSpace).length > all.length / 4;
  const rightEdge = all.reduce((most, { right }) => Math.max(most, right), 0);
  const paragraphs: Paragraph[] = [];
  let before: Line | undefined;

  const joint = (line: Line, opensPage: boolean): string | undefined => {
    if (!before || Math.abs(line.size - before.size) > 0.6) return undefined;
    if (!line.prose.trim() && !before.prose.trim() && before.endsInSpace !== false) return undefined;
    const step = (line.y - before.y) / line.size;
    if (opensPage) {
      const isCut =
        (isOurs && before.endsInSpace) === true ||
        (before.right > rightEdge - 2.5 * line.size && !/[.!?:。！？]["”’)」]?$|\t/.test(before.text));
      return isCut ? jointOf(before, line, drawsSpaces) : undefined;
    }
    // Up and to the right is the next cell of a row, unless it is so far up as to be the next column.
    if (step < 0) return line.left > before.right && step > -20 ? '\t' : undefined;
    const isBelow = line.left < before.right || runsRightToLeft(line.text);
    return step < PARAGRAPH_STEP && isBelow ? jointOf(before, line, drawsSpaces) : undefined;
  };

  pages.forEach(({ lines }, page) => {
    lines.forEach((line, index) => {
      const between = joint(line, index === 0);
      const last = paragraphs.at(-1);
      if (last && between !== undefined)
        Object.assign(last, {
          text: last.text + between + line.text,
          prose: last.prose + between + line.prose,
          beforeImage: line.beforeImage,
        });
      else
        paragraphs.push({
          text: line.text,
          prose: line.prose,
          size: line.size,
          page: page + 1,
          y: line.y,
          beforeImage: line.beforeImage,
        });
      before = line;
    });
  });
  return paragraphs;
}
