import type { CellObject } from 'write-excel-file/node';
import type { Parts } from '../repack.js';
import { runsRightToLeft } from '../script.js';
import type { Sheet } from './sheets.js';

/** Above the ids that the library gives out. */
const TRUTH_FORMAT = 9999;
const TRUTH_CODE = '&quot;TRUE&quot;;&quot;TRUE&quot;;&quot;FALSE&quot;';

/** What Excel works out from a cell's value, and LibreOffice must be told. */
function styleFor({ value }: CellObject, style: string): string {
  if (typeof value === 'boolean')
    return style.replace('<xf', `<xf numFmtId="${TRUTH_FORMAT}" applyNumberFormat="1"`);
  if (typeof value === 'string' && runsRightToLeft(value))
    return style.replace('<alignment', '<alignment readingOrder="2"');
  return style;
}

const columnOf = (letters: string): number =>
  Array.from(letters).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) - 1;

/** Gives cells the styles for which the library has no option. */
export function restyle(parts: Parts, sheets: Sheet[]): void {
  parts.edit('xl/styles.xml', (xml) => {
    const restyled = xml.replace(/<cellXfs.*<\/cellXfs>/s, (list) => {
      const styles: string[] = list.match(/<xf\b.*?<\/xf>/gs) ?? [];
      sheets.forEach(({ rows }, index) =>
        parts.edit(`xl/worksheets/sheet${index + 1}.xml`, (sheet) =>
          sheet.replace(
            /<c r="([A-Z]+)(\d+)" s="(\d+)"/g,
            (start, column: string, row: string, id: string) => {
              const usual = styles[Number(id)] ?? '';
              const style = styleFor(rows[Number(row) - 1]?.[columnOf(column)] ?? {}, usual);
              if (style === usual) return start;
              if (!styles.includes(style)) styles.push(style);
              return `<c r="${column}${row}" s="${styles.indexOf(style)}"`;
            },
          ),
        ),
      );
      return `<cellXfs count="${styles.length}">${styles.join('')}</cellXfs>`;
    });
    const formats = [
      ...(xml.match(/<numFmt [^>]*>/g) ?? []),
      `<numFmt numFmtId="${TRUTH_FORMAT}" formatCode="${TRUTH_CODE}"/>`,
    ];
    return restyled.replace(
      /(?:<numFmts.*<\/numFmts>)?(?=<fonts)/s,
      () => `<numFmts count="${formats.length}">${formats.join('')}</numFmts>`,
    );
  });
}
