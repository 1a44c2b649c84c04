import type { Place } from '#domain';

/** Where a block stands in its file, as far as the format knows. */
export interface Origin {
  row?: number;
  /** The line on which the block starts. */
  line?: number;
  /** Only needed where the text does not have the file's own line breaks. */
  lastLine?: number;
  /** In JSON, the keys that lead to it. */
  path?: string[];
}

export interface Row extends Origin {
  cells: string[];
}

/** What the formats write a document's blocks to, in reading order. */
export interface Writer {
  /** Starts a page, slide or sheet. No passage spans two. */
  moveTo(place: Pick<Place, 'page' | 'slide' | 'sheet'>): void;
  /** Keeps what follows out of the passage that is being written. */
  endPassage(): void;
  heading(level: number, title: string, origin?: Origin): void;
  /** A `tight` block, such as a list item, follows the one before it without an empty line. */
  text(text: string, origin?: Origin & { tight?: boolean }): void;

  table(header: Row): TableWriter;
}

export interface TableWriter {
  add(row: Row): void;
  end(): void;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function rowText(cells: string[]): string {
  const texts = cells.map((cell) => oneLine(cell).replaceAll('|', '\\|'));
  return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(' | ');
}
