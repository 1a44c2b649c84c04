import { Grid } from '../passages/grid.js';
import { damaged } from '../refusal.js';
import { relationId, type Archive, type Attributes } from './archive.js';
import { dateText, numberText } from './cell-values.js';
import type { Source } from './source.js';
import { numberStyles, type NumberStyle } from './xlsx-formats.js';

interface Workbook {
  strings: string[];
  styles: NumberStyle[];
  /** How many formulas were saved without a result. */
  uncalculated: number;
}

function unescape(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** From 0, for a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (const letter of /^[A-Z]{1,3}/.exec(reference)?.[0] ?? 'A')
    column = column * 26 + parseInt(letter, 36) - 9;
  return column - 1;
}

/** Gathers a cell's or a shared string's text, without the phonetic readings (`rPh`) of Japanese words. */
class CellText {
  value = '';
  formula?: string;
  private element = '';
  private isPhonetic = false;

  open(name: string): void {
    this.element = name;
    if (name === 'rPh') this.isPhonetic = true;
    else if (name === 'f') this.formula = '';
    else if (name === 'c' || name === 'si') [this.value, this.formula] = ['', undefined];
  }

  close(name: string): void {
    this.element = '';
    if (name === 'rPh') this.isPhonetic = false;
  }

  readonly text = (text: string): void => {
    if (this.element === 'f') this.formula = text;
    else if ((this.element === 'v' || this.element === 't') && !this.isPhonetic) this.value += text;
  };
}

async function sharedStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const cell = new CellText();
  await archive.scan(part, {
    open: (name) => cell.open(name),
    text: cell.text,
    close: (name) => {
      cell.close(name);
      if (name === 'si') strings.push(unescape(cell.value));
    },
  });
  return strings;
}

function valueOf(
  { value, formula }: CellText,
  { t: type = 'n', s: style }: Attributes,
  book: Workbook,
): string {
  if (!value) {
    if (formula === undefined || type === 'str') return '';
    book.uncalculated++;
    return `=${formula}`;
  }
  if (type === 's') {
    const text = book.strings[Number(value)];
    if (text === undefined) throw damaged('the text of a cell is missing');
    return text;
  }
  if (type === 'b') return value === '0' || value === 'false' ? 'FALSE' : 'TRUE';
  if (type === 'd') return dateText(value);
  if (type !== 'n' || Number.isNaN(Number(value))) return unescape(value);
  return (book.styles[Number(style ?? 0)] ?? numberText)(Number(value));
}

async function readSheet(archive: Archive, part: string, book: Workbook, grid: Grid): Promise<void> {
  const cell = new CellText();
  let attributes: Attributes = {};
  let cells: string[] = [];
  let [row, column] = [0, 0];
  await archive.scan(part, {
    open: (name, given) => {
      cell.open(name);
      if (name === 'row') [row, column, cells] = [Number(given.r) || row + 1, -1, []];
      else if (name === 'c') [attributes, column] = [given, given.r ? columnOf(given.r) : column + 1];
    },
    text: cell.text,
    close: (name) => {
      cell.close(name);
      const value = name === 'c' && valueOf(cell, attributes, book);
      if (value) cells[column] = value;
      if (name === 'row') grid.add({ cells, row });
    },
  });
  grid.end();
}

export async function read({ writer, warn }: Source, archive: Archive): Promise<void> {
  const main = await archive.mainPart();
  const relations = await archive.relations(main);
  const sheets: { name: string; id?: string }[] = [];
  let from1904 = false;
  await archive.scan(main, {
    open: (name, attributes) => {
      if (name === 'workbookPr') from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name === 'sheet') sheets.push({ name: attributes.name ?? '', id: relationId(attributes) });
    },
  });
  const [strings, styles] = ['sharedStrings', 'styles'].map((wanted) =>
    relations.find(({ type, part }) => type === wanted && archive.has(part)),
  );
  const book: Workbook = {
    strings: strings ? await sharedStrings(archive, strings.part) : [],
    styles: styles ? await numberStyles(archive, styles.part, from1904) : [],
    uncalculated: 0,
  };
  for (const sheet of sheets) {
    const relation = relations.find(({ id }) => id === sheet.id);
    if (relation?.type !== 'worksheet') continue;
    writer.moveTo({ sheet: sheet.name });
    await readSheet(archive, relation.part, book, new Grid(writer));
  }
  if (book.uncalculated > 0) {
    warn(
      `Formulas without a saved result (${book.uncalculated}) are shown as formulas. Open the file in a spreadsheet program, and save it again.`,
    );
  }
}
