import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { defineTool, ToolError } from '../tool.js';
import { count, filePath, isBinary } from './file-text.js';

const LINE_BREAK = /\r?\n/g;

const lineAt = (text: string, index: number) => text.slice(0, index).split('\n').length;
const squeezed = (text: string) => text.replace(/\s+/g, '');

/** read_file shows no CR, so a line break in `old` stands for either kind. */
function placesOf(text: string, old: string): { start: number; end: number }[] {
  const plain = text.replaceAll('\r\n', '\n');
  const wanted = old.replaceAll('\r\n', '\n');
  let [inPlain, inText] = [0, 0];
  const advanceTo = (index: number) => {
    for (; inPlain < index; inPlain++) inText += text.startsWith('\r\n', inText) ? 2 : 1;
    return inText;
  };
  const places = [];
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + wanted.length)) {
    places.push({ start: advanceTo(at), end: advanceTo(at + wanted.length) });
  }
  return places;
}

/** The ending of the line at this place or, on a last line that has none, of the one before. */
function lineBreakAt(text: string, index: number): string {
  const next = text.indexOf('\n', index);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

function notFound(path: string, text: string, old: string): ToolError {
  let hint = 'Read the file again, and copy the text exactly.';
  if (/^\d+\t/.test(old)) hint = 'Leave out the line numbers and tabs that read_file puts before each line.';
  else if (squeezed(text).includes(squeezed(old))) hint = `It is there with different spacing. ${hint}`;
  return new ToolError(`Nothing was changed: ${path} does not hold the text in old. ${hint}`);
}

export const editFile = defineTool({
  name: 'edit_file',
  description:
    'Replaces a piece of text in an existing file. The text in old must be in the file exactly, with its ' +
    'indentation, and only once unless all is true: add the lines around it to make it unique. The rest ' +
    'of the file, its line endings included, stays as it is.',
  schema: z.object({
    path: filePath,
    old: z.string().min(1).describe('The text to replace, without the line numbers that read_file adds.'),
    new: z.string().describe('The text to put in its place. Empty to delete it.'),
    all: z.boolean().optional().describe('Replace every occurrence.'),
  }),
  risk: 'medium',
  changesWorkspace: true,
  async run({ path, old, new: replacement, all }, { workspace }) {
    if (old === replacement) throw new ToolError('Nothing was changed: old and new are the same.');
    const bytes = Buffer.from(await workspace.readFile(path));
    if (isBinary(bytes))
      throw new ToolError(`${path} is a binary file (or UTF-16 text), and cannot be edited.`);
    // Read as Latin-1, every byte comes back as it was, whatever the real encoding is.
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
    if (encoding === 'latin1' && /\P{ASCII}/u.test(old + replacement)) {
      throw new ToolError(
        `Nothing was changed: ${path} is not UTF-8, so old and new may hold only ASCII. ` +
          'Edit around the other characters, or convert the file with iconv first.',
      );
    }
    const text = bytes.toString(encoding);
    const places = placesOf(text, old);
    if (places.length === 0) throw notFound(path, text, old);
    const lines = places.slice(0, 10).map(({ start }) => lineAt(text, start));
    const where = `line${places.length > 1 ? 's' : ''} ${lines.join(', ')}${places.length > 10 ? ', ...' : ''}`;
    if (places.length > 1 && !all) {
      throw new ToolError(
        `Nothing was changed: the text in old is in ${path} ${places.length} times (${where}). ` +
          'Add the lines around the one you mean, or set all to true.',
      );
    }

    let [edited, done] = ['', 0];
    for (const { start, end } of places) {
      edited += text.slice(done, start) + replacement.replace(LINE_BREAK, () => lineBreakAt(text, start));
      done = end;
    }
    await workspace.writeFile(path, Buffer.from(edited + text.slice(done), encoding));
    return `Made ${count(places.length, 'replacement')} in ${path}, at ${where}.`;
  },
});
