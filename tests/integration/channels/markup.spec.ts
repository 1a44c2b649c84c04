import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
/* eslint-disable @nx/enforce-module-boundaries -- the adapter exports only whole channels */
import * as feishu from '../../../libs/adapters/channels/src/feishu/card.js';
import * as slack from '../../../libs/adapters/channels/src/slack/rich-text.js';
import * as telegram from '../../../libs/adapters/channels/src/telegram/html.js';
import { textOf, toBlocks } from '../../../libs/adapters/channels/src/text/blocks.js';
/* eslint-enable @nx/enforce-module-boundaries */
import { lookOf as feishuLook } from '../../chat-services/feishu-card.js';
import { lookOf as slackLook } from '../../chat-services/slack-text.js';
import { lookOf as telegramLook } from '../../chat-services/telegram-text.js';

const PIECES = [
  ...[
    '*',
    '**',
    '_',
    '~~',
    '`',
    '```',
    '\n',
    '\n\n',
    ' ',
    '    ',
    '> ',
    '- ',
    '1. ',
    '1)',
    '# ',
    '|',
    '| - |',
    '---',
    '=',
    '\\',
  ],
  ...[
    '[',
    ']',
    '(',
    ')',
    '![',
    '](https://example.com/a_(b))',
    '](tg://user?id=1)',
    'https://example.com/@a',
    '<',
    '>',
    '&',
  ],
  ...[
    '@',
    '@ada',
    '&#64;',
    '&lt;',
    '<!here>',
    '<at id=all>',
    '</b>',
    'word',
    '字',
    '。',
    '🙂',
    '\ud83d',
    '\t',
  ],
];
const piece = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));
const texts = fc.oneof(
  { weight: 30, arbitrary: piece },
  { weight: 1, arbitrary: piece.map((text) => text.repeat(100)) },
);
const visible = (text: string) => text.replace(/[\s\u200b\u2060]/g, '');

function onSlack(part: string) {
  const { text, blocks } = slack.toContent({ text: part });
  return slackLook({ text, blocks: JSON.stringify(blocks) });
}

test.each([
  [
    'Telegram',
    telegram.split,
    (text: string) => telegramLook({ text: telegram.toHtml(text), parse_mode: 'HTML' } as never),
  ],
  ['Slack', slack.split, onSlack],
  ['Feishu', feishu.split, (text: string) => feishuLook(feishu.toCard({ text }, { chat: 'oc_1' }))],
])('%s takes any jumble of markup, shows all its text and pings nobody', (_, split, look) => {
  const holds = (text: string) => {
    for (const part of split(text)) {
      const shown = look(part);
      expect(shown.pings).toEqual([]);
      expect(visible(shown.text)).toBe(visible(toBlocks(part).map(textOf).join('')));
    }
  };
  fc.assert(fc.property(texts, holds), { numRuns: 2000, seed: 1 });
});
