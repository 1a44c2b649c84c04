import { type Look, Refusal } from './chat-service.js';

export const refusal = (status: number, description: string, parameters?: object) =>
  new Refusal({ status, body: { ok: false, error_code: status, description, parameters } });
export const bad = (why: string) => refusal(400, `Bad Request: ${why}`);

interface Entity {
  type: string;
  offset: number;
  length: number;
  url?: string;
}

const TAGS = {
  b: 'bold',
  i: 'italic',
  s: 'strike',
  u: 'underline',
  code: 'code',
  pre: 'pre',
  a: 'link',
  blockquote: 'quote',
};
const NAMED = { lt: '<', gt: '>', amp: '&', quot: '"' };

const unescape = (html: string) =>
  html.replace(/&(#\d+|\w+);|[&>]/g, (all, name = '') => {
    if (name.startsWith('#')) return String.fromCodePoint(Number(name.slice(1)));
    if (!Object.hasOwn(NAMED, name)) throw bad(`can't parse entities: unescaped ${all}`);
    return NAMED[name];
  });

function parseHtml(html: string): { text: string; entities: Entity[] } {
  const entities: Entity[] = [];
  const open: (Entity & { tag: string })[] = [];
  let text = '';
  for (const [piece] of html.matchAll(/<[^>]*>?|[^<]+/g)) {
    if (!piece.startsWith('<')) {
      text += unescape(piece);
      continue;
    }
    const [, closing, tag = '', url] =
      /^<(\/?)(\w+)(?: href="([^"]*)"| class="language-[^"]+")?>$/.exec(piece) ?? [];
    if (!Object.hasOwn(TAGS, tag)) throw bad(`can't parse entities: Unsupported start tag ${piece}`);
    if (closing) {
      const entity = open.pop();
      if (entity?.tag !== tag) throw bad(`can't parse entities: Unmatched end tag ${piece}`);
      if (open.at(-1)?.tag !== 'pre') entities.push({ ...entity, length: text.length - entity.offset });
      continue;
    }
    const outer = open.map((entity) => entity.tag).filter((name) => name !== 'blockquote');
    const misplaced =
      tag === 'code' ? outer.some((name) => name !== 'pre') : outer.includes('code') || outer.includes('pre');
    if (misplaced || open.some((entity) => entity.tag === tag))
      throw bad(`can't parse entities: ${piece} is nested`);
    open.push({ tag, type: TAGS[tag], offset: text.length, length: 0, url: url && unescape(url) });
  }
  if (open.length > 0) throw bad("can't parse entities: Can't find end tag");
  return { text, entities };
}

/** What Telegram makes of the arguments of sendMessage or editMessageText. */
export function lookOf({
  text: given = '',
  parse_mode,
  entities: listed = [],
  reply_markup,
  link_preview_options,
}): Look {
  if (parse_mode && parse_mode !== 'HTML') throw bad('unsupported parse_mode');
  if (!given.isWellFormed()) throw bad('text must be encoded in UTF-8');
  const parsed = parse_mode ? parseHtml(given) : { text: given, entities: listed as Entity[] };
  const { text } = parsed;
  if (!text.trim()) throw bad('message text is empty');
  if (text.length > 4096) throw bad('message is too long');
  if (parsed.entities.reduce((sum, { url = '' }) => sum + url.length, 0) > 9000)
    throw bad('ENTITIES_TOO_LONG');
  // A link to a host with no dot is dropped, as is everything past the hundredth entity.
  const entities = parsed.entities
    .filter(({ url }) => !url || /^tg:|^https?:\/\/[^/]+\./i.test(url))
    .slice(0, 100);
  const covered = (from: number, to: number) =>
    entities.some(
      ({ type, offset, length }) =>
        ['code', 'pre', 'link'].includes(type) && from < offset + length && offset < to,
    );
  const names = [...text.matchAll(/\B@\w{2,32}\b/g)].filter(
    (name) => !covered(name.index, name.index + name[0].length),
  );
  const buttons = (reply_markup?.inline_keyboard ?? []).flat().map(({ text: label, callback_data: data }) => {
    if (!label || !data || Buffer.byteLength(data) > 64) throw bad('BUTTON_DATA_INVALID');
    return { label, data };
  });
  return {
    text,
    buttons,
    styles: entities.map(
      ({ type, offset, length, url }) => `${type}:${url ?? text.slice(offset, offset + length)}`,
    ),
    pings: [
      ...names.map(([name]) => name),
      ...entities.flatMap(({ url }) => (url?.startsWith('tg://user') ? [url] : [])),
    ],
    unfurls:
      !link_preview_options?.is_disabled && (/https?:\/\//.test(text) || entities.some(({ url }) => url)),
  };
}
