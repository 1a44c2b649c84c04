import { extractOutline, getMeta, type OutlineItem } from 'unpdf';
import type { DocumentFile } from '#core';
import { type Pdf, withPdf } from './open-pdf.js';
import { contentOf, type PageContent } from './pdf-lines.js';
import { type Paragraph, paragraphsOf, takeMargins } from './pdf-paragraphs.js';
import type { Passage, Reading } from './reading.js';

type Placed = Paragraph & Passage;
interface Bookmark {
  title: string;
  level: number;
  page: number | null;
}

/** Its characters in any order, as right-to-left text comes back in the order in which it was drawn. */
const keyOf = (text: string): string =>
  Array.from(text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '') || text)
    .sort()
    .join('');

const flatten = (items: OutlineItem[], level = 1): Bookmark[] =>
  items.flatMap(({ title, targetPageNumber, items }) => [
    { title, level, page: targetPageNumber },
    ...flatten(items, level + 1),
  ]);

/** A bookmark counts as a heading only where its title is printed on its page. */
function markBookmarked(paragraphs: Placed[], bookmarks: Bookmark[]): void {
  const byPage = Map.groupBy(paragraphs, ({ page }) => page);
  for (const { title, level, page } of bookmarks) {
    const candidates = (byPage.get(page ?? 0) ?? []).filter(
      ({ level, text }) => level === undefined && text.length < 2 * title.length + 20,
    );
    const printed = candidates.filter(({ text }) =>
      [text, text.replace(/^[\d.]+\s+/, '')].some((form) => keyOf(form) === keyOf(title)),
    );
    const [largest] = printed.toSorted((a, b) => b.size - a.size);
    if (largest) Object.assign(largest, { level, text: title });
  }
}

/** With no bookmarks, short paragraphs in larger type than the body's are the headings. */
function markLarge(paragraphs: Placed[]): void {
  const sizeOf = ({ size }: Placed): number => Math.round(size * 2) / 2;
  const amounts = [...Map.groupBy(paragraphs, sizeOf)].map(([size, group]) => ({
    size,
    amount: group.reduce((sum, { text }) => sum + text.length, 0),
  }));
  const body = amounts.toSorted((a, b) => b.amount - a.amount)[0]?.size ?? 0;
  const sizes = amounts
    .map(({ size }) => size)
    .filter((size) => size > body * 1.12)
    .sort((a, b) => b - a);
  for (const paragraph of paragraphs) {
    if (paragraph.text.length < 160 && sizes.includes(sizeOf(paragraph)))
      paragraph.level = sizes.indexOf(sizeOf(paragraph)) + 1;
  }
}

/** Lines that hold a heading's title and a page number. They come before that heading. */
function contentsEntries(paragraphs: Placed[]): Set<Placed> {
  const ahead = new Set<string>();
  const entries = new Set<Placed>();
  for (const paragraph of paragraphs.toReversed()) {
    const { text, level } = paragraph;
    if (level !== undefined) ahead.add(keyOf(text));
    else if (text.length < 600) {
      const titles = [/^(.+?)(?:\t|\s?\.{3})[\s.]*\d+$/, /^\d+\t(.+)$/].flatMap(
        (form) => form.exec(text)?.[1] ?? [],
      );
      if (titles.some((title) => ahead.has(keyOf(title)))) entries.add(paragraph);
    }
  }
  // A table's row may happen to hold a title and a number, but contents stand before nearly all the headings.
  const headings = paragraphs.filter(({ level }) => level);
  const start = headings[Math.min(2, headings.length - 1)];
  const firstEntry = paragraphs.findIndex((paragraph) => entries.has(paragraph));
  if (!start || firstEntry > paragraphs.indexOf(start) || entries.size < Math.min(2, headings.length))
    return new Set();
  const end = paragraphs.findIndex(({ level }, index) => index > firstEntry && level !== undefined);
  return new Set(paragraphs.slice(firstEntry, end).filter((paragraph) => entries.has(paragraph)));
}

interface Tagged {
  role?: string;
  children?: Tagged[];
}
const countTables = ({ role, children = [] }: Tagged): number =>
  children.reduce((sum, inner) => sum + countTables(inner), Number(role === 'Table'));

async function read(pdf: Pdf, reading: Reading): Promise<void> {
  const { info } = await getMeta(pdf);
  const isOurs = info.Creator === 'Musterlog';
  const pages: PageContent[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    reading.tables += countTables(((await page.getStructTree()) as Tagged | null) ?? {});
    pages.push(await contentOf(page));
  }
  Object.assign(reading, takeMargins(pages, isOurs), { pages: pdf.numPages });
  const destinations: unknown = await pdf.getDestinations();
  const marks =
    destinations instanceof Map
      ? [...(destinations as Map<string, unknown>).keys()]
      : Object.keys(destinations ?? {});
  reading.tables += marks.filter((name) => isOurs && /^table-\d+$/.test(name)).length;
  reading.charts = marks.filter((name) => isOurs && /^chart-\d+$/.test(name)).length;
  reading.images = pages.reduce((sum, { images }) => sum + images, 0);

  const paragraphs: Placed[] = paragraphsOf(pages, isOurs);
  markBookmarked(paragraphs, flatten(await extractOutline(pdf)));
  if (!isOurs && paragraphs.every(({ level }) => level === undefined)) markLarge(paragraphs);
  const [opening] = paragraphs;
  if (opening && info.Title && opening.level === undefined && keyOf(opening.text) === keyOf(info.Title))
    Object.assign(opening, { level: 0, text: info.Title });
  const entries = contentsEntries(paragraphs);
  reading.contents = entries.size > 0;
  paragraphs.forEach((paragraph, index) => {
    const next = paragraphs[index + 1];
    const titlesContents = next && entries.has(next) && paragraph.size > next.size && paragraph.level !== 0;
    if (entries.has(paragraph) || titlesContents) return;
    const { text, prose, level } = paragraph;
    // Other programs draw images in any order, so there one fills a heading that is followed by a gap on its page.
    const hasGap = next?.page !== paragraph.page || next.y - paragraph.y > 4 * paragraph.size;
    reading.passages.push({ text: text.replace(/^•\s*/, ''), prose, level });
    const isFilled =
      (isOurs ? paragraph.beforeImage : undefined) ?? (hasGap && pages[paragraph.page - 1]?.images);
    if (level !== undefined && isFilled) reading.passages.push({ text: '', figure: true });
  });
}

export async function readPdf({ content }: DocumentFile, reading: Reading): Promise<void> {
  await withPdf(content, (pdf) => read(pdf, reading));
  if (!Buffer.from(content.subarray(-2048)).includes('%%EOF'))
    reading.problems.push('It is cut off before its end.');
}
