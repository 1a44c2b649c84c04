import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { Webhook } from 'standardwebhooks';
import { BIN } from '../e2e/cli/terminal.js';
import { eventually } from '../e2e/rig/rig.js';
import { finish } from '../e2e/rig/scripts.js';
import { entry, write } from './desk-cases.js';
import { button, field, row, type App } from './rig.js';

export function deskSettingCases(app: App) {
  const { telegram } = app;
  async function cli(...args: string[]) {
    const env = { MUSTERLOG_URL: app.rig.stack.url, MUSTERLOG_TOKEN: app.rig.stack.token };
    return (await execa(process.execPath, [BIN, ...args], { env, input: '' })).stdout;
  }
  function codeOf(from: string) {
    const { address } = telegram.say({ from, text: 'Hello' });
    return eventually(
      'a code',
      () => /pairing code (\S+)/.exec(telegram.shown(address).at(-1)?.text ?? '')?.[1],
    );
  }

  test("a chat's user is let in by their code, named with their id, and removed", async () => {
    const [code, other] = [await codeOf('Ada'), await codeOf('Bo')];
    const [ada, bo] = ['Ada', 'Bo'].map((name) => `telegram:${telegram.userId(name)}`) as [string, string];
    const { page, inspect } = await app.open('/settings');
    await page.getByText(`Waiting with a code: ${ada} (Ada)`).waitFor();
    await field(page, 'Pairing code').fill('AAAA-AAAA');
    await button(page, 'Let in').click();
    await page.getByRole('alert').getByText('No such code is open').waitFor();
    await field(page, 'Pairing code').fill(` ${code.toLowerCase()} `);
    await button(page, 'Let in').click();
    await row(page, 'Allowed users', ada).scrollIntoViewIfNeeded();
    await inspect('settings-chat-apps');

    expect(await cli('pair', other)).toContain(bo);
    expect(await cli('chat-user', 'list')).toMatch(
      new RegExp(`set up: telegram\\n[^]*${bo} +Bo +.* by admin`),
    );
    await cli('chat-user', 'remove', bo);
    await row(page, 'Allowed users', bo).waitFor({ state: 'detached' });

    const { address } = telegram.say({ from: 'Ada', text: '/team' });
    await page.goto('/chat');
    await page
      .getByRole('navigation', { name: 'Conversations' })
      .getByRole('link', { name: /^\/team Telegram/ })
      .click();
    await entry(page, 'Ada').getByText(`${ada}, by Telegram`).waitFor();
    await write(page, '/status');
    await eventually('the answer in the chat', () =>
      telegram.shown(address).some(({ text }) => text.includes('No mission has been started')),
    );
    await inspect('chat-telegram');
    const id = /c-\w+/.exec(page.url())![0];
    expect(await cli('chat', '--history', '--conversation', id)).toContain(`${ada} (Ada)`);
    expect(JSON.parse(await cli('chat', '/team', '--json')).conversation).not.toBe(id);

    await page.goto('/settings');
    await button(page, `Remove ${ada}`).click();
    await button(page.getByRole('dialog'), 'Remove').click();
    await row(page, 'Allowed users', ada).waitFor({ state: 'detached' });
    expect((await app.rig.client.conversations.chatAccess()).users).toEqual([]);
  });

  test('a webhook shows its secret once, and is named as the sender of what it starts', async () => {
    const { goal } = app.rig.script({ leader: () => finish() });
    const { page, inspect } = await app.open('/settings');
    const dialog = page.getByRole('dialog');
    await button(page, 'New webhook').click();
    await field(dialog, 'Name').fill('Nightly <b>build</b>');
    await field(dialog, 'Goal').fill(goal);
    await field(dialog, 'Budget in dollars').fill('1,50');
    expect(await button(dialog, 'Create').isDisabled()).toBe(true);
    await field(dialog, 'Budget in dollars').fill('1.50');
    await inspect('webhook-form');
    await button(dialog, 'Create').click();
    const shown = (name: string) => dialog.getByRole('group', { name }).locator('pre').innerText();
    const [address, secret] = [await shown('Address'), await shown('Secret')];
    await inspect('webhook-secret');
    await button(dialog, 'Done').click();

    await button(page, 'New webhook').click();
    await field(dialog, 'Name').fill('Reports');
    await field(dialog, 'What it does').selectOption('report');
    await field(dialog, 'Address').fill('example');
    await button(dialog, 'Create').click();
    await dialog.getByRole('alert').getByText('http or https').waitFor();
    await button(dialog, 'Cancel').click();
    await row(page, 'Webhooks', 'Nightly <b>build</b>').scrollIntoViewIfNeeded();
    expect(await page.content()).not.toContain(secret);
    await inspect('settings-webhooks');

    const now = new Date();
    const headers = {
      'webhook-id': 'one',
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(secret).sign('one', now, '{}'),
    };
    const { mission } = (await (await fetch(address, { method: 'POST', body: '{}', headers })).json()) as {
      mission: string;
    };
    await button(page, 'Delete Nightly <b>build</b>').click();
    await button(dialog, 'Delete').click();
    await row(page, 'Webhooks', 'Nightly').waitFor({ state: 'detached' });

    await page.goto(`/missions/${mission}/run`);
    await page
      .getByRole('article', { name: 'Webhook' })
      .getByText(/^webhook w-/)
      .waitFor();
    expect((await app.rig.client.missions.get(mission)).budget.usd).toBe(1.5);
  });
}
