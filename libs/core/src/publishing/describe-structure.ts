import type { Inspection } from './publisher.js';

export const counted = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** One line, such as `3 pages, 5 headings, 1 table, 0 charts, 0 images, 812 words, contents`. */
export function describeStructure(found: Inspection): string {
  return [
    found.pages !== undefined && counted(found.pages, found.format === 'pptx' ? 'slide' : 'page'),
    found.sheets && counted(found.sheets.length, 'sheet'),
    counted(found.headings.length, 'heading'),
    counted(found.tables, 'table'),
    counted(found.charts, 'chart'),
    counted(found.images, 'image'),
    counted(found.words, 'word'),
    found.contents && 'contents',
    found.header && 'a header',
    found.footer && 'a footer',
  ]
    .filter(Boolean)
    .join(', ');
}
