import { z } from 'zod';
import { describeStructure, type Inspection } from '#core';
import { defineTool, ToolError } from '../tool.js';
import { count, filePath, firstPage } from '../workspace/file-text.js';
import { type DocumentToolContext, refusing } from './document-tool.js';

const MAX_HEADINGS = 120;
const MAX_LINE_CHARACTERS = 4000;

function structureOf(path: string, found: Inspection): string[] {
  const { problems, headings, header, footer, placeholders } = found;
  const outline = headings
    .slice(0, MAX_HEADINGS)
    .map(
      ({ title, level, words, empty }) =>
        `${'  '.repeat(level)}${title.slice(0, 100)} (${empty ? 'EMPTY' : count(words, 'word')})`,
    );
  return [
    `${path}: ${describeStructure(found)}.`,
    ...(problems.length > 0
      ? problems.map((problem) => `Damaged: ${problem}`)
      : ['It opens without damage.']),
    ...(header ? [`Header: ${header.slice(0, 300)}`] : []),
    ...(footer ? [`Footer: ${footer.slice(0, 300)}`] : []),
    ...placeholders.map((line) => `Placeholder: ${line}`),
    ...(outline.length > 0 ? ['', 'Headings:', ...outline] : []),
    ...(headings.length > MAX_HEADINGS ? [`[${headings.length - MAX_HEADINGS} more]`] : []),
    '',
    'Text:',
  ];
}

export const inspectDocument = defineTool({
  name: 'inspect_document',
  description:
    'Opens a .md, .html, .docx, .pdf, .xlsx or .pptx file. It says whether the file is damaged, and gives its ' +
    'structure (headings with their words, tables, charts, pages, contents, header, footer, leftover ' +
    "placeholders) and its text, a paragraph a line. A spreadsheet's formulas show as `fx: …`. A long text " +
    'comes in parts, and it says how to go on.',
  schema: z.object({
    path: filePath,
    offset: z.int().min(0).optional().describe('The first line of the text to give, counted from 1.'),
  }),
  risk: 'low',
  evidence: 'read',
  async run({ path, offset = 1 }, { workspace, publisher, signal }: DocumentToolContext) {
    const found = await refusing(
      publisher.inspect({ name: path, content: await workspace.readFile(path) }, signal),
    );
    const lines = found.text.match(new RegExp(`[^\\n]{1,${MAX_LINE_CHARACTERS}}`, 'gu')) ?? [];
    const first = Math.max(offset, 1);
    if (first > Math.max(lines.length, 1))
      throw new ToolError(`The text of ${path} has only ${count(lines.length, 'line')}.`);
    const opening = first === 1 ? structureOf(path, found) : [];
    const page = firstPage([...opening, ...lines.slice(first - 1)]);
    const last = first - 1 + Math.max(0, page.length - opening.length);
    if (last < lines.length)
      page.push(
        `[Lines ${first}-${last} of ${lines.length}. For more, inspect again with offset ${last + 1}.]`,
      );
    return page.join('\n');
  },
});
