import path from 'node:path';
import { z } from 'zod';
import { describeStructure, documentFormatOf, fileIfAny } from '#core';
import { defineTool, ToolError } from '../tool.js';
import { count } from '../workspace/file-text.js';
import { type DocumentToolContext, refusing } from './document-tool.js';

const DESCRIPTION = `Joins Markdown files, in order, and writes the result as each output. The ending gives the format: .md, .html, .docx, .pdf, .xlsx or .pptx. To change an output, edit its source and write it again.
Sources are GitHub Markdown; raw HTML stays text. The first may start with front matter between --- lines: title, subtitle, author, date, language (such as en), header, footer, contents: true. ![Caption](image.png) takes an image from the workspace. A chart:
\`\`\`chart
type: bar   # or line, pie
title: Sales
unit: EUR
labels: [Q1, Q2]
series:
  - name: North
    values: [12, 15.5]
\`\`\`
PPTX: each heading starts a slide, and a fenced "notes" block holds its speaker notes.
XLSX: each table is a sheet named after its heading, with its header in row 1 from column A. 1200.5, $1,200.50, 12%, 2027-01-31 and true become typed cells; anything else, or in backticks, stays text, even if it starts with =. A formula is marked in backticks, after the result that other formats show: $30.00 \`fx: SUM(B2:B3)\`
A PDF cannot print colour emoji.`;

const paths = z.array(z.string().min(1)).min(1);
const inWorkspace = (name: string): string => path.posix.normalize(name).replace(/^\/workspace\//, '');

export const writeDocument = defineTool({
  name: 'write_document',
  description: DESCRIPTION,
  schema: z.object({
    sources: paths.max(200).describe('Paths of Markdown files in the workspace, in reading order.'),
    outputs: paths.max(12).describe('Paths to write, such as ["report.docx", "report.pdf"].'),
  }),
  risk: 'medium',
  changesWorkspace: true,
  async run(args, { workspace, publisher, signal }: DocumentToolContext) {
    const names = args.sources.map(inWorkspace);
    const outputs = [...new Set(args.outputs.map(inWorkspace))];
    const both = outputs.find((output) => names.includes(output));
    if (both)
      throw new ToolError(`${both} is a source, and would be overwritten. Give the output another name.`);
    const finished = names.find((name) => (documentFormatOf(name) ?? 'md') !== 'md');
    if (finished) throw new ToolError(`${finished} is not Markdown. Only Markdown files can be sources.`);

    const sources = [];
    for (const name of names) sources.push({ name, content: await workspace.readFile(name) });
    const readImage = (name: string) => fileIfAny(workspace, name);
    const { files, warnings } = await refusing(
      publisher.write({ sources, outputs, readImage }, signal),
      '\nNothing was written.',
    );
    const lines: string[] = [];
    const remarks = new Set(warnings);
    for (const file of files) {
      const found = outputs.includes(file.name) ? await refusing(publisher.inspect(file, signal)) : undefined;
      await workspace.writeFile(file.name, file.content);
      lines.push(
        `Wrote ${file.name}: ${found ? describeStructure(found) : count(file.content.length, 'byte')}.`,
      );
      for (const { title, empty } of found?.headings ?? [])
        if (empty) remarks.add(`The section "${title}" is empty.`);
      for (const line of found?.placeholders.slice(0, 3) ?? [])
        remarks.add(`A placeholder is left: "${line}"`);
    }
    return [...lines, ...[...remarks].map((remark) => `Warning: ${remark}`)].join('\n');
  },
});
