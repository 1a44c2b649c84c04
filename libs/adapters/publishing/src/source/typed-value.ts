export type TypedValue =
  | { type: 'number'; value: number; format: string }
  | { type: 'date'; value: Date; format: string }
  | { type: 'boolean'; value: boolean };

const CURRENCY = '[$€£¥₹₩₽₪]|(?:USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR)';
const AMOUNT = new RegExp(
  `^(?<sign>[-−])?(?<before>(?:${CURRENCY})\\s?)?(?<lateSign>[-−])?` +
    `(?<whole>0|[1-9]\\d*|[1-9]\\d{0,2}(?:,\\d{3})+)(?:\\.(?<fraction>\\d+))?(?<after>\\s?(?:%|${CURRENCY}))?$`,
);
/** A spreadsheet keeps 15 digits. Twelve in a row, with nothing to mark an amount, are a barcode or an account. */
const MAX_DIGITS = 15;
const ID_DIGITS = 12;

function amountIn(text: string): TypedValue | undefined {
  const { sign, lateSign, before = '', whole, fraction = '', after = '' } = AMOUNT.exec(text)?.groups ?? {};
  if (whole === undefined || (sign && lateSign) || (before && after)) return undefined;
  const digits = whole.replaceAll(',', '');
  if (digits.length + fraction.length > MAX_DIGITS || (text === digits && digits.length >= ID_DIGITS))
    return undefined;
  const percent = after.endsWith('%');
  const value = Number(`${(sign ?? lateSign) ? '-' : ''}${digits}.${fraction || '0'}${percent ? 'e-2' : ''}`);
  const shape =
    (whole.includes(',') || before ? '#,##0' : '0') + (fraction && `.${'0'.repeat(fraction.length)}`);
  const literal = (symbol: string): string => symbol && `"${symbol}"`;
  return { type: 'number', value, format: literal(before) + shape + (percent ? '%' : literal(after)) };
}

function dateIn(text: string): TypedValue | undefined {
  const [, day, time, seconds] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?)?$/.exec(text) ?? [];
  // Spreadsheets have no days before 1900, and disagree on its first two months.
  if (!day || day < '1900-03-01') return undefined;
  const value = new Date(`${day}T${time ?? '00:00'}${seconds ?? ''}Z`);
  if (Number.isNaN(value.getTime()) || !value.toISOString().startsWith(day)) return undefined;
  return { type: 'date', value, format: `yyyy-mm-dd${time ? ' hh:mm' : ''}${seconds ? ':ss' : ''}` };
}

function writesDecimalComma(language: string): boolean {
  return new Intl.NumberFormat(language.split('-').slice(0, 2).join('-')).format(0.5).includes(',');
}

/** What a cell's text plainly is. Undefined where it is text, or could be read in two ways. */
export function typedValue(text: string, language = 'en'): TypedValue | undefined {
  if (/^(true|false)$/i.test(text)) return { type: 'boolean', value: text.toLowerCase() === 'true' };
  // Where the comma is the decimal sign, 1,234 and 1.234 each have two readings.
  if (/^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(text) && writesDecimalComma(language)) return undefined;
  return dateIn(text) ?? amountIn(text);
}
