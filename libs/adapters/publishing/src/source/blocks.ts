import type { Chart } from './chart.js';

/** A stretch of text in one style. A line break is a span whose text is `\n`. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
  raised?: boolean;
  /** An http, https or mailto address, or `#` and the id of a heading. */
  link?: string;
}

export interface Cell {
  /** What every format shows, but for a spreadsheet where there is a formula. */
  spans: Span[];
  /** Without its `=`. */
  formula?: string;
}

export type Alignment = 'left' | 'center' | 'right';

export interface Heading {
  kind: 'heading';
  level: number;
  spans: Span[];
  id: string;
}

/** The first row is the header, and every row has a cell for each column. */
export interface Table {
  kind: 'table';
  align: Alignment[];
  rows: Cell[][];
}

export interface Image {
  kind: 'image';
  /** Where in the workspace it may be: beside its source, or else from the root. */
  places: string[];
  caption: string;
}

export interface List {
  kind: 'list';
  /** The first item's number. Absent for bullets. */
  start?: number;
  items: Block[][];
}

/** The Markdown syntax tree, cut down to what every format can show. */
export type Block =
  | Heading
  | Table
  | Image
  | List
  | { kind: 'paragraph'; spans: Span[] }
  | { kind: 'quote'; blocks: Block[] }
  | { kind: 'code'; text: string }
  | { kind: 'notes'; text: string }
  | { kind: 'chart'; chart: Chart }
  | { kind: 'rule' };

export const plain = (spans: Span[]): string => spans.map(({ text }) => text).join('');

/** Every block, those inside lists and quotations too, in reading order. */
export function* everyBlock(blocks: Block[]): Generator<Block> {
  for (const block of blocks) {
    yield block;
    if (block.kind === 'quote') yield* everyBlock(block.blocks);
    if (block.kind === 'list') yield* everyBlock(block.items.flat());
  }
}

export const headingsIn = (blocks: Block[]): Heading[] =>
  [...everyBlock(blocks)].filter((block) => block.kind === 'heading');
