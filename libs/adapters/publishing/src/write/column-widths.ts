import { plain, type Table } from '../source/blocks.js';
import { breakable, widthInEms } from './script.js';

const PADDING = 1.6;
const LONGEST_WORD = 14;
const LONGEST_CELL = 45;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function needs({ rows, align }: Table, piecesOf: (text: string) => string[], most: number): number[] {
  return align.map(
    (_, column) =>
      rows.reduce((widest, row, index) => {
        const boldness = index === 0 ? 1.12 : 1;
        const widths = piecesOf(plain(row[column]?.spans ?? [])).map((piece) => widthInEms(piece) * boldness);
        return Math.min(
          most,
          widths.reduce((a, b) => Math.max(a, b), widest),
        );
      }, 1) + PADDING,
  );
}

/**
 * Shares out a width in points. Each column first gets its longest word, in smaller type if need be, and the rest
 * goes to those with long cells.
 */
export function fitColumns(
  table: Table,
  width: number,
  sizes: { usual: number; least: number },
): { widths: number[]; fontSize: number } {
  const least = needs(table, breakable, LONGEST_WORD);
  const wanted = needs(table, (text) => text.split('\n'), LONGEST_CELL);
  const fontSize = Math.max(sizes.least, Math.min(sizes.usual, Math.floor((2 * width) / sum(least)) / 2));
  const spare = Math.max(0, width / fontSize - sum(least));
  const granted = Math.min(1, spare / (sum(wanted) - sum(least) || 1));
  const shares = least.map((ems, column) => ems + granted * ((wanted[column] ?? ems) - ems));
  return { fontSize, widths: shares.map((share) => (share / sum(shares)) * width) };
}
