import writeExcelFile from 'write-excel-file/node';
import { escapeMarkup } from '../markup.js';
import type { Illustrated } from '../pictures.js';
import { repack } from '../repack.js';
import { OFFICE_FONT } from '../theme.js';
import { addChart, sheetReference } from './chart-parts.js';
import { restyle } from './restyle.js';
import { type Sheet, Workbook } from './sheets.js';

/** Excel allows 255 characters in a header or a footer, its codes included. */
const MAX_MARGIN_TEXT = 120;

function printSetup({ header = '', footer = '' }: Illustrated, { chart, text, widths }: Sheet): string {
  // In a header, & starts a code.
  const left = (line: string): string =>
    escapeMarkup(`&L${line.slice(0, MAX_MARGIN_TEXT).toWellFormed().replaceAll('&', '&&')}`);
  const isWide = chart !== undefined || (!text && widths.reduce((sum, width) => sum + width, 0) > 95);
  return (
    '<pageMargins left="0.7" right="0.7" top="0.9" bottom="0.9" header="0.4" footer="0.4"/>' +
    `<pageSetup paperSize="9" fitToHeight="0" orientation="${isWide ? 'landscape' : 'portrait'}"/>` +
    `<headerFooter>${header && `<oddHeader>${left(header)}</oddHeader>`}<oddFooter>${left(footer)}&amp;R&amp;P / &amp;N</oddFooter></headerFooter>`
  );
}

/** A table's header is repeated in print. Each heading has a name, which leads to it and gives its level. */
function definedNames({ name, text }: Sheet, index: number): string[] {
  const sheet = sheetReference(name);
  if (!text)
    return [`<definedName name="_xlnm.Print_Titles" localSheetId="${index}">${sheet}!$1:$1</definedName>`];
  return text.headings.map(
    ({ row, level }) => `<definedName name="Heading${level}_${row}">${sheet}!$A$${row}</definedName>`,
  );
}

export async function writeXlsx(document: Illustrated): Promise<Uint8Array> {
  const { sheets } = new Workbook(document);
  const content = await writeExcelFile(
    sheets.map(({ name, rows, widths, text, chart, rightToLeft }) => ({
      sheet: name,
      rightToLeft,
      data: rows,
      columns: widths.map((width) => ({ width })),
      ...(text
        ? { showGridLines: false, images: text.images.length > 0 ? text.images : undefined }
        : { stickyRowsCount: chart ? 0 : 1 }),
    })),
    { fontFamily: OFFICE_FONT, fontSize: 11 },
  ).toBuffer();
  return repack(content, (parts) => {
    sheets.forEach((sheet, index) => {
      parts.edit(`xl/worksheets/sheet${index + 1}.xml`, (xml) =>
        xml
          .replace(/<worksheet[^>]*>/, '$&<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
          .replace('activePane="bottomRight"', 'activePane="bottomLeft"')
          .replace(/<\/sheetData>|<sheetData\/>/, (end) => end + printSetup(document, sheet)),
      );
      if (sheet.chart) addChart(parts, sheet.chart, index + 1, sheet.name);
    });
    restyle(parts, sheets);
    const names = sheets.flatMap(definedNames).join('');
    // Formulas are stored with no results, so that a figure that someone typed can never pass for a calculated one.
    parts.edit('xl/workbook.xml', (xml) =>
      xml
        .replace('<definedNames/>', () => names && `<definedNames>${names}</definedNames>`)
        .replace('<calcPr/>', '<calcPr fullCalcOnLoad="1"/>'),
    );
  });
}
