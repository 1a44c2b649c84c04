import { type Look, Refusal } from './chat-service.js';

export const refusal = (error: string) => new Refusal({ body: { ok: false, error } });

const SECTIONS = { rich_text_section: '', rich_text_quote: 'quote', rich_text_preformatted: 'pre' };
const MENTIONS = ['broadcast', 'user', 'usergroup'];

function must(condition: unknown): void {
  if (!condition) throw refusal('invalid_blocks');
}

function readSection({ type, elements }, look: Look): string {
  must(Object.hasOwn(SECTIONS, type) && elements.length > 0);
  const pieces = elements.map(({ type: kind, text, url, style = {} }) => {
    if (MENTIONS.includes(kind)) return void look.pings.push(kind);
    must(['text', 'link'].includes(kind) && text?.length > 0 && text.isWellFormed());
    must(Object.keys(style).every((name) => ['bold', 'italic', 'strike', 'code'].includes(name)));
    look.styles.push(...Object.keys(style).map((name) => `${name}:${text}`), ...(url ? [`link:${url}`] : []));
    return text;
  });
  if (SECTIONS[type]) look.styles.push(`${SECTIONS[type]}:${pieces.join('')}`);
  return pieces.join('');
}

function readButtons(elements): Look['buttons'] {
  must(elements.length > 0 && elements.length <= 25);
  must(new Set(elements.map(({ action_id }) => action_id)).size === elements.length);
  return elements.map(({ type, text, value }) => {
    must(type === 'button' && text.type === 'plain_text' && text.text.length > 0 && text.text.length <= 75);
    must(value.length <= 2000);
    return { label: text.text, data: value };
  });
}

/** What Slack makes of the arguments of chat.postMessage or chat.update. */
export function lookOf(args: Record<string, string>, isEdit = false): Look {
  const { text = '', parse = isEdit ? 'client' : 'none' } = args;
  const blocks = JSON.parse(args.blocks ?? '[]');
  if (!text && blocks.length === 0) throw refusal('no_text');
  if (Buffer.byteLength(text) > 4000) throw refusal('msg_too_long');
  const words = blocks.filter(({ type }) => type === 'rich_text');
  if (Buffer.byteLength(JSON.stringify(words)) > 12_000) throw refusal('msg_blocks_too_long');
  must(
    blocks.length <= 50 &&
      blocks.every(({ type, elements }) => ['rich_text', 'actions'].includes(type) && elements.length > 0),
  );
  const linked = parse !== 'none' || args.link_names === 'true';
  const pings = [...(text.match(/<[!@][^>]*>/g) ?? []), ...((linked && text.match(/\B@\w+/g)) || [])];
  const buttons = blocks.flatMap(({ type, elements }) => (type === 'actions' ? readButtons(elements) : []));
  const look: Look = { text, styles: [], buttons, pings, unfurls: false };
  if (words.length > 0)
    look.text = words.flatMap(({ elements }) => elements.map((one) => readSection(one, look))).join('\n');
  const allowed = !isEdit && (args.unfurl_links !== 'false' || args.unfurl_media !== 'false');
  return { ...look, unfurls: allowed && /https?:\/\//.test(text + args.blocks) };
}
