import { writeGrid } from '../passages/grid.js';
import type { Archive } from './archive.js';
import { count, isCell, scanContent } from './odf-text.js';
import { writeSlide, type Slide } from './slide.js';
import type { Source } from './source.js';

/** Frames that repeat on every slide. */
const FURNITURE = ['page-number', 'date-time', 'footer', 'header'];

/** Text documents and presentations share their paragraphs, lists and tables. */
export async function read({ writer }: Source, archive: Archive): Promise<void> {
  let slide: Slide | undefined;
  let [slides, lists, tables, repeats] = [0, 0, 0, 1];
  let [frame, marker] = ['', ''];
  let [isNotes, followsItem] = [false, false];
  let rows: string[][] = [];
  let cell: string[] = [];
  const blocks = (): Slide['body'] | undefined => (isNotes ? slide?.notes : slide?.body);
  await scanContent(archive, {
    open: (name, attributes) => {
      if (name === 'draw:page') slide = { title: [], body: [], notes: [] };
      else if (name === 'presentation:notes') isNotes = true;
      else if (name.startsWith('draw:')) frame ||= attributes['presentation:class'] ?? '';
      else if (name === 'text:list') lists++;
      else if (name === 'text:list-item') marker = `${'  '.repeat(Math.max(0, lists - 1))}- `;
      else if (name === 'table:table') tables++;
      // A table inside a table is part of its cell's text.
      else if (tables === 1 && name === 'table:table-row') rows.push([]);
      else if (tables === 1 && isCell(name)) {
        [cell, repeats] = [[], count(attributes['table:number-columns-repeated'], 1000)];
      }
    },
    paragraph: (text, level) => {
      if (FURNITURE.includes(frame)) return;
      if (tables > 0) cell.push(text);
      else if (slide) (frame === 'title' ? slide.title : blocks())?.push(text);
      else if (level) writer.heading(level, text);
      else writer.text(marker + text, { tight: followsItem });
      [marker, followsItem] = ['', lists > 0 && !level];
    },
    close: (name) => {
      if (name === 'draw:page' && slide) writeSlide(writer, ++slides, slide);
      else if (name === 'presentation:notes') isNotes = false;
      else if (name === 'draw:frame' || name === 'draw:custom-shape' || name === 'draw:page-thumbnail')
        frame = '';
      else if (name === 'text:list' && --lists === 0) [marker, followsItem] = ['', false];
      else if (tables === 1 && isCell(name))
        rows.at(-1)?.push(...Array<string>(repeats).fill(cell.join(' ')));
      else if (name === 'table:table' && --tables === 0) {
        if (slide) blocks()?.push(rows);
        else writeGrid(writer, rows);
        rows = [];
      }
    },
  });
}
