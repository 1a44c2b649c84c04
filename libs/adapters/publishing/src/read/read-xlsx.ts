import type { DocumentFile } from '#core';
import { OfficePackage } from './office-package.js';
import { MONOSPACE, type Reading } from './reading.js';
import { all, child, first, type XmlElement } from './xml.js';

const DAY_MS = 86_400_000;
const BUILT_IN_DATES = /^(1[4-7]|22)$/;

function stringIn(item: XmlElement | undefined): string {
  const texts =
    item?.children.flatMap((part) =>
      part.name === 't' ? [part] : part.name === 'r' ? [...all(part, 't')] : [],
    ) ?? [];
  return texts
    .map(({ text }) => text)
    .join('')
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Each style's number format, without its quoted and bracketed parts. */
function formatsIn(styles: XmlElement | undefined): string[] {
  const custom = new Map(
    all(styles, 'numFmt').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return (child(styles, 'cellXfs')?.children ?? []).map(({ attributes: { numFmtId: id = '0' } }) =>
    (custom.get(id) ?? (BUILT_IN_DATES.test(id) ? 'yyyy' : /^(9|10)$/.test(id) ? '0%' : '')).replace(
      /"[^"]*"|\[[^\]]*\]|\\./g,
      '',
    ),
  );
}

function codeStylesIn(styles: XmlElement | undefined): Set<number> {
  const fonts = (child(styles, 'fonts')?.children ?? []).map((font) => child(font, 'name')?.attributes.val);
  const formats = child(styles, 'cellXfs')?.children ?? [];
  return new Set(
    formats.flatMap(({ attributes }, index) =>
      MONOSPACE.test(fonts[Number(attributes.fontId)] ?? '') ? [index] : [],
    ),
  );
}

function cellReader(
  office: OfficePackage,
  main: string,
  styles: XmlElement | undefined,
): (cell: XmlElement) => string {
  const strings = office
    .related(main, 'sharedStrings')
    .flatMap((part) => office.xml(part).children.map(stringIn));
  const formats = formatsIn(styles);
  const from1904 = /^(1|true)$/.test(child(office.xml(main), 'workbookPr')?.attributes.date1904 ?? '');
  const dayZero = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return (cell) => {
    const { t: type = 'n', s: style = '0' } = cell.attributes;
    const value = child(cell, 'v')?.text ?? '';
    const formula = child(cell, 'f')?.text;
    const format = formats[Number(style)] ?? '';
    if (formula) return `${value} \`fx: ${formula.replaceAll('_xlfn.', '')}\``.trimStart();
    if (type === 's') return strings[Number(value)] ?? '';
    if (type === 'inlineStr') return stringIn(child(cell, 'is'));
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    if (type !== 'n' || value === '') return value;
    const date = new Date(dayZero + Math.round(Number(value) * DAY_MS));
    if (/[yd]/i.test(format) && !Number.isNaN(date.getTime()))
      return date.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
    return format.includes('%') ? `${Number((Number(value) * 100).toPrecision(14))}%` : value;
  };
}

/** Empty cells are not stored, so each goes where its address says. */
function rowText(row: XmlElement, textOf: (cell: XmlElement) => string): string {
  const texts: string[] = [];
  for (const cell of all(row, 'c')) {
    const letters = /^[A-Z]{1,3}/.exec(cell.attributes.r ?? '')?.[0] ?? '';
    const column = Array.from(letters).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
    texts[letters ? column - 1 : texts.length] = textOf(cell);
  }
  return texts.join('\t').trimEnd();
}

/** Without the codes for position and font. Those for the page's number become #. */
const marginText = (element: XmlElement | undefined): string | undefined =>
  element?.text.replace(/&(&|"[^"]*"|\d+|K[\dA-F]{6}|[A-Z])/g, (_, code: string) =>
    code === '&' ? '&' : /^[PN]$/.test(code) ? '#' : ' ',
  );

export async function readXlsx({ content }: DocumentFile, reading: Reading): Promise<void> {
  const office = await OfficePackage.open(content);
  const main = office.verify('workbook', reading.problems);
  const [styles] = office.related(main, 'styles').map((part) => office.xml(part));
  const textOf = cellReader(office, main, styles);
  const codeStyles = codeStylesIn(styles);
  const headings = [...all(office.xml(main), 'definedName')].flatMap(({ attributes, text }) => {
    const [, level, row] = /^Heading(\d)_(\d+)$/.exec(attributes.name ?? '') ?? [];
    return row ? [{ level: Number(level), row, sheet: text.replace(/^'|'?![^!]*$/g, '') }] : [];
  });
  reading.sheets = [];
  for (const {
    attributes: { name = '', 'r:id': id },
  } of all(office.xml(main), 'sheet')) {
    const part = office.byId(main, id);
    if (!part) continue;
    const sheet = office.xml(part);
    const levels = new Map(
      headings.filter((heading) => heading.sheet === name).map(({ row, level }) => [row, level]),
    );
    const rows = [...all(sheet, 'row')].map((row) => ({
      text: rowText(row, textOf),
      prose: rowText(row, (cell) => (codeStyles.has(Number(cell.attributes.s)) ? '' : textOf(cell))),
      level: levels.get(row.attributes.r ?? ''),
    }));
    const drawings = office.related(part, 'drawing').map((drawing) => office.xml(drawing));
    reading.sheets.push(name);
    if (levels.size === 0) reading.passages.push({ text: name, level: 1 });
    const isChartData = drawings.some((drawing) => first(drawing, 'chart'));
    if (levels.size === 0 && !isChartData && rows.filter(({ text }) => text).length > 1)
      reading.addFigure('tables');
    for (const drawing of drawings) {
      all(drawing, 'chart').forEach(() => reading.addFigure('charts'));
      all(drawing, 'pic').forEach(() => reading.addFigure('images'));
    }
    for (const row of rows) reading.passages.push(row);
    reading.header ??= marginText(first(child(sheet, 'headerFooter'), 'oddHeader'));
    reading.footer ??= marginText(first(child(sheet, 'headerFooter'), 'oddFooter'));
  }
}
