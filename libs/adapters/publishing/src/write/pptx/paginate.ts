import { PublishingError } from '#core';
import { type Block, type Image, plain, type Span, type Table } from '../../source/blocks.js';
import type { Chart } from '../../source/chart.js';
import { fitColumns } from '../column-widths.js';
import { breakable, linesTaken } from '../script.js';

/** The part of a slide under its title, in points. */
export const BODY = { x: 48, y: 104, width: 864, height: 388 };
export const INDENT = 24;
export const GAP = 9;
const TEXT_SIZE = 18;
const MIN_FIGURE_HEIGHT = 250;

export interface Paragraph {
  spans: Span[];
  size: number;
  depth: number;
  marker?: 'bullet' | number;
  quoted?: boolean;
}

export type Item = { height: number } & (
  | { kind: 'text'; paragraphs: Paragraph[] }
  | { kind: 'table'; table: Table; widths: number[]; heights: number[]; fontSize: number }
  | { kind: 'chart'; chart: Chart }
  | Image
);

export interface Page {
  items: Item[];
  notes: string[];
}

const heightOf = ({ spans, size, depth }: Paragraph): number =>
  linesTaken(plain(spans), (BODY.width - INDENT * depth) / size) * size * 1.22 + GAP;

/** Cuts a paragraph that is higher than a slide, between words. */
function slideSized(paragraph: Paragraph): Paragraph[] {
  if (heightOf(paragraph) <= BODY.height) return [paragraph];
  const words = paragraph.spans.flatMap((span) =>
    breakable(span.text)
      .flatMap((word) => word.match(/[^]{1,400}/gu) ?? [])
      .map((text) => ({ ...span, text })),
  );
  const pieces: Paragraph[] = [];
  while (words.length > 0) {
    const piece = { ...paragraph, marker: pieces.length === 0 ? paragraph.marker : undefined };
    let count = 1;
    for (let step = 1024; step >= 1; step /= 2) {
      if (
        count + step <= words.length &&
        heightOf({ ...piece, spans: words.slice(0, count + step) }) <= BODY.height
      )
        count += step;
    }
    pieces.push({ ...piece, spans: words.splice(0, count) });
  }
  return pieces;
}

/** Lays out what stands under one heading, on as many slides as it takes. */
export class Pages {
  private page: Page = { items: [], notes: [] };
  readonly all: Page[] = [this.page];

  constructor(blocks: Block[]) {
    this.add(blocks, { depth: 0 });
  }

  private get room(): number {
    return BODY.height - this.page.items.reduce((sum, { height }) => sum + height, 0);
  }

  private makeRoom(height: number): void {
    if (height > this.room && this.page.items.length > 0)
      this.all.push((this.page = { items: [], notes: [] }));
  }

  private add(blocks: Block[], place: Pick<Paragraph, 'depth' | 'marker' | 'quoted'>): void {
    blocks.forEach((block, index) => {
      const here = {
        ...place,
        size: place.depth > 1 || place.quoted ? 16 : TEXT_SIZE,
        marker: index === 0 ? place.marker : undefined,
      };
      if (block.kind === 'paragraph')
        this.addText({
          ...here,
          spans: block.spans,
          ...(/^\[\d+\] /.test(plain(block.spans)) && { size: 14 }),
        });
      else if (block.kind === 'heading')
        this.addText({ ...here, spans: block.spans.map((span) => ({ ...span, bold: true })) });
      else if (block.kind === 'code')
        this.addText({ ...here, size: 13, spans: [{ text: block.text, code: true }] });
      else if (block.kind === 'quote') this.add(block.blocks, { depth: place.depth + 1, quoted: true });
      else if (block.kind === 'list') {
        block.items.forEach((item, at) =>
          this.add(item, {
            ...place,
            depth: place.depth + 1,
            marker: block.start === undefined ? 'bullet' : block.start + at,
          }),
        );
      } else if (block.kind === 'table') this.addTable(block);
      else if (block.kind === 'notes') this.page.notes.push(block.text);
      else if (block.kind !== 'rule') {
        this.makeRoom(MIN_FIGURE_HEIGHT);
        this.page.items.push({ ...block, height: this.room });
      }
    });
  }

  private addText(whole: Paragraph): void {
    for (const paragraph of slideSized(whole)) {
      const height = heightOf(paragraph);
      this.makeRoom(height);
      const last = this.page.items.at(-1);
      if (last?.kind === 'text') {
        last.paragraphs.push(paragraph);
        last.height += height;
      } else this.page.items.push({ kind: 'text', paragraphs: [paragraph], height });
    }
  }

  /** Every slide that a table runs on to repeats its header. */
  private addTable(table: Table): void {
    const { widths, fontSize } = fitColumns(table, BODY.width, { usual: 14, least: 9 });
    const heights = table.rows.map((row) => {
      const lines = row.map(({ spans }, column) =>
        linesTaken(plain(spans), Math.max(1, ((widths[column] ?? 0) - 14) / fontSize)),
      );
      return Math.max(...lines) * fontSize * 1.22 + 11;
    });
    const [header = 0, ...rest] = heights;
    const tooHigh = rest.findIndex((height) => header + height > BODY.height);
    if (tooHigh >= 0) {
      const start = plain(table.rows[tooHigh + 1]?.[0]?.spans ?? []).slice(0, 40);
      throw new PublishingError(
        `The table row that starts "${start}" is higher than a slide. Shorten its cells, or split it.`,
      );
    }
    const whole = rest.reduce((sum, height) => sum + height, header);
    this.makeRoom(whole <= BODY.height ? whole : header + (rest[0] ?? 0) + (rest[1] ?? 0));
    let next = 1;
    do {
      const first = next;
      let height = header;
      while (next < heights.length && height + (heights[next] ?? 0) <= this.room + 0.01)
        height += heights[next++] ?? 0;
      const rows = [...table.rows.slice(0, 1), ...table.rows.slice(first, next)];
      this.page.items.push({
        kind: 'table',
        table: { ...table, rows },
        widths,
        fontSize,
        heights: [header, ...heights.slice(first, next)],
        height: height + 2 * GAP,
      });
      if (next < heights.length) this.makeRoom(Infinity);
    } while (next < heights.length);
  }
}
