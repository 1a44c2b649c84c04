import type { Archive, Attributes } from './archive.js';

/** Comments, deleted text, descriptions of pictures, and ruby readings. */
const UNREAD = new Set([
  'office:annotation',
  'officeooo:annotation',
  'text:tracked-changes',
  'table:tracked-changes',
  'text:ruby-text',
  'svg:title',
  'svg:desc',
]);
const SPACES: Partial<Record<string, string>> = { 'text:tab': '\t', 'text:line-break': '\n' };

export interface OdfVisitor {
  open: (name: string, attributes: Attributes) => void;
  close: (name: string) => void;
  /** `level` is given for a heading. */
  paragraph: (text: string, level?: number) => void;
}

export function isCell(name: string): boolean {
  return name === 'table:table-cell' || name === 'table:covered-table-cell';
}

/** How often a row, cell or space is repeated. */
export function count(value: string | undefined, limit: number): number {
  return Math.min(Math.max(parseInt(value ?? '') || 1, 1), limit);
}

/** Goes through an OpenDocument's content. A footnote or text box follows the paragraph that holds it. */
export async function scanContent(archive: Archive, visitor: OdfVisitor): Promise<void> {
  const open: { text: string; level?: number; inner: string[] }[] = [];
  let unread = 0;
  let citation = '';
  let isCitation = false;
  const append = (text: string): void => {
    const current = open.at(-1);
    if (current && unread === 0) current.text += text;
  };
  await archive.scan('content.xml', {
    open: (_local, attributes, name) => {
      if (unread > 0 || UNREAD.has(name)) unread++;
      else if (name === 'text:p' || name === 'text:h') {
        const level = name === 'text:h' ? count(attributes['text:outline-level'], 10) : undefined;
        open.push({ text: citation && `${citation} `, level, inner: [] });
        citation = '';
      } else if (name === 'text:s') append(' '.repeat(count(attributes['text:c'], 100)));
      else if (name === 'text:note-citation') isCitation = true;
      else if (open.length > 0) append(SPACES[name] ?? '');
      else visitor.open(name, attributes);
    },
    text: (text) => append(isCitation ? (citation = `[${text}]`) : text.replace(/[ \t\r\n]+/g, ' ')),
    close: (_local, name) => {
      isCitation = false;
      if (unread > 0) unread--;
      else if (name === 'text:p' || name === 'text:h') {
        const { text = '', level, inner = [] } = open.pop() ?? {};
        const outer = open.at(-1);
        if (outer) outer.inner.push(text, ...inner);
        else {
          if (text.trim()) visitor.paragraph(text.trim(), level);
          for (const held of inner) if (held.trim()) visitor.paragraph(held.trim());
        }
      } else if (open.length === 0) visitor.close(name);
    },
  });
}
