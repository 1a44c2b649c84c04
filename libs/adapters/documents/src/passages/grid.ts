import { rowText, type Row, type TableWriter, type Writer } from './writer.js';

/** How many filled rows are looked at to find the header. */
const SAMPLE = 30;
/** A first row with a cell longer than this is prose in a box. */
const MAX_LABEL = 300;

const isFigure = (cell: string): boolean => /\d/.test(cell) && !/\p{L}/u.test(cell);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
const extent = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;
const indent = ({ cells }: Row): number => cells.findIndex(Boolean);
const isLabels = (row: Row): boolean => filled(row) > 1 && !row.cells.some(isFigure);

/** The most frequent number, or the largest of those that are as frequent. */
export function commonest(numbers: number[]): number {
  const groups = [...Map.groupBy(numbers, (value) => value)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || b - a)[0]?.[0] ?? 0;
}

/** Titles and notes above a table stop short of its last column. The header is the first row that does not. */
function headerIndex(rows: Row[]): number {
  const width = commonest(rows.filter((row) => filled(row) > 1).map(extent));
  const index = rows.findIndex((row) => filled(row) > 1 && extent(row) >= width);
  const [above, found] = [rows[index - 1], rows[index]];
  if (!found) return 0;
  const below = rows.slice(index);
  const isList = index > 3 && below.filter((row) => filled(row) > 1).length === 1;
  if (isList) return 0;
  const lacksLastName = above && isLabels(above) && !isLabels(found) && filled(above) * 2 > filled(found);
  return lacksLastName ? index - 1 : index;
}

/** Takes rows as people lay them out, with titles, gaps and margins, and writes them as tables under their headers. */
export class Grid {
  private sample: Row[] = [];
  private table?: TableWriter;
  private margin = 0;
  private previous?: Row;

  constructor(private readonly writer: Writer) {}

  add(raw: Row): void {
    const row = { ...raw, cells: Array.from(raw.cells, (cell?: string) => cell?.trim() ?? '') };
    if (!row.cells.some(Boolean)) return;
    if (this.startsAnotherTable(row)) this.end();
    if (filled(row) > 1) this.previous = row;
    if (this.table) this.table.add(this.withoutMargin(row));
    else if (this.sample.push(row) === SAMPLE) this.begin();
  }

  end(): void {
    if (!this.table) this.begin();
    this.table?.end();
    this.table = undefined;
  }

  /** After a gap, names stand in every column that held figures. */
  private startsAnotherTable(row: Row): boolean {
    const { previous } = this;
    if (previous?.row === undefined || row.row === undefined || row.row === previous.row + 1) return false;
    if (!isLabels(row) || (!this.table && this.sample.filter(isLabels).length === 0)) return false;
    const underFigures = row.cells.filter((_, column) => isFigure(previous.cells[column] ?? ''));
    return underFigures.length > 0 && underFigures.every((cell) => /\p{L}{2}/u.test(cell));
  }

  private begin(): void {
    const titles = this.sample;
    const rows = titles.splice(headerIndex(titles));
    this.sample = [];
    const [header] = rows;
    if (!header) return;
    // In a sheet, a table's passages are the same whatever stands above it.
    const standsAlone = header.row !== undefined;
    if (standsAlone) this.writer.endPassage();
    for (const title of titles) this.writeAsText(title);
    if (standsAlone) this.writer.endPassage();
    this.margin = Math.min(...rows.map(indent));
    if (header.cells.some((cell) => cell.length > MAX_LABEL)) {
      this.table = { add: (row) => this.writeAsText(row), end: () => undefined };
    } else {
      this.table = this.writer.table(this.withoutMargin(header));
      rows.shift();
    }
    for (const row of rows) this.table.add(this.withoutMargin(row));
  }

  private writeAsText(row: Row): void {
    this.writer.text(rowText(row.cells.filter(Boolean)), row);
  }

  private withoutMargin(row: Row): Row {
    return this.margin ? { ...row, cells: row.cells.slice(Math.min(this.margin, indent(row))) } : row;
  }
}

export function writeGrid(writer: Writer, rows: string[][]): void {
  const grid = new Grid(writer);
  for (const cells of rows) grid.add({ cells });
  grid.end();
}
