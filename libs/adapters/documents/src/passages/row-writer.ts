import type { Passage, Place } from '#domain';
import { tooMuchText } from './passage-writer.js';
import type { Row, TableWriter, Writer } from './writer.js';

/** Makes one passage of each row of a table, with each cell under its column's name. All other text is left out. */
export class RowWriter implements Writer {
  private readonly rows: Passage[] = [];
  private place: Place = {};
  private characters = 0;

  constructor(private readonly maxCharacters: number) {}

  moveTo(place: Place): void {
    this.place = place;
  }

  endPassage = (): undefined => undefined;
  heading = this.endPassage;
  text = this.endPassage;

  table(header: Row): TableWriter {
    const nameOf = (column: number): string => (header.cells[column] ?? '') || `Column ${column + 1}`;
    const add = ({ cells, row }: Row): void => {
      const named = cells.flatMap((cell, column) => (cell ? `${nameOf(column)}: ${cell}` : []));
      const text = named.join('\n').toWellFormed().normalize();
      this.characters += text.length;
      if (this.characters > this.maxCharacters) throw tooMuchText(this.maxCharacters);
      this.rows.push({ text, place: { ...this.place, ...(row !== undefined && { rows: [row, row] }) } });
    };
    return { add, end: this.endPassage };
  }

  finish(): Passage[] {
    return this.rows;
  }
}
