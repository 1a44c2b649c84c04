import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { demoFolder } from '#scripted-model';
import { eventually, team } from '../e2e/rig/rig.js';
import { allText, finish, gate, plan, planning, task, taskOf, use } from '../e2e/rig/scripts.js';
import { PHONE } from './launch.js';
import { button, CONNECTION_LOST, field, fileOf, link, row, type App, status, card } from './rig.js';

const chip = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Members' }).getByRole('button', { name });
async function say(page: Page, text: string) {
  await field(page, 'Message').fill(text);
  await page.keyboard.press('Enter');
}

export function runCases(app: App) {
  test('a mission is set up, revised, approved, steered and read, across a reload and a restart of the gateway', async () => {
    const { rig } = app;
    const held = gate();
    const { goal, requests } = rig.script({
      leader({ step, latest }) {
        if (latest.includes('Leave out c')) return plan(task('a'), task('b', { dependsOn: ['a'] }));
        if (latest.includes('Message from the user'))
          return { thinking: 'They write.', text: 'Noted, **thanks**.' };
        return step === 0 ? plan(task('a'), task('b'), task('c')) : undefined;
      },
      worker: (request) => (taskOf(request) === 'a' ? held.pass() : undefined),
    });
    const { page, inspect, allow } = await app.open('/teams/bug-fixes/setup');
    allow(CONNECTION_LOST);
    await field(page, 'Mission').fill(goal);
    await field(page, 'Repository').selectOption('Add or change…');
    await button(page, 'Add repository').click();
    await page.getByLabel('Folder').fill(demoFolder());
    await button(page, 'Add').click();
    await page.getByRole('dialog').getByText('invoices', { exact: true }).waitFor();
    await inspect('repositories');
    await page.keyboard.press('Escape');
    await button(page, 'Add a criterion').click();
    await page.keyboard.type('It is polite');
    await page.locator('input[type=file]').setInputFiles(fileOf('tone.txt', 'Thank the customer first.'));
    await row(page, 'Files', 'tone.txt').getByText('Ready').waitFor();
    await inspect('setup-outcome');
    await button(page, 'Next').click();
    await inspect('setup-people');
    await button(page, 'Next').click();
    await field(page, 'Shared inbox').click({ force: true });
    await button(page, 'Next').click();
    await page.getByText('tone.txt').waitFor();
    await inspect('setup-review');
    await button(page, 'Start the mission').click();

    await button(page, 'Send back…').click();
    await page.getByLabel('What should change?').fill('Leave out c');
    await page.getByRole('button', { name: 'Send back' }).click();
    await page.getByText('proposed a plan of 2 tasks').waitFor();
    await page.getByRole('group', { name: 'Task graph' }).waitFor();
    await button(page, 'Approve plan').click();
    await held.reached;
    const run = rig.follow(/missions\/([\w-]+)/.exec(page.url())![1], requests);
    expect((await run.state()).spec).toMatchObject({
      criteria: ['It is polite'],
      team: { sharedInbox: true },
    });
    expect(Object.keys(await run.files())).toContain('src/split.js');
    expect(allText(requests[0]!)).toContain('"tone.txt"');

    const conversation = page.getByRole('region', { name: 'Conversation' });
    await say(page, 'Be brief');
    await conversation
      .getByRole('article', { name: 'You', exact: true })
      .filter({ hasText: 'Be brief' })
      .getByText('Accepted')
      .waitFor();
    await conversation.locator('strong', { hasText: 'thanks' }).waitFor();
    await say(page, '/status');
    await conversation.getByText('producing: a').waitFor();
    await page
      .getByRole('complementary')
      .getByRole('button', { name: /Ines Do a Working/ })
      .waitFor();
    await page.getByRole('complementary').getByRole('button', { name: 'Tomas' }).click();
    await page.getByRole('complementary').getByText('Noted').waitFor();
    await inspect('running');

    await page.reload();
    await conversation.getByText('Be brief').waitFor();
    await app.killGateway();
    await page.getByText('The connection to Musterlog is lost').waitFor();
    await run.send({ type: 'prompt', to: 'a', text: 'Sent while the gateway was away' });
    held.open();
    await status(page, 'Delivered');
    await conversation.getByText('Result, verified').waitFor();
    for (const once of ['Be brief', 'Sent while the gateway was away'])
      expect(await conversation.getByText(once).count()).toBe(1);

    await link(page, 'Result').click();
    await page
      .getByRole('group', { name: 'It is polite' })
      .getByRole('button', { name: 'Only read' })
      .click();
    await page.getByRole('dialog').getByText('All done.').waitFor();
    await page.goto('/teams/bug-fixes');
    await page.getByRole('heading', { name: 'The proof' }).waitFor();
  });

  test('a message whose answer was lost shows as not sent, and a retry does not double it', async () => {
    const run = await app.rig.start({ leader: () => use('sleep', { reason: 'Waiting for a word.' }) });
    const { page, allow } = await app.open(`/missions/${run.id}/run`, { viewport: PHONE });
    allow(/net::ERR_FAILED/);
    await status(page, 'Sleeping');
    expect(await page.getByText('Live team').count()).toBe(0);
    await page.route('**/graphql', async (route) => {
      if (!route.request().postData()?.includes('mutation Say')) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await say(page, 'Only once');
    await page.getByText('Sending').waitFor();
    await page.getByText('Not sent').waitFor();
    await page.unrouteAll();
    await page.reload();
    await button(page, 'Retry').click();
    await page.getByRole('article', { name: 'You', exact: true }).getByText('Accepted').waitFor();
    expect([await page.getByText('Only once').count(), (await run.events('messageSent')).length]).toEqual([
      1, 1,
    ]);
    await button(page, 'Stop').click();
    await button(page, 'Stop mission').click();
    await status(page, 'Stopped');
  });

  test('a reply shows while it is being written', async () => {
    const begun = gate();
    const run = await app.rig.start({ leader: async () => (await begun.pass()) ?? { fault: 'stall' } });
    const { page } = await app.open(`/missions/${run.id}/run`);
    await page.getByText('1 working').waitFor();
    const subscribed = page
      .waitForEvent('websocket')
      .then((socket) =>
        socket.waitForEvent('framesent', ({ payload }) => String(payload).includes('FollowFeed')),
      );
    await page.reload();
    await subscribed;
    await page.getByText('1 working').waitFor();
    begun.open();
    await page.getByText('writing…').waitFor();
    await run.send({ type: 'stop' });
    await page.getByText('writing…').waitFor({ state: 'detached' });
  });

  test('the cards, chips and panes change a mission while it runs', async () => {
    const held = gate();
    const run = await app.rig.start(
      {
        leader(request) {
          if (request.latest.includes('Checkpoint:')) return finish();
          return /## Plan/.test(allText(request))
            ? { text: 'Waiting.' }
            : planning(task('a'), task('b', { dependsOn: ['a'] }))(request);
        },
        worker: (request) => (taskOf(request) === 'a' ? held.pass() : undefined),
      },
      { team: 'data-analysis' },
    );
    await held.reached;
    const { page, inspect } = await app.open(`/missions/${run.id}/agents`);
    const drawer = page.getByRole('dialog');
    const open = (name: string) => card(page, name).click();
    await open('Success');
    await button(drawer, 'Add a signal').click();
    await page.keyboard.type('Short words');
    await inspect('card-success');
    await button(drawer, 'Save').click();
    await open('Duration & Scale');
    await field(drawer, 'Budget in dollars').fill('7.5');
    await field(drawer, 'Round timeout in minutes').fill('90');
    await inspect('card-scale');
    await button(drawer, 'Save').click();
    await page.getByText('of $7.50').waitFor();
    expect((await run.state()).spec).toMatchObject({
      qualitySignals: expect.arrayContaining(['Short words']),
      team: { limits: { roundTimeoutSeconds: 5400 } },
    });
    for (const name of ['Workforce', 'Environment', 'Questions']) {
      await open(name);
      await drawer.waitFor();
      await inspect(`card-${name.toLowerCase()}`);
      await page.keyboard.press('Escape');
    }

    await inspect('panes');
    await button(page, 'Actions for Jun').click();
    await page.getByRole('menuitem', { name: 'Settings and colour' }).click();
    await inspect('member-settings');
    await field(drawer, 'Agent').selectOption('Anders');
    await button(drawer, 'Save').click();
    await button(page, 'Actions for Anders').click();
    await page.getByRole('menuitem', { name: 'Move earlier' }).click();
    await page.reload();
    await page.getByRole('heading', { name: 'Odile' }).waitFor();
    expect(await page.getByRole('heading', { level: 2 }).allTextContents()).toEqual([
      'Anders',
      'Mira',
      'Odile',
    ]);
    await button(page, 'Focus on Mira').click();
    await page.getByRole('heading', { name: 'Odile' }).waitFor({ state: 'detached' });

    await button(page, 'Add agents').click();
    await field(drawer, 'Find an agent to add').fill('Priya');
    await page.getByRole('option', { name: 'Priya' }).click();
    await drawer.getByRole('img', { name: 'Priya' }).waitFor();
    await button(drawer, 'Close').click();
    expect(await chip(page, 'Priya').isDisabled()).toBe(true);
    await button(page, 'Pause').click();
    await chip(page, 'Priya').click();
    await chip(page, 'Priya').getByRole('img', { name: 'Lead' }).waitFor();
    await button(page, 'Resume').click();
    held.open();
    await status(page, 'Delivered');
    const { tasks, spec } = await run.state();
    expect([spec.team.lead, ...tasks.values().map(({ producers }) => producers)]).toEqual([
      'priya',
      ['jun'],
      ['anders'],
    ]);
    await button(page, 'Earlier runs').click();
    await page.getByRole('menuitem', { name: spec.goal }).waitFor();
    await link(page, 'Teams').click();
    const later = await app.rig.start({ leader: () => finish() }, { team: 'data-analysis' });
    await link(page, 'Data analysis').click();
    await page.waitForURL(`**/${later.id}/agents`);
  });

  test('the inbox settles a budget, a question and an action; the lists and costs follow', async () => {
    const { page, inspect } = await app.open('/inbox');
    await page.getByText('Nothing waits for you').waitFor();
    const run = await app.rig.start(
      {
        leader: ({ step }) =>
          [use('ask_user', { question: 'Tea or coffee?', suggestions: ['Tea', 'Coffee'] }), plan(task('a'))][
            step
          ],
        worker: ({ step }) => (step === 0 ? use('run_command', { command: 'echo brewed' }) : undefined),
      },
      {
        budgetTokens: 10,
        team: team({}, { worker: { permissions: [{ effect: 'ask', tool: 'run_command' }] } }),
      },
    );
    await page.getByLabel('New cap in tokens').fill('900000');
    await button(page, 'Raise and go on').click();
    await button(page, 'Coffee').click();
    await button(page, 'Send answer').click();
    await page.getByText('echo brewed').waitFor();
    await page.getByRole('link', { name: 'Inbox 1 waiting' }).waitFor();
    await inspect('inbox');
    await button(page, 'Allow once').click();
    await eventually('the result', async () => (await run.state()).result);
    await page.getByText('Nothing waits for you').waitFor();

    await link(page, 'Missions').click();
    await page.getByRole('row').nth(1).getByText('Delivered').waitFor();
    await inspect('missions');
    await link(page, 'Costs').click();
    await page.getByRole('heading', { name: 'By purpose' }).waitFor();
    await inspect('costs');
    const { spending, missions } = await app.rig.client.graphql<never>(
      '{ spending { total { knownUsd } } missions { nodes { usage { usd } } } }',
    );
    const { knownUsd } = spending.total;
    expect(knownUsd).toBeCloseTo(
      missions.nodes.reduce((sum, { usage }) => sum + usage.usd, 0),
      6,
    );
    await page
      .getByText(`$${Number(knownUsd.toFixed(knownUsd < 0.1 ? 4 : 2))}`)
      .first()
      .waitFor();
  });
}
