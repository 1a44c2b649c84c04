import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { type Look, Refusal } from './chat-service.js';

export const refusal = (code: number, msg: string, status = 400) =>
  new Refusal({ status, body: { code, msg } });

const parser = unified().use(remarkParse).use(remarkGfm);
const STYLES = {
  strong: 'bold',
  emphasis: 'italic',
  delete: 'strike',
  inlineCode: 'code',
  code: 'pre',
  blockquote: 'quote',
  heading: 'heading',
  list: 'list',
  table: 'table',
};

function must(condition: unknown, why: string): void {
  if (!condition) throw refusal(230099, `Failed to create card content: ${why}`);
}

/** Cards take CommonMark, in which a single line end may be ignored and a picture must be an uploaded one. */
function read(node, look: Look): string {
  must(node.type !== 'image', 'invalid image key');
  if (node.type === 'html') return node.value === '<br>' ? '\n' : '';
  if (node.type === 'text') return node.value.replaceAll('\n', ' ');
  const text =
    node.value ??
    (node.children ?? []).map((child) => read(child, look)).join(node.type === 'root' ? '\n' : '');
  if (node.type === 'link') look.styles.push(`link:${node.url}`);
  if (STYLES[node.type]) look.styles.push(`${STYLES[node.type]}:${text}`);
  return text;
}

/** What Feishu makes of a card in its second format. */
export function lookOf(content: string): Look {
  const { schema, config, body } = JSON.parse(content);
  must(schema === '2.0' && config.update_multi !== false, 'not a shared card of schema 2.0');
  must(body.elements.length <= 200, 'too many elements');
  // Whether code hides a mention is not documented, so here it does not.
  const look: Look = {
    text: '',
    styles: [],
    buttons: [],
    pings: content.match(/<\s*(at|person)\b/gi) ?? [],
    unfurls: false,
  };
  for (const element of body.elements) {
    must(['markdown', 'button'].includes(element.tag), `unsupported tag ${element.tag}`);
    if (element.tag === 'markdown') {
      must(element.content.isWellFormed(), 'invalid text');
      look.text += read(parser.parse(element.content), look);
      continue;
    }
    const [{ type, value }] = element.behaviors;
    must(element.text.tag === 'plain_text' && element.text.content.length <= 100, 'invalid label');
    must(type === 'callback' && typeof value === 'object', 'invalid behaviour');
    look.buttons.push({ label: element.text.content, data: value });
  }
  return look;
}
