import { format, getFormatInfo } from 'numfmt';
import type { Archive } from './archive.js';
import { dateText, numberText, percentText } from './cell-values.js';

export type NumberStyle = (value: number) => string;

const DAYS_FROM_1900_TO_1904 = 1462;

/** A pattern of the same kind as the built-in format `id`. Those from 27 to 58 are East Asian. */
function builtIn(id: number): string {
  const within = (from: number, to: number): boolean => id >= from && id <= to;
  if (within(9, 10)) return '0%';
  if (within(18, 21) || within(32, 33) || within(45, 47)) return 'h:mm';
  if (within(14, 22) || within(27, 36) || within(50, 58)) return 'yyyy-mm-dd';
  return 'General';
}

/** A cell's look is followed only where it carries meaning: a date, a share, a currency or leading zeros. */
function styleOf(pattern: string, dateOffset: number): NumberStyle {
  const { type, isDate, isPercent } = getFormatInfo(pattern);
  const shown = (as: string, value: number): string =>
    format(as, value, { throws: false, nbsp: false }).trim();
  if (type === 'time') return (value) => shown('[hh]:mm:ss', value);
  if (isDate) return (value) => dateText(shown('yyyy-mm-dd"T"hh:mm:ss', value + dateOffset));
  if (isPercent) return percentText;
  if (type === 'currency' || /\[\$[^-\]]|^00[0\\ -]*$/.test(pattern)) {
    // Without the currency's locale, which would change the decimal point in these cells alone.
    const plain = pattern.replace(/(\[\$[^-\]]+)-[^\]]*/g, '$1');
    return (value) => shown(plain, value);
  }
  return numberText;
}

/** How to write a number, by the index of its cell's style. */
export async function numberStyles(
  archive: Archive,
  part: string,
  from1904: boolean,
): Promise<NumberStyle[]> {
  const patterns = new Map<number, string | undefined>();
  const styles: NumberStyle[] = [];
  let section = '';
  await archive.scan(part, {
    open: (name, { numFmtId, formatCode }) => {
      const id = Number(numFmtId);
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      else if (name === 'numFmt' && section === 'numFmts') patterns.set(id, formatCode);
      else if (name === 'xf' && section === 'cellXfs') {
        styles.push(styleOf(patterns.get(id) ?? builtIn(id), from1904 ? DAYS_FROM_1900_TO_1904 : 0));
      }
    },
  });
  return styles;
}
