import { writeGrid } from '../passages/grid.js';
import type { Writer } from '../passages/writer.js';

/** A paragraph, or a table's rows. */
export type Block = string | string[][];

export interface Slide {
  title: string[];
  body: Block[];
  notes: Block[];
}

function writeBlocks(writer: Writer, blocks: Block[]): void {
  for (const [index, block] of blocks.entries()) {
    if (typeof block === 'string') writer.text(block, { tight: typeof blocks[index - 1] === 'string' });
    else writeGrid(writer, block);
  }
}

/** The title comes first, wherever it lies among the slide's shapes. */
export function writeSlide(writer: Writer, number: number, { title, body, notes }: Slide): void {
  writer.moveTo({ slide: number });
  writer.heading(1, title.join(' '));
  writeBlocks(writer, body);
  if (notes.length > 0) writeBlocks(writer, ['Speaker notes:', ...notes]);
}
