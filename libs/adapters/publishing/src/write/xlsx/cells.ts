import type { CellObject } from 'write-excel-file/node';
import { PublishingError } from '#core';
import { type Cell, plain } from '../../source/blocks.js';
import { typedValue } from '../../source/typed-value.js';

const MAX_CELL_CHARACTERS = 32_767;
const TYPES = { number: Number, date: Date, boolean: Boolean };
/** A file names the functions that came after Excel 2007 with a prefix. Without it they show #NAME?. */
const NEWER_FUNCTIONS =
  /"[^"]*"|'[^']*'|(?<![\w.])(IFS|IFNA|XOR|SWITCH|CONCAT|TEXTJOIN|MAXIFS|MINIFS|XLOOKUP|XMATCH|DAYS|ISOWEEKNUM|(?:STDEV|VAR|COVARIANCE)\.[SP]|(?:PERCENTILE|QUARTILE)\.(?:INC|EXC)|RANK\.(?:EQ|AVG)|MODE\.SNGL)(?=\()/gi;
/** A column that names things: its digits are not amounts. */
export const NAMES_THINGS = /(?:\b(?:id|sku|zip|postcode|code|phone|isbn|ean|iban|version)|_id)$/i;

/** The format `@` keeps it text even when someone edits the cell. */
export function textCell(text: string): CellObject {
  if (text.length > MAX_CELL_CHARACTERS) {
    throw new PublishingError(
      `A spreadsheet's cell holds ${MAX_CELL_CHARACTERS} characters. Split the text that starts "${text.slice(0, 40)}".`,
    );
  }
  // _x0041_ is how the format writes a character by its number.
  const value = text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  // Older versions of Excel show a long cell of format @ as ####.
  return { type: String, value, wrap: true, alignVertical: 'top', ...(text.length < 256 && { format: '@' }) };
}

export function valueCell(
  { spans, formula }: Cell,
  language: string | undefined,
  namesThings: boolean,
): CellObject {
  const text = plain(spans);
  const typed = namesThings || spans.some(({ code }) => code) ? undefined : typedValue(text, language);
  const look = { alignVertical: 'top', ...(typed && 'format' in typed && { format: typed.format }) } as const;
  if (formula) {
    return {
      ...look,
      type: 'Formula',
      value: formula.replace(NEWER_FUNCTIONS, (all, name?: string) =>
        name ? `_xlfn.${name.toUpperCase()}` : all,
      ),
    };
  }
  if (text === '') return {};
  return typed ? { ...look, type: TYPES[typed.type], value: typed.value } : textCell(text);
}
