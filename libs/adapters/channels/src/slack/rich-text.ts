import type { types } from '@slack/bolt';
import type { ChatMessage } from '#core';
import { type Block, type Span, textOf, toBlocks } from '../text/blocks.js';
import { shorten, splitMarkdown } from '../text/split.js';

const MAX_LENGTH = 3000;
/** Slack refuses blocks somewhat past this size, and gives no figure. */
const MAX_JSON_BYTES = 10_000;

export const escape = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function element({ text, href, ...style }: Span): types.RichTextText | types.RichTextLink {
  const styled = Object.keys(style).length > 0 && { style };
  return href ? { type: 'link', url: href, text, ...styled } : { type: 'text', text, ...styled };
}

/** Slack parses nothing inside rich text: a mention is an element of its own, and none is made here. */
function richText(blocks: Block[]): types.RichTextBlock {
  const elements = blocks.map((block): types.RichTextBlock['elements'][number] =>
    block.kind === 'code'
      ? { type: 'rich_text_preformatted', elements: [{ type: 'text', text: block.text }] }
      : {
          type: block.kind === 'quote' ? 'rich_text_quote' : 'rich_text_section',
          elements: block.spans.map(element),
        },
  );
  return { type: 'rich_text', elements };
}

export function toContent({ text, buttons = [] }: ChatMessage): { text: string; blocks: types.KnownBlock[] } {
  const blocks = toBlocks(text);
  const elements = buttons.map(({ label, data }, at): types.Button => ({
    type: 'button',
    action_id: `button-${at}`,
    text: { type: 'plain_text', text: shorten(label, 75), emoji: false },
    value: data,
  }));
  return {
    // Only notifications show this.
    text: escape(shorten(blocks.map(textOf).join('\n'), 300)),
    blocks: [richText(blocks), ...(elements.length > 0 ? [{ type: 'actions' as const, elements }] : [])],
  };
}

function fits(part: string): boolean {
  const blocks = toBlocks(part);
  return (
    blocks.map(textOf).join('').length <= MAX_LENGTH &&
    Buffer.byteLength(JSON.stringify(richText(blocks))) <= MAX_JSON_BYTES
  );
}

export const split = (text: string): string[] => splitMarkdown(text, MAX_LENGTH, fits);
