import { CsvError, parse, type Options } from 'csv-parse/sync';
import { commonest, Grid } from '../passages/grid.js';
import { Refusal } from '../refusal.js';
import { decode } from './decode.js';
import type { Source } from './source.js';

/** The first wins a tie: commas also stand in numbers and sentences. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** For a file of one column. The text has no such character. */
const NO_DELIMITER = '\0';

const LENIENT: Options = {
  record_delimiter: '\n',
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** The one that gives the most rows the same number of cells. */
function delimiterOf(text: string): string {
  const start = text.slice(0, 256 * 1024);
  const scores = DELIMITERS.map((delimiter) => {
    const options = { ...LENIENT, delimiter, to: 50, skip_empty_lines: true, skip_records_with_error: true };
    const rows = parse(start, options);
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    const usual = commonest(widths);
    return widths.length * 3 < rows.length ? 0 : widths.filter((width) => width === usual).length;
  });
  const best = Math.max(...scores);
  return (best > 0 && DELIMITERS[scores.indexOf(best)]) || NO_DELIMITER;
}

export async function read(source: Source): Promise<void> {
  const whole = await decode(source);
  // Excel obeys this line and hides it, so it has no row number.
  const declared = /^"?sep=(.)"?[,;\t ]*\n/i.exec(whole);
  const text = whole.slice(declared?.[0].length);
  const grid = new Grid(source.writer);
  const bytes = Buffer.from(text);
  let row = 0;
  try {
    parse(bytes, {
      ...LENIENT,
      delimiter: declared?.[1] ?? delimiterOf(text),
      on_record: (cells: string[], info) => {
        grid.add({ cells, row: ++row });
        source.progress(info.bytes / bytes.length);
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(
      'damaged',
      `Row ${row + 1} has a quotation mark that is not closed. Close it, or save the file again from a spreadsheet program.`,
    );
  }
  grid.end();
}
