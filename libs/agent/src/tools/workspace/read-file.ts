import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { defineTool, ToolError } from '../tool.js';
import { count, filePath, firstPage, isBinary } from './file-text.js';

const DEFAULT_LINES = 2000;
const MAX_LINE_CHARACTERS = 20_000;

function shorten(line: string): string {
  const rest = line.length - MAX_LINE_CHARACTERS;
  if (rest <= 0) return line;
  const start = line.slice(0, MAX_LINE_CHARACTERS).toWellFormed();
  return `${start} [${rest} more characters on this line: use search_files, or a command such as cut -c]`;
}

export const readFile = defineTool({
  name: 'read_file',
  onlyLooks: true,
  description:
    'Reads a text file in the workspace. Each line comes as its number, a tab and its text; the number and ' +
    `the tab are not part of the file. It gives up to ${DEFAULT_LINES} lines at a time, and says how to go ` +
    'on when there are more. To find something in a large file, use search_files first.',
  schema: z.object({
    path: filePath,
    offset: z.int().min(0).optional().describe('The first line to read, counted from 1.'),
    limit: z.int().min(1).optional().describe('How many lines to read.'),
  }),
  risk: 'low',
  evidence: 'read',
  async run({ path, offset = 1, limit = DEFAULT_LINES }, { workspace }) {
    const bytes = await workspace.readFile(path);
    if (isBinary(bytes)) {
      return `${path} is a binary file (or UTF-16 text) of ${count(bytes.length, 'byte')}, and cannot be shown.`;
    }
    const text = new TextDecoder().decode(bytes);
    if (text === '') return `${path} is empty.`;

    const lines = text.split(/\r?\n/);
    if (text.endsWith('\n')) lines.pop();
    const first = Math.max(offset, 1);
    if (first > lines.length) {
      throw new ToolError(`${path} has only ${count(lines.length, 'line')}, so there is no line ${first}.`);
    }
    const wanted = lines
      .values()
      .drop(first - 1)
      .take(limit);
    const page = firstPage(wanted.map((line, index) => `${first + index}\t${shorten(line)}`));
    const last = first + page.length - 1;
    if (last < lines.length) {
      page.push(`[Lines ${first}-${last} of ${lines.length}. For more, read again with offset ${last + 1}.]`);
    }
    if (!isUtf8(bytes)) page.push('[This file is not UTF-8. Bytes that could not be read show as \uFFFD.]');
    return page.join('\n');
  },
});
