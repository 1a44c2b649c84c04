import MarkdownIt from 'markdown-it';
import type { TableWriter } from '../passages/writer.js';
import type { Source } from './source.js';
import { linesOf } from './text.js';

const blocks = new MarkdownIt({ html: true }).disable('inline');
const inline = new MarkdownIt({ html: true });

function withoutMarkup(title: string): string {
  const tokens = inline.parseInline(title, {})[0]?.children ?? [];
  return tokens
    .map(({ type, content }) => (type === 'html_inline' ? '' : type === 'softbreak' ? ' ' : content))
    .join('');
}

/** Front matter would otherwise parse as a rule and a heading. */
function frontMatterLength(lines: string[]): number {
  return lines[0] === '---' && /^[\w-]+:/.test(lines[1] ?? '') ? lines.indexOf('---', 1) + 1 : 0;
}

/** Headings and tables are understood. All between them is kept as it was typed. */
export async function read(source: Source): Promise<void> {
  const { writer, progress } = source;
  const lines = await linesOf(source);
  const skipped = frontMatterLength(lines);
  const tokens = blocks.parse('\n'.repeat(skipped) + lines.slice(skipped).join('\n'), {});
  let written = 0;
  const copyUpTo = (from: number, resumeAt: number): void => {
    writer.text(lines.slice(written, from).join('\n'), { line: written + 1 });
    written = resumeAt;
    progress(written / lines.length);
  };
  let table: TableWriter | undefined;
  let row = { cells: [] as string[], line: 0 };
  for (const [index, { type, tag, map }] of tokens.entries()) {
    const [from, to] = map ?? [0, 0];
    const content = tokens[index + 1]?.content ?? '';
    if (type === 'heading_open' || type === 'table_open') copyUpTo(from, to);
    if (type === 'heading_open') {
      writer.heading(Number(tag.slice(1)), withoutMarkup(content), { line: from + 1, lastLine: to });
    } else if (type === 'tr_open') row = { cells: [], line: from + 1 };
    else if (type === 'th_open' || type === 'td_open') row.cells.push(content);
    else if (type === 'tr_close' && table) table.add(row);
    else if (type === 'tr_close') table = writer.table(row);
    else if (type === 'table_close') {
      table?.end();
      table = undefined;
    }
  }
  copyUpTo(lines.length, lines.length);
}
