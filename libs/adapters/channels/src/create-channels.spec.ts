import { expect, test } from '@jest/globals';
import { createChannels } from './create-channels.js';

const logger = { info() {}, warn() {}, error() {} };
const FEISHU = { FEISHU_APP_ID: 'cli_0123456789abcdef', FEISHU_APP_SECRET: 'hidden' };
const TELEGRAM = { TELEGRAM_BOT_TOKEN: '1:hidden' };

test('blank settings set up nothing, and spaces around a value do not count', async () => {
  expect(
    await createChannels({ TELEGRAM_BOT_TOKEN: '', SLACK_BOT_TOKEN: ' ', FEISHU_APP_ID: '' }, logger),
  ).toEqual([]);
  const env = { TELEGRAM_BOT_TOKEN: ' 1:a\r', TELEGRAM_API_ROOT: 'http://127.0.0.1/' };
  expect(await createChannels(env, logger)).toMatchObject([{ name: 'telegram' }]);
});

test.each([
  [
    { TELEGRAM_WEBHOOK_SECRET: 'hidden' },
    'TELEGRAM_WEBHOOK_SECRET is set, so TELEGRAM_BOT_TOKEN must be too.',
  ],
  [{ TELEGRAM_BOT_TOKEN: 'hidden' }, 'TELEGRAM_BOT_TOKEN must be the token from BotFather'],
  [{ ...TELEGRAM, TELEGRAM_API_ROOT: 'hidden.example' }, 'TELEGRAM_API_ROOT must be an address'],
  [{ ...TELEGRAM, TELEGRAM_WEBHOOK_SECRET: 'hidden' }, 'so MUSTERLOG_PUBLIC_URL must be too'],
  [
    { ...TELEGRAM, TELEGRAM_WEBHOOK_SECRET: 'hidden=', MUSTERLOG_PUBLIC_URL: 'https://example.com' },
    'letters, digits',
  ],
  [{ SLACK_BOT_TOKEN: 'xoxb-hidden' }, 'SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET'],
  [{ SLACK_APP_TOKEN: 'xapp-hidden' }, 'so SLACK_BOT_TOKEN must be too'],
  [{ SLACK_BOT_TOKEN: 'xapp-hidden', SLACK_APP_TOKEN: 'xoxb-hidden' }, 'starts with xoxb-'],
  [{ FEISHU_APP_ID: FEISHU.FEISHU_APP_ID }, 'so FEISHU_APP_SECRET must be too'],
  [{ ...FEISHU, FEISHU_APP_ID: 'hidden' }, "FEISHU_APP_ID must be the app's id"],
  [{ ...FEISHU, FEISHU_VERIFICATION_TOKEN: 'hidden' }, 'so FEISHU_ENCRYPT_KEY must be too'],
])('%j is refused by name, without the value', async (env, words) => {
  const message = await createChannels(env, logger).then(String, (error: Error) => error.message);
  expect(message).toContain(words);
  expect(message).not.toContain('hidden');
});
