import { isNode, LineCounter, parseAllDocuments, visit, type Document } from 'yaml';
import { refuse } from '#domain';

type Reviver = (key: unknown, value: unknown) => unknown;

const invalid = (message: string): never => refuse('invalid', `The YAML ${message}`);
const firstLine = ({ message }: Error): string => message.replace(/:?\n[^]*/, '');

/** The parser's own check takes time by the square of the keys, and would hold up the whole process. */
function checkKeysUnique(document: Document, lines: LineCounter): void {
  visit(document, {
    Map(_place, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        const name = String(key);
        const offset = isNode(key) ? (key.range?.[0] ?? 0) : 0;
        if (seen.has(name))
          invalid(`has the key "${name.slice(0, 100)}" twice, at line ${lines.linePos(offset).line}.`);
        seen.add(name);
      }
    },
  });
}

function valueOf(document: Document, lines: LineCounter, reviver?: Reviver): unknown {
  const fault = document.errors[0] ?? document.warnings[0];
  if (fault) invalid(`is not valid at line ${lines.linePos(fault.pos[0]).line}: ${firstLine(fault)}`);
  checkKeysUnique(document, lines);
  try {
    // An alias inside its own anchor has no end, which writing it out as JSON finds.
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 1000 }) ?? null), reviver);
  } catch (error) {
    return invalid(`has an alias that cannot be followed: ${firstLine(error as Error)}`);
  }
}

function mappingIn(text: string, reviver?: Reviver): Record<string, unknown> {
  // What UTF-16 looks like when it is read as UTF-8.
  if (text.includes('\0')) invalid('is not UTF-8 text. Save it as UTF-8.');
  const lineCounter = new LineCounter();
  const options = { merge: true, stringKeys: true, uniqueKeys: false, prettyErrors: false, lineCounter };
  // Text from a chat or a web page comes in a code fence, or with no-break spaces in its layout.
  const source = text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*\n([^]*\n)```\s*$/, '$1')
    .replace(/^[ \u00a0-]*(\w+:\u00a0)?/gm, (start) => start.replaceAll('\u00a0', ' '));
  const values = parseAllDocuments(source, options)
    .map((document) => valueOf(document, lineCounter, reviver))
    .filter((value) => value !== undefined && value !== null);
  if (values.length !== 1)
    invalid(values.length === 0 ? 'is empty.' : 'holds several documents. Give one at a time.');
  const [value] = values;
  return typeof value === 'object' && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : invalid('must be a mapping, with lines such as "name: Reviewers".');
}

/** A file, which may also be JSON. A key with nothing after it, as people leave them, counts as left out. */
export const readYaml = (text: string): Record<string, unknown> =>
  mappingIn(text, (_key, value) => value ?? undefined);

/** Here null is a value: it resets its field. */
export const readYamlPatch = (text: string): object => mappingIn(text);
