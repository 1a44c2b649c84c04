/** In the name of a font that code is set in. */
export const MONOSPACE = /consolas|courier|menlo|mono(?!type)/i;

/** A heading, a paragraph, a table's row or a figure. */
export interface Passage {
  text: string;
  /** The text without its code, where it has any. */
  prose?: string;
  /** Set for a heading. The document's title has level 0. */
  level?: number;
  /** A table, a chart or an image stands here. */
  figure?: boolean;
}

/** What the reader of a format fills in. */
export class Reading {
  readonly problems: string[] = [];
  readonly passages: Passage[] = [];
  readonly linkedImages: string[][] = [];
  tables = 0;
  charts = 0;
  images = 0;
  contents = false;
  pages?: number;
  sheets?: string[];
  header?: string;
  footer?: string;

  addFigure(kind: 'tables' | 'charts' | 'images'): void {
    this[kind]++;
    this.passages.push({ text: '', figure: true });
  }
}

/** The file cannot be read any further. */
export class Damage extends Error {}
