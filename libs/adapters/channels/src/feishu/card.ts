import type { ChatAddress, ChatMessage } from '#core';
import { type Block, type Span, textOf, toBlocks } from '../text/blocks.js';
import { shorten, splitMarkdown } from '../text/split.js';

// Every message is a card, since only cards have buttons and can be edited without limit.

const MAX_LENGTH = 4000;
/** A request may have 30 KB. The rest is left for buttons. */
const MAX_TEXT_BYTES = 20_000;

/** What a button sends back. The event of a press does not name the thread. */
export interface ButtonValue {
  data?: string;
  thread?: string;
}

const entity = (mark: string): string => `&#${mark.charCodeAt(0)};`;

/** A card may ignore a single line end, so the text is one line, with <br>. */
const escape = (text: string): string =>
  text
    .replace(/[&<>*_~`[\]()\\!#+|:$-]/g, entity)
    .replace(/^ {2,}/gm, (spaces) => '&nbsp;'.repeat(spaces.length))
    .replaceAll('\n', '<br>');

/** For code and plain text, where escapes are not read. A word joiner keeps a mention from being a tag. */
const defused = (text: string): string => text.replace(/<(?=\s*(at|person)\b)/gi, '<\u2060');

const ticks = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

function spanMarkdown({ text, href, code, strike, bold, italic }: Span): string {
  if (href) return `[${escape(text)}](${href.replaceAll('(', '%28').replaceAll(')', '%29')})`;
  if (code)
    return `${ticks(text, 1)}${/^`|`$/.test(text) ? ` ${defused(text)} ` : defused(text)}${ticks(text, 1)}`;
  // Emphasis holds only where it begins and ends on a letter or a digit.
  const mark = strike ? '~~' : bold ? '**' : italic ? '*' : '';
  const words = mark ? /[\p{L}\p{N}](.*[\p{L}\p{N}\p{M}])?/su.exec(text) : null;
  if (!words) return escape(text);
  const after = text.slice(words.index + words[0].length);
  return escape(text.slice(0, words.index)) + mark + escape(words[0]) + mark + escape(after);
}

function blockMarkdown(block: Block): string {
  if (block.kind === 'code') {
    return `${ticks(block.text, 3)}${block.language}\n${defused(block.text)}\n${ticks(block.text, 3)}`;
  }
  const line = block.spans
    .map(spanMarkdown)
    .reduce(
      (all, next) => all + (/[*~`]/.test(all.slice(-1)) && /^[*~`]/.test(next) ? '\u200b' : '') + next,
      '',
    )
    .replace(/(?<=^\d+)\./, entity);
  return block.kind === 'quote' ? `> ${line}` : line;
}

const toMarkdown = (blocks: Block[]): string => blocks.map(blockMarkdown).join('\n\n');

export function toCard({ text, buttons = [] }: ChatMessage, { thread }: ChatAddress): string {
  const blocks = toBlocks(text);
  const controls = buttons.map(({ label, data }) => ({
    tag: 'button',
    text: { tag: 'plain_text', content: shorten(defused(label), 100) },
    behaviors: [{ type: 'callback', value: { data, thread } satisfies ButtonValue }],
  }));
  return JSON.stringify({
    schema: '2.0',
    config: { update_multi: true, summary: { content: defused(shorten(blocks.map(textOf).join(' '), 60)) } },
    body: { elements: [{ tag: 'markdown', content: toMarkdown(blocks) }, ...controls] },
  });
}

/** The card is JSON inside JSON. */
const fits = (part: string): boolean =>
  Buffer.byteLength(JSON.stringify(JSON.stringify(toMarkdown(toBlocks(part))))) <= MAX_TEXT_BYTES;

export const split = (text: string): string[] => splitMarkdown(text, MAX_LENGTH, fits);
