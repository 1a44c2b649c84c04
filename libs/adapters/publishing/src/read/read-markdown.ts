import { type DocumentFile, PublishingError } from '#core';
import { type Block, everyBlock, plain, type Span } from '../source/blocks.js';
import { type Manuscript, readManuscript } from '../source/manuscript.js';
import { everyNode } from '../source/parse-source.js';
import { Damage, type Passage, type Reading } from './reading.js';

/** How a chart is named once it has been written out as an image. */
const DRAWN_CHART = /-chart-\d+\.svg$/;

const passageOf = (spans: Span[]): Passage => ({
  text: plain(spans),
  prose: plain(spans.filter(({ code }) => !code)),
});

function isContents(block: Block): boolean {
  if (block.kind !== 'list') return false;
  return everyBlock([block]).every(
    (inner) =>
      inner.kind === 'list' ||
      (inner.kind === 'paragraph' && inner.spans.every(({ link }) => link?.startsWith('#'))),
  );
}

function open(file: DocumentFile): Manuscript {
  try {
    return readManuscript([file]);
  } catch (error) {
    throw error instanceof PublishingError ? new Damage(error.message) : error;
  }
}

export function readMarkdown(file: DocumentFile, reading: Reading): void {
  const { title, subtitle, byline, header, footer, contents, blocks, sources } = open(file);
  Object.assign(reading, { header, footer, contents: contents !== undefined || blocks.some(isContents) });
  if (title) reading.passages.push({ text: title, level: 0 });
  reading.passages.push({ text: subtitle ?? '' }, { text: byline });
  reading.charts += sources
    .flatMap(({ tree }) => [...everyNode(tree)])
    .filter(
      (node) => node.type === 'code' && node.lang === 'mermaid' && /^\s*(pie|xychart)/.test(node.value),
    ).length;
  for (const block of everyBlock(blocks.filter((block) => !isContents(block)))) {
    if (block.kind === 'heading') reading.passages.push({ ...passageOf(block.spans), level: block.level });
    else if (block.kind === 'paragraph') reading.passages.push(passageOf(block.spans));
    else if (block.kind === 'code') reading.passages.push({ text: block.text, prose: '' });
    else if (block.kind === 'chart') reading.addFigure('charts');
    else if (block.kind === 'image') {
      reading.addFigure(DRAWN_CHART.test(block.places[0] ?? '') ? 'charts' : 'images');
      reading.linkedImages.push(block.places);
      if (!DRAWN_CHART.test(block.places[0] ?? '')) reading.passages.push({ text: block.caption });
    } else if (block.kind === 'table') {
      reading.addFigure('tables');
      for (const row of block.rows)
        reading.passages.push(
          passageOf(row.flatMap(({ spans }, column) => (column > 0 ? [{ text: '\t' }, ...spans] : spans))),
        );
    }
  }
}
