import { parse, printParseErrorCode, visit, type JSONPath, type ParseError } from 'jsonc-parser';
import { Refusal } from '../refusal.js';
import { decode } from './decode.js';
import type { Source } from './source.js';

/** Values are gathered up to this length, so that a small record stays in one passage. */
const RECORD = 500;

function nameOf(path: JSONPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

/** Writes a line for each value, `path: value`, so that the file's own layout makes no difference. */
function writeValues(text: string, firstLine: number, source: Source): void {
  let record: { text: string; line: number; lastLine: number; path: string[] } | undefined;
  let isEmpty = false;
  let pathHere: () => JSONPath = () => [];
  const flush = (): void => {
    if (record) source.writer.text(record.text, record);
    record = undefined;
  };
  const add = (path: JSONPath, value: string, lineInText: number): void => {
    const line = firstLine + lineInText;
    const entry = path.length > 0 ? `${nameOf(path)}: ${value}` : value;
    const parents = path.slice(0, -1).map((key) => nameOf([key]));
    if (record && (record.text.length > RECORD || record.path.some((key, at) => key !== parents[at])))
      flush();
    if (record) record = { ...record, text: `${record.text}\n${entry}`, lastLine: line };
    else record = { text: entry, line, lastLine: line, path: parents };
    isEmpty = false;
  };
  const begin = (
    _offset: number,
    _length: number,
    _line: number,
    _at: number,
    path: () => JSONPath,
  ): void => {
    isEmpty = true;
    pathHere = path;
  };
  const end = (empty: string) => (offset: number, _length: number, line: number) => {
    if (isEmpty && pathHere().length > 0) add(pathHere(), empty, line);
    source.progress(offset / source.bytes.length);
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end('{}'),
      onArrayEnd: end('[]'),
      // Numbers are copied, because a long one would lose digits.
      onLiteralValue: (value: unknown, offset, length, line, _column, path) =>
        add(path(), typeof value === 'string' ? value : text.slice(offset, offset + length), line),
      onError: (code, _offset, _length, line, column) => {
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throw new Refusal(
          'damaged',
          `The file is not valid JSON: ${problem.toLowerCase()} at line ${firstLine + line}, column ${column + 1}. Correct it, or rename the file to .txt.`,
        );
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  flush();
}

function isJson(line: string): boolean {
  const errors: ParseError[] = [];
  parse(line, errors);
  return errors.length === 0;
}

/** Python writes these three words for numbers that JSON does not have. */
function withOddNumbersQuoted(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(NaN|-?Infinity)/g, (all, word?: string) =>
    word ? `"${word}"` : all,
  );
}

/** JSON Lines is told by its content, since it is often saved as .json. */
export async function read(source: Source): Promise<void> {
  const text = withOddNumbersQuoted(await decode(source));
  const lines = text.split('\n').map((line) => (/^(#|\/\/)/.test(line) ? '' : line));
  const [first = '', second] = lines.filter((line) => line.trim());
  if (second === undefined || !isJson(first)) {
    writeValues(text, 1, source);
    return;
  }
  for (const [index, line] of lines.entries()) {
    writeValues(line, index + 1, source);
    source.progress(index / lines.length);
  }
}
