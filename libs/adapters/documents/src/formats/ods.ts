import { Grid } from '../passages/grid.js';
import type { Archive, Attributes } from './archive.js';
import { dateText, numberText, percentText } from './cell-values.js';
import { count, isCell, scanContent } from './odf-text.js';
import type { Source } from './source.js';

const MAX_COLUMNS = 16_384;
const MAX_ROWS = 16_777_216;

/** The same text as for an Excel cell, whatever language the sheet was shown in. */
function valueOf(attributes: Attributes, shown: string): string {
  const number = Number(attributes['office:value']);
  if (attributes['calcext:value-type'] === 'error') return shown;
  switch (attributes['office:value-type']) {
    case 'float':
      return /^0\d[\d -]*$/.test(shown) ? shown : numberText(number);
    case 'percentage':
      return percentText(number);
    case 'date':
      return dateText(attributes['office:date-value'] ?? shown);
    case 'time': {
      const parts = /^PT(\d+)H(\d+)M(\d+)/.exec(attributes['office:time-value'] ?? '')?.slice(1);
      return parts?.map((part) => part.padStart(2, '0')).join(':') ?? shown;
    }
    case 'boolean':
      return attributes['office:boolean-value']?.toUpperCase() ?? shown;
    default:
      return shown || (attributes['office:string-value'] ?? attributes['office:value'] ?? '');
  }
}

export async function read({ writer }: Source, archive: Archive): Promise<void> {
  let grid = new Grid(writer);
  let [row, column, rowRepeats] = [0, 0, 1];
  let cells: string[] = [];
  let cell: Attributes = {};
  let paragraphs: string[] = [];
  await scanContent(archive, {
    open: (name, attributes) => {
      if (name === 'table:table') {
        writer.moveTo({ sheet: attributes['table:name'] });
        [grid, row] = [new Grid(writer), 0];
      } else if (name === 'table:table-row') {
        [cells, column, rowRepeats] = [[], 0, count(attributes['table:number-rows-repeated'], MAX_ROWS)];
      } else if (isCell(name)) [cell, paragraphs] = [attributes, []];
    },
    paragraph: (text) => paragraphs.push(text),
    // Empty rows and cells are only counted: a sheet often ends with a million of them.
    close: (name) => {
      if (isCell(name)) {
        const value = valueOf(cell, paragraphs.join(' '));
        const end = Math.min(column + count(cell['table:number-columns-repeated'], MAX_COLUMNS), MAX_COLUMNS);
        if (value) while (column < end) cells[column++] = value;
        column = end;
      } else if (name === 'table:table-row') {
        for (let copy = 1; cells.length > 0 && copy <= rowRepeats; copy++)
          grid.add({ cells, row: row + copy });
        row += rowRepeats;
      } else if (name === 'table:table') grid.end();
    },
  });
}
