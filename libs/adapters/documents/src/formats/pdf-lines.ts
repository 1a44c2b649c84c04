/** Text on one baseline with no wide gap in it. `y` grows down the page. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** A line of prose has one run. A table's row has one for each filled cell. */
export type Line = [Run, ...Run[]];

export interface TextItem {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
}

/** In font sizes. */
const WORD_GAP = 0.15;
const COLUMN_GAP = 0.9;
const SAME_LINE = 0.6;
/** A taller step up the page leads to the next column of prose, not to the next cell. */
const MAX_CELL_LINES = 4;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;
const LIST_MARKER = /^([^\p{L}\p{N}]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)]|\[\d+\])$/iu;

/** Undoes a line wrap. */
export function separatorBetween(above: string, below: string): string {
  const isUnspaced = UNSPACED.test(above.slice(-1)) && UNSPACED.test(below.slice(0, 1));
  return isUnspaced || /\p{L}-$/u.test(above.slice(-2)) ? '' : ' ';
}

/** Measured along the text's own direction, so that turned pages and vertical writing read alike. */
function runOf({ str, dir, transform, width, height }: TextItem): Run {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const size = Math.hypot(c, d) || 1;
  if (dir === 'ttb') return { text: str, left: -y, right: height - y, y: -x, size };
  const scale = Math.hypot(a, b) || 1;
  const left = (x * a + y * b) / scale;
  return { text: str, left, right: left + width, y: (x * b - y * a) / scale, size };
}

function runsOf(items: TextItem[]): Run[] {
  const runs: Run[] = [];
  let spaced = false;
  for (const item of items) {
    if (!item.str.trim()) {
      spaced ||= item.str !== '';
      continue;
    }
    const [last, next] = [runs.at(-1), runOf(item)];
    const size = Math.max(last?.size ?? 0, next.size);
    const gap = last ? Math.max(next.left - last.right, last.left - next.right) / size : 0;
    const isBeside = last && Math.abs(next.y - last.y) < SAME_LINE * size;
    if (isBeside && (gap < COLUMN_GAP || (LIST_MARKER.test(last.text) && runs.at(-2)?.y !== last.y))) {
      last.text += (spaced || gap > WORD_GAP ? ' ' : '') + next.text;
      if (next.size > last.size) last.y = next.y;
      [last.left, last.right, last.size] = [
        Math.min(last.left, next.left),
        Math.max(last.right, next.right),
        size,
      ];
    } else runs.push(next);
    spaced = false;
  }
  return runs;
}

function wrapInto(cell: Run, below: Run): void {
  cell.text += separatorBetween(cell.text, below.text) + below.text;
  cell.right = Math.max(cell.right, below.right);
}

/** Follows the order in which the page was drawn, where a cell's wrapped lines come before the next cell. */
export function linesOf(items: TextItem[]): Line[] {
  const lines: Line[] = [];
  let previous: Run | undefined;
  for (const run of runsOf(items)) {
    const line = lines.at(-1);
    const [cell, cellBefore] = [line?.at(-1), line?.at(-2)];
    const step = previous ? (run.y - previous.y) / run.size : 0;
    const isNextCell = cell && run.left > cell.right && step < 1 && step > -1.5 * MAX_CELL_LINES;
    if (line && isNextCell) {
      lines.pop();
      // What seemed to be lines of prose were the wrapped lines of the row's first cell.
      for (let above = lines.at(-1); line.length === 1 && above?.length === 1; above = lines.at(-1)) {
        const [top] = above;
        if (top.y < run.y - SAME_LINE * run.size || top.y > line[0].y || top.right > run.left) break;
        wrapInto(top, line[0]);
        line[0] = top;
        lines.pop();
      }
      line.push(run);
      lines.push(line);
    } else if (
      cell &&
      cellBefore &&
      step > 0 &&
      step < 1.5 &&
      run.left > cellBefore.right &&
      run.left < cell.right
    ) {
      wrapInto(cell, run);
    } else lines.push([run]);
    previous = run;
  }
  return lines;
}
