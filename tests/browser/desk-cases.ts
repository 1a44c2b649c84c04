import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { call } from '#scripted-model';
import { eventually, team } from '../e2e/rig/rig.js';
import { allText, calls, gate, newMessages, plan, task, taskOf, use } from '../e2e/rig/scripts.js';
import { PHONE } from './launch.js';
import { button, CONNECTION_LOST, downloaded, field, fileOf, link, type App } from './rig.js';

export const messagesOf = (page: Page) => page.getByRole('log', { name: 'Messages' });
export const entry = (page: Page, name: string) =>
  messagesOf(page).getByRole('article', { name, exact: true });

export async function write(page: Page, text: string) {
  await field(page, 'Message').fill(text);
  await button(page, 'Send').click();
}

async function attach(page: Page, ...files: ReturnType<typeof fileOf>[]) {
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach files').click(),
  ]);
  await picker.setFiles(files);
}

export function deskCases(app: App) {
  test("a conversation leads from a team's page through a mission's decisions to its files", async () => {
    const [thinking, working] = [gate(), gate()];
    const { goal } = app.rig.script({
      async desk(request) {
        if (newMessages(request).startsWith('Brew')) return undefined;
        await thinking.pass();
        return { text: 'We **brew**. <img src=x onerror=alert(1)> ![](http://localhost/pixel)' };
      },
      leader(request) {
        if (request.step === 0)
          return use('ask_user', { question: 'Which drink?', suggestions: ['Tea', 'Coffee'] });
        return request.step > 2
          ? undefined
          : plan(task('brew'), task(allText(request).includes('Pour too') ? 'pour' : 'wait'));
      },
      async worker(request) {
        await working.pass();
        if (taskOf(request) !== 'brew') return undefined;
        return calls(
          call('write_file', { path: 'cups/tea #1.txt', content: 'hot' }),
          call('submit_work', { summary: 'Brewed.' }),
        );
      },
    });
    const { page, inspect } = await app.open('/teams/default/run');
    await button(page, 'Chat with the lead').click();
    await page.getByRole('heading', { name: 'Talk to the lead of Default' }).waitFor();
    await attach(page, fileOf('menu.md', 'Tea is cheap.'));
    await inspect('chat-new');
    await write(page, `What do you do? ${goal}`);
    await page.waitForURL(/\/chat\/c-/);
    const address = page.url();
    await page.getByText('is thinking').waitFor();
    await entry(page, 'You').getByText('menu.md').waitFor();
    thinking.open();
    await messagesOf(page).locator('strong', { hasText: 'brew' }).waitFor();
    await page.getByText('is thinking').waitFor({ state: 'detached' });
    expect(await messagesOf(page).locator('img').count()).toBe(0);
    await page.getByText(/^Desk: \$0\.\d*[1-9]/).waitFor();

    await write(page, `Brew something. ${goal}`);
    await button(page, 'Coffee').click();
    await button(page, 'Revise').click();
    await page.keyboard.type('Pour too');
    await button(page, '1 decision waits').waitFor();
    expect(await entry(page, 'Decision').getByRole('listitem').last().innerText()).toBe('Do wait (worker)');
    await inspect('chat-decision');
    await field(page, 'Message').press('Enter');
    await button(entry(page, 'Decision').filter({ hasText: 'Do pour' }), 'Approve').click();
    await entry(page, 'Progress').getByText('In work: ').waitFor();
    working.open();
    await entry(page, 'Progress').getByText('delivered, with 2 of 2 tasks done').waitFor();
    expect(await entry(page, 'Progress').count()).toBe(1);
    expect(
      await messagesOf(page)
        .getByText(/^(Answered|Sent back|Approved) by admin/)
        .count(),
    ).toBe(3);
    expect(await entry(page, 'You').count()).toBe(5);
    const file = await downloaded(button(page, 'Download cups/tea #1.txt'));
    expect([file.name, String(file.content)]).toEqual(['tea #1.txt', 'hot']);
    await inspect('chat-result');

    await link(entry(page, 'Progress'), 'Open mission').click();
    await page.waitForURL(/\/missions\/m-/);
    const mission = /m-\w+/.exec(page.url())![0];
    await button(page, 'Open its chat').click();
    await page.waitForURL(address);
    expect(await Array.fromAsync(app.rig.client.knowledge.list({ mission }))).toMatchObject([
      { name: 'menu.md' },
    ]);
  });

  test('a viewer can press nothing, and a stop is confirmed first', async () => {
    const { conversations, directory, keys } = app.rig.client;
    const poor = team({ name: 'Poor', missionDefaults: { budgetTokens: 1000 } });
    const stored = await directory.import('team', JSON.stringify(poor));
    const { id } = await conversations.open('Poor');
    await conversations.say(id, '/mission Count the stars');
    const { secret } = await keys.create({ name: 'reads-chats', role: 'viewer', teams: ['Poor'] });
    const { page } = await app.open(`/chat/${id}#token=${secret}`, { signedIn: false });
    await page.getByText('Your role lets you read this').waitFor();
    await entry(page, 'admin').getByText('by API').waitFor();
    expect(await button(page, 'Stop the mission').isDisabled()).toBe(true);
    await page.getByRole('navigation', { name: 'Conversations' }).getByText('Count the stars').waitFor();
    expect(await page.getByRole('navigation', { name: 'Conversations' }).getByRole('link').count()).toBe(1);

    await page.goto('/healthz');
    await app.open(`/chat/${id}`);
    await button(page, 'Stop the mission').click();
    await button(page.getByRole('dialog'), 'Stop mission').click();
    await entry(page, 'Result').getByText('Mission 1 was stopped').waitFor();
    await directory.deleteTeam(stored.id);
    await page.reload();
    await entry(page, 'Result').waitFor();
  });

  test('a conversation keeps its history and what is typed through a lost gateway, a refusal and a reload', async () => {
    const { conversations } = app.rig.client;
    const { id } = await conversations.open();
    for (let count = 1; count <= 30; count += 1) await conversations.say(id, `/status ${count}`);
    await eventually('the answers', async () => !(await conversations.get(id)).busy);
    const { page, allow, inspect } = await app.open('/chat', { viewport: PHONE });
    allow(CONNECTION_LOST);
    allow(/status of 4\d\d/);
    await page
      .getByRole('navigation', { name: 'Conversations' })
      .getByRole('link', { name: '/status 1' })
      .waitFor();
    await inspect('chat-list');
    await page.getByRole('link', { name: '/status 1' }).click();
    await messagesOf(page).getByText('no mission 30 in').waitFor();
    expect(await messagesOf(page).getByRole('article').count()).toBe(50);
    await button(page, 'Show earlier').click();
    await button(page, 'Show earlier').waitFor({ state: 'detached' });
    expect(await messagesOf(page).getByRole('article').count()).toBe(60);

    await page.route('/graphql', (route) =>
      route.request().postData()?.includes('SayAtDesk') ? route.abort('connectionreset') : route.fallback(),
    );
    await write(page, '/status 31');
    await entry(page, 'You').filter({ hasText: '/status 31' }).getByText('Not sent').waitFor();
    await page.unrouteAll();
    await app.killGateway();
    await page.getByText('The connection to Musterlog is lost').waitFor();
    await conversations.say(id, '/status 32');
    await messagesOf(page).getByText('no mission 32 in').waitFor();
    await button(page, 'Retry').click();
    await messagesOf(page).getByText('no mission 31 in').waitFor();
    expect(await messagesOf(page).getByRole('article').count()).toBe(64);

    await attach(page, fileOf('film.mp4', 'x'));
    await write(page, 'Watch this');
    await entry(page, 'You')
      .filter({ hasText: 'Not sent' })
      .getByText(/film\.mp4./)
      .waitFor();
    await inspect('chat-unsent');
    await button(page, 'Edit').click();
    await button(page, 'Remove film.mp4').waitFor();
    await page.reload();
    expect(await field(page, 'Message').inputValue()).toBe('Watch this');

    await page.goto('/chat/c-none');
    await page.getByRole('alert').getByText('c-none').waitFor();
  });
}
