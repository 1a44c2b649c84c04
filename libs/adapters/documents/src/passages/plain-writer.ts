import { oneLine, rowText, type Origin, type Row, type TableWriter, type Writer } from './writer.js';

/** Joins blocks into one text, with nothing repeated or cut. */
export class PlainWriter implements Writer {
  private readonly parts: string[] = [];
  firstHeading?: string;

  moveTo(): void {
    // Plain text has no places.
  }

  endPassage(): void {
    // Nor has it passages.
  }

  heading(_level: number, title: string): void {
    this.firstHeading ||= oneLine(title);
    this.text(oneLine(title));
  }

  text(text: string, { tight }: Origin & { tight?: boolean } = {}): void {
    if (text.trim()) this.parts.push(tight ? '\n' : '\n\n', text.trimEnd());
  }

  table(header: Row): TableWriter {
    this.text(rowText(header.cells));
    return { add: ({ cells }) => this.text(rowText(cells), { tight: true }), end: () => undefined };
  }

  finish(): string {
    return this.parts.join('').trim().toWellFormed();
  }
}
