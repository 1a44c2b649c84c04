import { DomUtils, parseDocument } from 'htmlparser2';
import { writeGrid } from '../passages/grid.js';
import { PlainWriter } from '../passages/plain-writer.js';
import type { Writer } from '../passages/writer.js';

type Node = ReturnType<typeof parseDocument>['children'][number];
type Element = Extract<Node, { attribs: unknown }>;

const names = (list: string): Set<string> => new Set(list.split(' '));
/** Ruby readings are here because they would stand in the middle of words. */
const UNREAD = names('title script style noscript template svg canvas iframe select nav rt rp annotation');
const BLOCKS = names(
  'address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure ' +
    'footer form header hr legend main p section summary table td th tr',
);
const MAX_SPAN = 1000;

function isUnread({ name, attribs }: Element): boolean {
  const isHidden = 'hidden' in attribs && attribs.hidden !== 'until-found';
  return UNREAD.has(name) || isHidden || /display\s*:\s*none/i.test(attribs.style ?? '');
}

function childrenNamed(parent: Element, ...wanted: string[]): Element[] {
  return parent.children
    .filter(DomUtils.isTag)
    .filter((child) => wanted.includes(child.name) && !isUnread(child));
}

function textOf({ children }: Element): string {
  const writer = new PlainWriter();
  new BlockWalker(writer).write(children);
  return writer.finish();
}

/** The cells of a table of data by row, or nothing for a table that only lays out a page. */
function dataCells(table: Element): Element[][] | undefined {
  const rows = childrenNamed(table, 'thead', 'tbody', 'tfoot', 'tr')
    .flatMap((part) => (part.name === 'tr' ? [part] : childrenNamed(part, 'tr')))
    .map((row) => childrenNamed(row, 'td', 'th'));
  if (table.attribs.role === 'presentation' || rows.length < 2) return undefined;
  const cells = rows.flat();
  if (cells.some(({ name }) => name === 'th')) return rows;
  const holdsPage = cells.some(({ children }) =>
    DomUtils.existsOne(({ name }) => /^(table|h1)$/.test(name), children),
  );
  return holdsPage || rows.every((row) => row.length < 2) ? undefined : rows;
}

/** A cell that spans rows is repeated in each, so that every row can be read alone. */
function alignCells(rows: Element[][]): string[][] {
  const grid = rows.map((): (string | undefined)[] => []);
  const span = (value?: string): number => Math.min(Math.max(parseInt(value ?? '') || 1, 1), MAX_SPAN);
  for (const [top, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[top]?.[column] !== undefined) column++;
      const [text, width] = [textOf(cell), span(cell.attribs.colspan)];
      for (const row of grid.slice(top, top + span(cell.attribs.rowspan))) {
        for (let offset = 0; offset < width; offset++) row[column + offset] = offset ? '' : text;
      }
    }
  }
  return grid.map((row) => Array.from(row, (cell) => cell ?? ''));
}

/** Collapses white space as a browser does. Inline elements add nothing to the text, and take nothing from it. */
class BlockWalker {
  private run = '';
  private marker = '';
  private isInPre = false;
  private readonly lists: { next?: number }[] = [];
  private followsItem = false;

  constructor(private readonly writer: Writer) {}

  write(nodes: Node[]): void {
    for (const node of nodes) this.visit(node);
    this.endBlock();
  }

  private visit(node: Node): void {
    if (DomUtils.isText(node)) this.run += this.isInPre ? node.data : node.data.replace(/[ \t\n\f\r]+/g, ' ');
    if (!DomUtils.isTag(node) || isUnread(node)) return;
    const { name, children, attribs } = node;
    const rows = name === 'table' ? dataCells(node) : undefined;
    if (name === 'br') this.run += '\n';
    else if (/^h[1-6]$/.test(name)) {
      this.endBlock();
      this.writer.heading(Number(name[1]), textOf(node));
    } else if (rows) {
      this.endBlock();
      this.write(childrenNamed(node, 'caption'));
      writeGrid(this.writer, alignCells(rows));
    } else if (name === 'ul' || name === 'ol') {
      this.endBlock();
      this.lists.push({ next: name === 'ol' ? parseInt(attribs.start ?? '') || 1 : undefined });
      this.write(children);
      this.lists.pop();
      this.followsItem &&= this.lists.length > 0;
    } else if (name === 'li') {
      this.endBlock();
      const list = this.lists.at(-1);
      this.marker =
        '  '.repeat(Math.max(0, this.lists.length - 1)) + (list?.next ? `${list.next++}. ` : '- ');
      this.write(children);
      this.marker = '';
    } else if (name === 'pre') {
      this.endBlock();
      this.isInPre = true;
      this.write(children);
      this.isInPre = false;
    } else if (BLOCKS.has(name)) {
      this.endBlock();
      this.write(children);
    } else for (const child of children) this.visit(child);
  }

  private endBlock(): void {
    const text = this.isInPre
      ? this.run
      : this.run
          .replace(/ +/g, ' ')
          .replace(/ ?\n ?/g, '\n')
          .trim();
    this.run = '';
    if (!text.trim()) return;
    this.writer.text(this.marker + text, { tight: this.followsItem });
    this.followsItem = this.lists.length > 0;
    this.marker = '';
  }
}

export function writeHtml(html: string, writer: Writer): void {
  const isXhtml = html.startsWith('<?xml');
  new BlockWalker(writer).write(parseDocument(html, { recognizeSelfClosing: isXhtml }).children);
}
