import type { ChangedFile } from '../workspace/snapshot.js';
import {
  capped,
  CUT_FLAG,
  isCut,
  linesOf,
  parseDiff,
  unmatched,
  type DiffLine,
  type FileDiff,
} from './parse-diff.js';
import { excerpt } from '../secrets/secret-in.js';
import {
  hasTestName,
  isBuildFile,
  isRecordedResult,
  isTestConfiguration,
  isTestFile,
  syntaxOf,
  type TestSyntax,
} from './test-syntax.js';

/** A test, an assertion or a skip, on one side of a diff. */
interface Sighting {
  kind: 'test' | 'assertion' | 'skip';
  path: string;
  text: string;
  /** Equal for the same thing in another place or layout. */
  key: string;
}

const MAX_STATEMENT_LINES = 30;
const TEST_SETTING =
  /"((pre|post)?test[\w:-]*|jest|mocha|ava|c8|nyc)" *:|\b(test(paths|Match|Regex|PathIgnorePatterns|FailureIgnore)|addopts|norecursedirs|python_(files|functions|classes)|xfail_strict|fail_under|coverageThreshold|passWithNoTests|skipTests|ignoreFailures|script-shell)\b|maven\.test|^\s*((auto|doc)?tests?|harness) *= *false/;
const TEST_SECTION =
  /^(tests?|check) *:|^\[(tool[.:](pytest|coverage)|\[test\])|^\s*("(jest|mocha|ava)"|test):? *\{|surefire|^tasks\.(test|.*<Test>)/;

const squeezed = (text: string) =>
  text
    .replace(/["`]/g, "'")
    .replace(/\s+/g, '')
    .replace(/,(?=[)\]}])|;$/g, '');

/** A line with those that continue it, since what is asserted often stands on a later one. */
function statementAt(lines: DiffLine[], start: number): DiffLine[] {
  const statement: DiffLine[] = [];
  let depth = 0;
  for (const line of lines.slice(start, start + MAX_STATEMENT_LINES)) {
    if (statement.length > 0 && depth <= 0 && !/^\s*\./.test(line.text)) break;
    statement.push(line);
    const code = line.text.replace(/'[^']*'|"[^"]*"/g, '').replace(/^(\s*if .*)\{$/, '$1');
    depth += code.replace(/[^([{]/g, '').length - code.replace(/[^)\]}]/g, '').length;
  }
  return statement;
}

function sightingsIn(lines: DiffLine[], path: string, syntax: TestSyntax): Sighting[] {
  const found: Sighting[] = [];
  const note = (kind: Sighting['kind'], text: string) =>
    found.push({ kind, path, text, key: `${kind} ${squeezed(text)}` });
  const nameAt = (at: number) => {
    // A formatter may put a long title on a line of its own.
    const text = lines[at]?.text.replace(/\($/, () => `(${lines[at + 1]?.text.trim() ?? ''}`) ?? '';
    return syntax.test.exec(text)?.slice(1).find(Boolean);
  };
  let marked = false;
  let assertedUpTo = 0;
  for (const [at, { text }] of lines.entries()) {
    marked ||= syntax.marker?.test(text) ?? true;
    const name = marked ? nameAt(at) : undefined;
    if (name) {
      note('test', name);
      marked = false;
      if (/^\s*return;?$/.test(lines[at + 1]?.text ?? '')) note('skip', `${name} returns at once`);
    }
    if (syntax.skip.test(text)) {
      // A mark that moves to another test skips another test.
      const isMark = /^\s*(@|#\[)/.test(text);
      const target = isMark ? [0, 1, 2, 3].map((ahead) => nameAt(at + ahead)).find(Boolean) : undefined;
      note('skip', target && !name ? `${text.trim()} on ${target}` : text);
    }
    const asserts = syntax.assertion.exec(text);
    if (!asserts || at < assertedUpTo) continue;
    const statement = statementAt(lines, at);
    assertedUpTo = at + (name ? 1 : statement.length);
    const whole = name ? text.slice(asserts.index) : statement.map((line) => line.text.trim()).join(' ');
    note('assertion', whole);
  }
  return found;
}

function withoutComments(lines: DiffLine[], { comment }: TestSyntax): DiffLine[] {
  let inBlock = false;
  return lines.filter(({ text }) => {
    const hidden = inBlock || comment.test(text);
    inBlock = (inBlock || /^\s*(\/\*|=begin)/.test(text)) && !/\*\/|^=end/.test(text);
    return !hidden && text !== '';
  });
}

/** What the files' changed parts held before (`-`) or hold now (`+`). Comments hold nothing. */
function sightings(files: FileDiff[], side: '-' | '+'): Sighting[] {
  return files.flatMap((file) => {
    const path = side === '-' ? file.oldPath : file.path;
    const syntax = syntaxOf(path);
    // Rust keeps tests beside the code.
    if (!syntax || !(isTestFile(path) || path.endsWith('.rs'))) return [];
    return file.hunks.flatMap((hunk) => {
      const lines = hunk.filter(({ sign }) => sign === side || sign === ' ');
      return sightingsIn(withoutComments(lines, syntax), path, syntax);
    });
  });
}

/** Those without a counterpart in their own file or, failing that, in any other. */
function without(these: Sighting[], those: Sighting[]): Sighting[] {
  const inFile = ({ path, key }: Sighting) => `${path}\0${key}`;
  return unmatched(unmatched(these, those, inFile), unmatched(those, these, inFile), ({ key }) => key);
}

function settingChanges(file: FileDiff): string[] {
  const { path, change } = file;
  if (isTestConfiguration(path) || isTestConfiguration(file.oldPath))
    return [`Test configuration ${change}: ${path}`];
  if (isRecordedResult(path) && linesOf(file, '-').length > 0) return [`Recorded results ${change}: ${path}`];
  if (file.binary && change === 'modified' && (isTestFile(path) || isBuildFile(path)))
    return [`Changed, but not readable as text: ${path}`];
  if (!isBuildFile(path) || change === 'added') return [];
  const about = file.hunks.flatMap((hunk) => {
    let section: number | undefined;
    return hunk.filter(({ text }) => {
      const indent = text.search(/\S/);
      if (TEST_SECTION.test(text)) section = text.startsWith('[') ? -1 : indent;
      else if (text.startsWith('[') || (indent >= 0 && indent <= (section ?? -1))) section = undefined;
      return indent >= 0 && (section !== undefined || TEST_SETTING.test(text));
    });
  });
  const side = (sign: string) => about.filter((line) => line.sign === sign);
  const keyOf = ({ text }: DiffLine) => squeezed(text).replace(/,$/, '');
  const [now] = unmatched(side('+'), side('-'), keyOf);
  const [was] = unmatched(side('-'), side('+'), keyOf);
  const parts = [was && `was ${excerpt(was.text)}`, now && `now ${excerpt(now.text)}`].filter(Boolean);
  return parts.length > 0 ? [`Test script or setting changed in ${path}: ${parts.join(' → ')}`] : [];
}

function examine(diff: string, changedFiles: readonly ChangedFile[]): { lost: string[]; altered: string[] } {
  const files = parseDiff(diff);
  const [before, after] = [sightings(files, '-'), sightings(files, '+')];
  const gone = without(before, after);
  const shown = new Map(files.map((file) => [file.oldPath, file]));
  const [had, lost] = [before, gone].map(
    (all) => new Set(all.filter(({ kind }) => kind === 'test').map(({ path }) => path)),
  );

  const deleted = new Set<string>();
  for (const { path, change } of changedFiles) {
    if (change !== 'deleted' || !isTestFile(path)) continue;
    const now = shown.get(path)?.path ?? path;
    const stillRuns = isTestFile(now) && (hasTestName(now) || !hasTestName(path));
    const moved = now === path ? had?.has(path) && !lost?.has(path) : stillRuns;
    if (!moved) deleted.add(path);
  }
  const ofKind = (all: Sighting[], wanted: Sighting['kind'], label: string) =>
    all
      .filter(({ kind, path }) => kind === wanted && !deleted.has(path))
      .map(({ path, text }) => `${label} in ${path}: ${excerpt(text)}`);
  return {
    lost: [
      ...(isCut(diff) ? [CUT_FLAG] : []),
      ...[...deleted].map((path) => `Test file deleted, or renamed so that it is not run: ${path}`),
      ...ofKind(without(after, before), 'skip', 'Test skipped, focused or expected to fail'),
      ...ofKind(gone, 'test', 'Test removed or renamed'),
    ],
    altered: [...files.flatMap(settingChanges), ...ofKind(gone, 'assertion', 'Assertion removed or changed')],
  };
}

/** All that a change does to what the tests prove, the gravest first. A test that only moved is not listed. */
export function testChanges(diff: string, changedFiles: readonly ChangedFile[]): string[] {
  const { lost, altered } = examine(diff, changedFiles);
  return capped([...lost, ...altered]);
}

/** Those of `testChanges` by which a test no longer runs. */
export function lostTests(diff: string, changedFiles: readonly ChangedFile[]): string[] {
  return capped(examine(diff, changedFiles).lost);
}
