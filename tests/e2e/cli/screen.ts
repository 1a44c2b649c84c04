/** What a terminal of this width is left showing, with what has scrolled away. It knows moves and erasing. */
export function screenAfter(raw: string, columns: number): string {
  const rows: string[][] = [[]];
  let [row, column] = [0, 0];
  // eslint-disable-next-line no-control-regex -- it reads escape sequences
  for (const [token, count, command] of raw.matchAll(/\x1b\[([\d;?]*)([A-Za-z])|[^]/gu)) {
    const steps = Number(count || 1);
    if (command === 'A') row = Math.max(0, row - steps);
    else if (command === 'B') row += steps;
    else if (command === 'G') column = steps - 1;
    else if (command === 'J') rows.splice(row, Infinity, (rows[row] ?? []).slice(0, column));
    else if (token === '\r') column = 0;
    else if (token === '\n') row += 1;
    else if (command === undefined) {
      if (column === columns) [row, column] = [row + 1, 0];
      (rows[row] ??= [])[column++] = token;
    }
  }
  return Array.from(rows, (cells = []) => Array.from(cells, (cell = ' ') => cell).join('')).join('\n');
}
