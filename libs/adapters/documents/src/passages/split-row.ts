import { pieces } from './break-point.js';
import { rowText } from './writer.js';

const MAX_HEAD = 780;

/**
 * A row that is too long for one passage, in parts of at most `size`, each with a header. Where the header is
 * itself too long to repeat, the table is cut between columns, and each part has the names of its own.
 */
export function* splitRow(
  header: string[],
  cells: string[],
  size: number,
): Generator<{ head: string; text: string }> {
  const columns = Math.max(header.length, cells.length);
  for (let from = 0; from < columns;) {
    let to = from;
    let length = 0;
    do length += rowText([header[to++] ?? '']).length + 3;
    while (to < columns && length + rowText([header[to] ?? '']).length <= MAX_HEAD);
    const head = rowText(header.slice(from, to));
    const text = rowText(cells.slice(from, to));
    if (head.length > MAX_HEAD) {
      for (const piece of pieces(`${head}\n${text}`, size)) yield { head: '', text: piece };
    } else {
      for (const piece of pieces(text, size)) yield { head, text: piece };
    }
    from = to;
  }
}
