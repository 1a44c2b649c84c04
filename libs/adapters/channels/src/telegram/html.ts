import { type Block, type Span, textOf, toBlocks } from '../text/blocks.js';
import { splitMarkdown } from '../text/split.js';

const MAX_LENGTH = 4096;
/** Telegram ignores entities past this many, and those include the ones that keep a name from pinging. */
const MAX_ENTITIES = 100;
/** Links' addresses do not count as text, but have a limit of their own. */
const MAX_LINK_BYTES = 8000;

const escape = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

function styled(text: string, { bold, italic, strike }: Span): string {
  const tags = [bold && 'b', italic && 'i', strike && 's'];
  return tags.reduce<string>((html, tag) => (tag && html ? `<${tag}>${html}</${tag}>` : html), escape(text));
}

function spanHtml(span: Span): string {
  // Telegram drops a link whose address it dislikes, and would then look for names in the label.
  if (span.href)
    return `<a href="${escape(span.href)}">${styled(span.text.replaceAll('@', '@\u2060'), span)}</a>`;
  if (span.code) return `<code>${escape(span.text)}</code>`;
  // It finds @names everywhere but in code, where they can still be copied.
  return span.text
    .split(/((?<![A-Za-z0-9])(?:@\w*)+)/)
    .map((piece, at) => (at % 2 ? `<code>${piece}</code>` : styled(piece, span)))
    .join('');
}

function blockHtml(block: Block): string {
  if (block.kind !== 'code') {
    const html = block.spans.map(spanHtml).join('');
    return block.kind === 'quote' ? `<blockquote>${html}</blockquote>` : html;
  }
  const code = escape(block.text);
  return `<pre>${block.language ? `<code class="language-${block.language}">${code}</code>` : code}</pre>`;
}

export const toHtml = (text: string): string => toBlocks(text).map(blockHtml).join('\n\n');

function fits(part: string): boolean {
  const blocks = toBlocks(part);
  const html = blocks.map(blockHtml).join('\n\n');
  return (
    blocks.map(textOf).join('\n\n').replaceAll('@', '@ ').length <= MAX_LENGTH &&
    html.split('</').length <= MAX_ENTITIES &&
    (html.match(/href="[^"]*"/g) ?? []).join('').length <= MAX_LINK_BYTES
  );
}

export const split = (text: string): string[] => splitMarkdown(text, MAX_LENGTH, fits);
