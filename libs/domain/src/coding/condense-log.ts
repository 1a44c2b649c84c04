import { namesFailure } from './failures-in.js';
import { logLines } from './log-lines.js';

const PASSING = /^\s*(✔|✓|√|ok\b|PASS\b|--- PASS|=== RUN|# Subtest:)|\.\.\. ok$| PASSED\b/;
const FOREIGN_FRAME =
  /^\s+(at .*(node_modules\/|\bnode:|\/rustc\/|\b(org\.junit|java\.base))|\d+: <?(core|std|__rustc)::)/;
const SUMMARY =
  /^(Tests?( Suites| Files)?:|\s*Tests? (Files )? +\d|test result: F|[ℹ#] (tests|pass|fail) \d|=+ .*\d (failed|error)|FAILED \(|Found \d+ error|\s+\d+ (passing|failing)|\[ERROR\] Tests run|\d+ examples?, |✖ \d+ problem)/;
const ERROR =
  /\b\w*(Error|Exception)\b(:| \[)|\berror\b(:|\[| TS| {2})|^E {3}|^_{3,} .+ _{3,}$|^---- .+ ----$|\bpanic(:|ked at)|^Traceback|^\s*FAIL\b|^(npm error|fatal:|\[ERROR\])|^\S+\.\w+:\d+:\d+: (?!warning)|^ {2}\d+\) |not found$|No space left|Segmentation fault/;

/** Room for the note that stands for each gap. */
const GAP = 28;
const ENDING_LINES = 12;
const FIRST_LINES = 3;

const range = (from: number, count: number): number[] => Array.from({ length: count }, (_, at) => from + at);

/** Lines of a log, taken while they fit. */
class Selection {
  private readonly taken = new Set<number>();
  private used = GAP;

  constructor(private readonly lines: string[]) {}

  take(wanted: Iterable<number>, upTo: number): void {
    for (const at of wanted) {
      const line = this.lines[at];
      if (line === undefined || this.taken.has(at)) continue;
      const neighbours = Number(this.taken.has(at - 1)) + Number(this.taken.has(at + 1));
      const cost = line.length + 1 + GAP * (1 - neighbours);
      if (this.used + cost > upTo) continue;
      this.used += cost;
      this.taken.add(at);
    }
  }

  toString(): string {
    const parts: string[] = [];
    let next = 0;
    for (const at of [...[...this.taken].sort((a, b) => a - b), this.lines.length]) {
      if (at > next) parts.push(`[… ${at - next} lines cut …]`);
      parts.push(...this.lines.slice(at, at + 1));
      next = at + 1;
    }
    return parts.join('\n');
  }
}

/** A failure's line and what follows it, up to the next test that passed. */
function* blocks(lines: string[], starts: number[], before: number, after: number): Generator<number> {
  for (const start of starts) {
    for (const at of range(start - before, before + 1 + after)) {
      const line = lines[at] ?? '';
      if (at > start && PASSING.test(line)) break;
      if (at === start || !(PASSING.test(line) || FOREIGN_FRAME.test(line))) yield at;
    }
  }
}

/**
 * At most `limit` characters of a log, in their order: the summary, the failures' names, the errors with
 * their context, the earliest first, and then the end. A log that fits is given as it is.
 */
export function condenseLog(output: string, limit: number): string {
  if (output.length <= limit) return output;
  const lines = logLines(output.trimEnd());
  const where = (test: (line: string) => boolean) =>
    lines.flatMap((line, at) => (test(line) && !PASSING.test(line) ? [at] : []));
  const named = where(namesFailure);
  const errors = where((line) => ERROR.test(line));
  const all = [...named, ...errors].sort((a, b) => a - b);
  const backwards = range(0, lines.length).reverse();

  const selection = new Selection(lines);
  selection.take(where((line) => SUMMARY.test(line)).reverse(), limit * 0.15);
  selection.take(backwards.slice(0, ENDING_LINES), limit * 0.2);
  selection.take(named, limit * 0.45);
  selection.take(range(0, FIRST_LINES), limit * 0.5);
  // Tests that pass may print errors too, so what follows a failure's name comes before other errors.
  selection.take(blocks(lines, named.slice(0, 500), 0, 8), limit * 0.75);
  selection.take(blocks(lines, errors.slice(0, 500), 1, 5), limit * 0.9);
  selection.take(blocks(lines, all.slice(0, 500), 4, 25), limit);
  selection.take(backwards.slice(0, all.length > 0 ? ENDING_LINES : limit), limit);
  return selection.toString().slice(0, Math.max(0, limit)).toWellFormed();
}
