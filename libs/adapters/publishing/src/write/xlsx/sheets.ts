import type { CellObject, Image } from 'write-excel-file/node';
import { type Block, plain, type Table } from '../../source/blocks.js';
import type { Chart } from '../../source/chart.js';
import { fitted, type Illustrated } from '../pictures.js';
import { linesTaken, runsRightToLeft, widthInEms } from '../script.js';
import { directionOf } from '../table-direction.js';
import { ACCENT, MUTED, OFFICE_CODE_FONT, RULE, WHITE } from '../theme.js';
import { NAMES_THINGS, textCell, valueCell } from './cells.js';

export interface Sheet {
  name: string;
  rows: CellObject[][];
  /** In characters. */
  widths: number[];
  rightToLeft?: boolean;
  chart?: Chart;
  /** Only the sheet of text has these. */
  text?: { images: Image[]; headings: { row: number; level: number }[] };
}

const MAX_NAME = 31;
const MAX_ROW_HEIGHT = 409;
const MAX_WIDTH = 60;
const TEXT_COLUMN = 76;
const EMS_PER_CHARACTER = 0.55;
const HEADER = { fontWeight: 'bold', textColor: `#${WHITE}`, backgroundColor: `#${ACCENT}` } as const;
const RULED = { bottomBorderStyle: 'thin', bottomBorderColor: `#${RULE}` } as const;

const widthFor = (texts: string[]): number =>
  Math.min(
    MAX_WIDTH,
    texts.reduce((most, text) => Math.max(most, widthInEms(text) / EMS_PER_CHARACTER), 8) + 5,
  );

/** A row of one line gets room above and below it. The height of any other is left to the program that opens it. */
function spaced(row: CellObject[]): CellObject[] {
  const wraps = row.some(
    ({ value }) => typeof value === 'string' && (value.includes('\n') || widthFor([value]) === MAX_WIDTH),
  );
  return wraps ? row : row.map((cell) => ({ ...cell, height: 20, alignVertical: 'center' }));
}

/** The table starts at A1, so that a formula's references are what its writer counted. */
function tableSheet(table: Table, language: string | undefined): Omit<Sheet, 'name'> {
  const { rows } = table;
  const { turned, sides: align } = directionOf(table);
  const titles = align.map((_, column) => plain(rows[0]?.[column]?.spans ?? []));
  // One 007 shows that the column's 120 is no amount either.
  const namesThings = titles.map(
    (title, column) =>
      NAMES_THINGS.test(title) || rows.slice(1).some((row) => /^0\d+$/.test(plain(row[column]?.spans ?? []))),
  );
  return {
    rightToLeft: turned,
    widths: align.map((_, column) =>
      widthFor(rows.map((row) => plain(row[column]?.spans ?? []).slice(0, row[column]?.formula ? 16 : 200))),
    ),
    rows: rows.map((row, index) =>
      row.map((cell, column) => ({
        ...valueCell(cell, language, index === 0 || (namesThings[column] ?? false)),
        ...(cell.spans.length > 0 && cell.spans.every(({ bold }) => bold) && { fontWeight: 'bold' }),
        ...(index === 0 ? HEADER : RULED),
        align: align[column],
        indent: 1,
      })),
    ),
  };
}

function chartSheet(chart: Chart): Omit<Sheet, 'name'> {
  const header = [chart.unit || ' ', ...chart.series.map(({ name }) => name)].map(
    (text, column): CellObject => ({ ...textCell(text), ...HEADER, align: column > 0 ? 'right' : 'left' }),
  );
  const rows = chart.labels.map((label, index) =>
    [textCell(label), ...chart.series.map(({ values }) => ({ value: values[index] ?? undefined }))].map(
      (cell) => ({ ...cell, ...RULED }),
    ),
  );
  return {
    chart,
    rows: [header, ...rows],
    widths: [widthFor([chart.unit, ...chart.labels]), ...chart.series.map(({ name }) => widthFor([name]))],
  };
}

/** A sheet for each table and chart, and a last one for the text around them. */
export class Workbook {
  readonly sheets: Sheet[] = [];
  private readonly rows: CellObject[][] = [];
  private readonly text: NonNullable<Sheet['text']> = { images: [], headings: [] };
  /** Excel keeps the name History for itself. */
  private readonly taken = new Set(['history']);
  private heading: string;
  private hasProse = false;

  constructor(private readonly document: Illustrated) {
    const { title, subtitle, byline } = document;
    this.heading = title ?? 'Table';
    if (title) this.addHeading(title, 0);
    for (const line of [subtitle, byline]) if (line) this.addLine(line, { textColor: `#${MUTED}` });
    this.addBlocks(document.blocks, 0);
    const namesSayAll =
      this.text.headings.length === this.sheets.length &&
      this.text.headings.every(
        ({ row }, index) => this.rows[row - 1]?.[0]?.value === this.sheets[index]?.name,
      );
    if (this.hasProse || (!namesSayAll && this.text.headings.length > 0) || this.sheets.length === 0) {
      this.sheets.push({
        name: this.freeName('Text'),
        rows: this.rows,
        widths: [TEXT_COLUMN],
        rightToLeft: runsRightToLeft(String(this.rows[0]?.[0]?.value)),
        text: this.text,
      });
    }
  }

  private freeName(wanted: string): string {
    const clean = wanted.replace(/[\\/?*[\]:]/g, ' ').replace(/\s+/g, ' ');
    for (let copy = 1; ; copy++) {
      const suffix = copy > 1 ? ` ${copy}` : '';
      const name =
        (clean.slice(0, MAX_NAME - suffix.length).replace(/^[' ]+|[' \p{Surrogate}]+$/gu, '') || 'Table') +
        suffix;
      if (this.taken.has(name.toLowerCase())) continue;
      this.taken.add(name.toLowerCase());
      return name;
    }
  }

  private addRow(text: string, look: CellObject): void {
    const lines = linesTaken(text, (TEXT_COLUMN * EMS_PER_CHARACTER * 11) / (look.fontSize ?? 11) - 4);
    const height = Math.min(MAX_ROW_HEIGHT, lines * (look.fontSize ?? 11) * 1.35 + 6);
    this.rows.push([{ ...textCell(text), height, ...look }]);
  }

  private addLine(text: string, look: CellObject = {}): void {
    this.hasProse = true;
    this.addRow(text, look);
  }

  private addHeading(text: string, level: number): void {
    this.addRow(text, { fontWeight: 'bold', textColor: `#${ACCENT}`, fontSize: [20, 15, 13][level] ?? 11 });
    this.text.headings.push({ row: this.rows.length, level });
    this.heading = text;
  }

  private addSheet(name: string, sheet: Omit<Sheet, 'name'>): void {
    const free = this.freeName(name);
    this.sheets.push({ ...sheet, rows: sheet.rows.map(spaced), name: free });
    this.addRow(`→ ${free}`, { textColor: `#${MUTED}`, fontStyle: 'italic' });
  }

  private addBlocks(blocks: Block[], indent: number, marker = ''): void {
    blocks.forEach((block, index) => {
      const turned = block.kind === 'paragraph' && runsRightToLeft(plain(block.spans));
      const look: CellObject = indent > 0 ? { indent, align: turned ? 'right' : 'left' } : {};
      if (block.kind === 'heading') this.addHeading(plain(block.spans), block.level);
      else if (block.kind === 'paragraph')
        this.addLine((index === 0 ? marker : '') + plain(block.spans), look);
      else if (block.kind === 'code') this.addLine(block.text, { ...look, fontFamily: OFFICE_CODE_FONT });
      else if (block.kind === 'quote') this.addBlocks(block.blocks, indent + 2);
      else if (block.kind === 'table') this.addSheet(this.heading, tableSheet(block, this.document.language));
      else if (block.kind === 'chart') this.addSheet(block.chart.title || 'Chart', chartSheet(block.chart));
      else if (block.kind === 'list') {
        block.items.forEach((item, at) =>
          this.addBlocks(item, indent + 1, block.start === undefined ? '• ' : `${block.start + at}. `),
        );
      } else if (block.kind === 'image') {
        const picture = this.document.pictureOf(block);
        const { width, height } = fitted(picture, 480, 380);
        this.addLine(' ', { height: height + 8 });
        const size = { width: Math.ceil(width / 0.75), height: Math.ceil(height / 0.75), dpi: 96 };
        this.text.images.push({
          ...size,
          content: picture.content,
          contentType: `image/${picture.type}`,
          anchor: { row: this.rows.length, column: 1 },
          description: block.caption,
        });
        if (block.caption) this.addLine(block.caption, { textColor: `#${MUTED}` });
      }
    });
  }
}
