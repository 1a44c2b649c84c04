import { UsageError } from '../failures.js';
import { readTextFile } from './text-file.js';

/** Only the YAML is checked here. The gateway knows the fields, which may be newer than this CLI. */
export async function readYamlFile(
  file: string,
  kind: string,
  keys: string,
): Promise<{ text: string; mapping: object }> {
  const bad = (problem: string) => new UsageError(`The ${kind} file ${file} ${problem}`);
  const text = await readTextFile(file);
  const { parseAllDocuments } = await import('yaml');
  // YAML counts a lone CR as a line's end, but this parser does not.
  // Text from a chat or a web page comes in a code fence, or with no-break spaces in its layout.
  const source = text
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*\n([^]*\n)```\s*$/, '$1')
    .replace(/^[ \u00a0-]*(\w+:\u00a0)?/gm, (start) => start.replaceAll('\u00a0', ' '));
  const documents = parseAllDocuments(source, { merge: true, stringKeys: true });
  const [fault] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  if (fault) throw bad(`is not valid YAML. ${fault.message.trimEnd()}`);
  let values: unknown[];
  try {
    // The round trip refuses an alias that holds itself.
    values = documents.map((document) => JSON.parse(JSON.stringify(document.toJS())) as unknown);
  } catch (error) {
    throw bad(`has an alias that cannot be followed. ${(error as Error).message.split('\n')[0] ?? ''}`);
  }
  const [mapping, another] = values.filter((value) => value !== null);
  if (mapping === undefined) throw bad('is empty.');
  if (another !== undefined) throw bad(`holds several YAML documents. Keep one ${kind} in each file.`);
  if (typeof mapping !== 'object' || Array.isArray(mapping)) throw bad(`must be a mapping, with ${keys}.`);
  return { text, mapping };
}
