import { logLines } from './log-lines.js';

/** A name is made of a pattern's groups. None takes in a time, a count or a line number, which vary. */
const FAILURES = [
  /^\s*✖ (.+) \([\d.]+m?s\)$/, // node --test
  /^\s*not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(.+?)(?: # time=.*)?$/i, // TAP
  /^ FAIL {2}(\S.*?)(?: \[ .* \])?$/, // Vitest
  /^(?:FAILED|ERROR) (\S+\.py(?:::[^\s[]+(?:\[.*?\])?)?)(?: - .*)?$/, // pytest
  /^(?:FAIL|ERROR): (\w+ \([\w.]+\).*)$/, // unittest
  /^FAIL\t(\S+ \[(?:build|setup) failed\])$/, // go test
  /^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$/, // cargo test
  /^error: (could not compile `[^`]+`)/,
  /^(\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .*)$/, // tsc
  /^\[ERROR\] (\S+) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/, // Maven
  /^(\S+ > .+) FAILED$/, // Gradle
  /^rspec '?(\S+?)(?::\d+|\[[\d:]+\])'? # (.+)$/,
];
const JEST_FILE = /^ ?(?:FAIL|PASS) +(?:\S+ +)??(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/;
const JEST_TEST = /^ {2}● (?!Console$|.* Warning:?$)(.+)$/;
const GO_TEST = /^\s*--- FAIL: (\S+)/;
const GO_PACKAGE = /^FAIL\t(\S+)\t/;

export const namesFailure = (line: string): boolean =>
  [...FAILURES, JEST_TEST, GO_TEST].some((pattern) => pattern.test(line));

/** Mocha ends with a numbered list, in which a title goes on over several lines up to a colon. */
function mochaFailures(lines: string[]): string[] {
  const start = lines.findIndex((line) => /^ {2}\d+ failing$/.test(line));
  if (start < 0) return [];
  const list = lines.slice(start).join('\n');
  return [...list.matchAll(/^ {2}\d+\) ((?:.+\n){0,20}?.+):$/gm)].map(([, title = '']) =>
    title.replace(/\n */g, ' › '),
  );
}

/**
 * The failing tests and compiler errors, each once, under names that stay the same from run to run. An
 * empty list for a command that failed means that its output was not understood.
 */
export function failuresIn(output: string): string[] {
  const lines = logLines(output);
  const names: string[] = [];
  let file = '';
  /** Go names a package after its tests. */
  let unplaced: string[] = [];
  for (const line of lines) {
    file = JEST_FILE.exec(line)?.[1]?.replace(/^\.\//, '') ?? file;
    const [jest, goTest, goPackage] = [JEST_TEST, GO_TEST, GO_PACKAGE].map((it) => it.exec(line)?.[1]);
    if (jest) names.push(file ? `${file} › ${jest}` : jest);
    else if (goTest) unplaced.push(goTest);
    else if (goPackage) {
      for (const test of unplaced) names.push(`${goPackage} › ${test}`);
      if (unplaced.length === 0) names.push(goPackage);
      unplaced = [];
    } else {
      const parts = FAILURES.find((pattern) => pattern.test(line))?.exec(line);
      if (parts) names.push(parts.slice(1).join(' › '));
    }
  }
  return [...new Set([...names, ...unplaced, ...mochaFailures(lines)])];
}
