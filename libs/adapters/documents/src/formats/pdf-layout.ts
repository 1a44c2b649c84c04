import type { Writer } from '../passages/writer.js';
import { separatorBetween, type Line, type Run } from './pdf-lines.js';

const MIN_TABLE_ROWS = 3;
/** How many lines of a page's header or footer may stand between the parts of one table. */
const MARGIN_LINES = 2;

const overlap = (a: Run, b: Run): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const texts = (line: Line): string[] => line.map(({ text }) => text);

/** A row with empty cells has fewer runs than the header, so each goes under the name nearest to it. */
function cellsUnder(header: Line, row: Line): string[] {
  if (row.length >= header.length) return texts(row);
  const cells = header.map(() => '');
  for (const run of row) {
    const overlaps = header.map((name) => overlap(name, run));
    const column = overlaps.indexOf(Math.max(...overlaps));
    cells[column] = `${cells[column] ?? ''} ${run.text}`;
  }
  return cells;
}

function isAligned(above: Line, below: Line): boolean {
  return (
    above.length === below.length && above.every((run, at) => overlap(run, below[at] ?? run) > -run.size)
  );
}

function prose(lines: Line[]): string[] {
  const runs = lines.map((line) => ({
    ...line[0],
    text: texts(line).join(' '),
    right: line.at(-1)?.right ?? 0,
  }));
  const paragraphs: string[] = [];
  let text = '';
  for (const [index, run] of runs.entries()) {
    text += run.text;
    const next = runs[index + 1];
    const step = next ? (next.y - run.y) / run.size : 0;
    if (!next || step < 0 || step > 1.7 || Math.abs(next.size - run.size) > 1) {
      paragraphs.push(text);
      text = '';
      continue;
    }
    // A line was wrapped if it is long, and ends about where its neighbours do.
    const edge = Math.max(next.right, runs[index - 1]?.right ?? 0);
    const isWrapped = run.right - run.left > 12 * run.size && edge - run.right < 8 * run.size;
    text += isWrapped && !/^[•◦▪]/.test(next.text) ? separatorBetween(run.text, next.text) : '\n';
  }
  return paragraphs;
}

/** A PDF has no tables, only text in columns. This finds them, and follows one from page to page. */
export class PdfLayout {
  private unfinished?: { header: Line; lastRow: Line };

  constructor(private readonly writer: Writer) {}

  writePage(page: number, lines: Line[]): void {
    this.writer.moveTo({ page });
    const carried = this.unfinished;
    this.unfinished = undefined;
    let written = 0;
    for (let start = 0, end = 0; start < lines.length; start = ++end) {
      while ((lines[end]?.length ?? 0) > 1) end++;
      const rows = lines.slice(start, end);
      const [first, lastRow] = [rows[0], rows.at(-1)];
      if (!first || !lastRow) continue;
      const continues =
        carried && written === 0 && start <= MARGIN_LINES && isAligned(carried.lastRow, first);
      if (!continues && rows.length < MIN_TABLE_ROWS) continue;
      // A first row with no digit, after rows that had some, names the columns of a new table.
      const isNew =
        !continues || (/\d/.test(texts(carried.lastRow).join()) && !/\d/.test(texts(first).join()));
      const header = isNew ? first : carried.header;
      this.writeProse(lines.slice(written, start));
      const table = this.writer.table({ cells: texts(header) });
      if (texts(first).join() === texts(header).join()) rows.shift();
      for (const row of rows) table.add({ cells: cellsUnder(header, row) });
      table.end();
      written = end;
      if (lines.length - end <= MARGIN_LINES) this.unfinished = { header, lastRow };
    }
    this.writeProse(lines.slice(written));
  }

  private writeProse(lines: Line[]): void {
    for (const paragraph of prose(lines)) this.writer.text(paragraph);
  }
}
