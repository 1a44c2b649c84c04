import MarkdownIt, { type Token } from 'markdown-it';

export interface Span {
  /** Never empty. */
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  /** Always http or https: other schemes can mention a user or open an app. */
  href?: string;
}

/** What all the services can show. Lists and headings are spans, and a table is code. */
export type Block =
  { kind: 'text' | 'quote'; spans: Span[] } | { kind: 'code'; text: string; language: string };

// HTML and link definitions stay text, so that nothing that was written goes unseen.
export const markdown = new MarkdownIt({ html: false, linkify: true }).disable('reference');
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (url) => /^https?:\/\//i.test(url) && URL.canParse(url) && url.length <= 2000;

const STYLES: Record<string, 'bold' | 'italic' | 'strike'> = { strong: 'bold', em: 'italic', s: 'strike' };
const WIDEST_COLUMN = 30;

function spansOf(inline: Token, heading = false): Span[] {
  const spans: Span[] = [];
  const styles: Omit<Span, 'text'>[] = [heading ? { bold: true } : {}];
  for (const token of inline.children ?? []) {
    const style = styles.at(-1);
    const target = String(token.attrGet('href') ?? token.attrGet('src') ?? '');
    const name = STYLES[token.tag];
    if (token.nesting === -1) styles.pop();
    else if (token.nesting === 1)
      styles.push({ ...style, ...(name ? { [name]: true } : target && { href: target }) });
    else if (token.type === 'image')
      spans.push({ ...style, text: token.content || target, ...(target && { href: target }) });
    else if (token.type === 'code_inline') spans.push({ ...style, text: token.content, code: true });
    else spans.push(token.type.endsWith('break') ? { text: '\n' } : { ...style, text: token.content });
  }
  return spans.filter((span) => span.text !== '');
}

/** A link's words could name any site, so the one that it opens follows them. */
function withHosts(spans: Span[]): Span[] {
  return spans.flatMap((span, at) =>
    span.href && span.href !== span.text && span.href !== spans[at + 1]?.href
      ? [span, { text: ` (${new URL(span.href).host})` }]
      : span,
  );
}

function tableOf(tokens: Token[]): string {
  const rows: string[][] = [];
  const widths: number[] = [];
  for (const token of tokens) {
    if (token.type === 'tr_open') rows.push([]);
    const row = rows.at(-1);
    if (token.type !== 'inline' || !row) continue;
    const cell = spansOf(token)
      .map(({ text, href }) => (href && href !== text ? `${text} (${href})` : text))
      .join('');
    widths[row.length] = Math.max(widths[row.length] ?? 0, Math.min(cell.length, WIDEST_COLUMN));
    row.push(cell);
  }
  const line = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** A block's text as it is seen. */
export const textOf = (block: Block): string =>
  block.kind === 'code' ? block.text : block.spans.map((span) => span.text).join('');

export function toBlocks(written: string): Block[] {
  const source = written.toWellFormed();
  const tokens = markdown.parse(source, {});
  const blocks: Block[] = [];
  let [quotes, lists, marker, gap, tableAt] = [0, 0, '', '\n\n', -1];

  function write(spans: Span[]): void {
    const kind = quotes > 0 ? 'quote' : 'text';
    const last = blocks.at(-1);
    const line = marker ? [{ text: marker }, ...spans] : spans;
    if (last?.kind === kind) last.spans.push({ text: gap }, ...line);
    else if (line.length > 0) blocks.push({ kind, spans: line });
    [marker, gap] = ['', lists > 0 ? '\n' : '\n\n'];
  }

  function code(text: string, info = ''): void {
    if (marker) write([]);
    if (text.trim())
      blocks.push({ kind: 'code', text, language: /^[\w+#-]{1,20}(?=\s|$)/.exec(info)?.[0] ?? '' });
  }

  for (const [at, token] of tokens.entries()) {
    const { type, nesting, content, info } = token;
    if (type === 'table_open') tableAt = at;
    else if (type === 'table_close') {
      code(tableOf(tokens.slice(tableAt, at)));
      tableAt = -1;
    } else if (tableAt >= 0) continue;
    else if (type === 'inline') write(withHosts(spansOf(token, tokens[at - 1]?.type === 'heading_open')));
    else if (type === 'fence' || type === 'code_block') code(content.replace(/\n$/, ''), info.trim());
    else if (type === 'hr') write([{ text: '———' }]);
    else if (token.tag === 'blockquote') quotes += nesting;
    else if (token.tag === 'ul' || token.tag === 'ol') {
      lists += nesting;
      if (lists === 0) gap = '\n\n';
    } else if (token.tag === 'li') {
      if (marker) write([]);
      if (nesting === 1) marker = `${'   '.repeat(lists - 1)}${info ? info + token.markup : '•'} `;
    }
  }
  // Markup with nothing in it, such as a lone "#", is shown as typed.
  if (blocks.some((block) => textOf(block).trim()) || !source.trim()) return blocks;
  return [{ kind: 'text', spans: [{ text: source.trim() }] }];
}
