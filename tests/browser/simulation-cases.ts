import path from 'node:path';
import { expect, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { allText, finish, gate, use } from '../e2e/rig/scripts.js';
import { inTurn } from '../e2e/teams/scene.js';
import { button, card, field, row, status, type App } from './rig.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const COMMUTERS = path.join(import.meta.dirname, '../../examples/simulation/commuters.yaml');
const group = (within: Page | Locator, name: string) => within.getByRole('group', { name, exact: true });
const nap = (reason: string) => use('sleep', { reason });

export function simulationCases(app: App) {
  test('a population is built in the setup, surveyed with charts that are labelled simulated, and changed', async () => {
    const held = gate();
    let asked = 0;
    const { goal, requests } = app.rig.script({
      leader: inTurn(
        use('survey_population', {
          sample: 12,
          questions: [{ text: 'Would you pay?', options: ['Yes', 'No'] }],
        }),
        use('interview_persona', { persona: 'persona-2', question: 'Tell me more.' }),
        nap('All are asked.'),
      ),
      async consultant({ firstMessage }) {
        if ((asked += 1) > 10) await held.pass();
        return { text: `1. ${firstMessage.includes('group: Students') ? 'Yes' : 'No'} - ${MARKUP}` };
      },
    });
    const { page, inspect } = await app.open('/teams/launch-copy/setup');
    await field(page, 'Mission').fill(goal);
    await button(page, 'Next').click();
    await button(page, 'Add population').click();
    // Personas are told nothing of the goal, so the script's tag travels in their description.
    await field(page, 'What all have in common').fill(/\[script.*/.exec(goal)![0]);
    await field(page, 'Personas').fill('40');
    const [students, retired] = [group(page, 'Segment 1'), group(page, 'Segment 2')];
    await field(students, 'Name').fill('Students');
    await field(students, 'Weight').fill('3');
    await button(students, 'Add trait').click();
    await field(students, 'Trait').fill('home');
    await students.getByPlaceholder('Add a value').pressSequentially('hall = 3,flat,');
    await button(page, 'Add segment').click();
    await page.getByText('Give segment 2 a name.').waitFor();
    await field(retired, 'Name').fill('Retired');
    await button(retired, 'Add trait').click();
    await field(retired, 'Trait').fill('age');
    await field(retired, 'Kind').selectOption('Range');
    await field(retired, 'From').fill('65');
    await field(retired, 'To').fill('9');
    await page.getByText('min is above max').waitFor();
    await field(retired, 'To').fill('90');
    await group(page, 'Segments').getByText('30 (75%)').scrollIntoViewIfNeeded();
    await inspect('setup-population');
    await page.getByRole('button', { name: /Review$/ }).click();
    await page.getByText('40 personas: Students, Retired').waitFor();
    await button(page, 'Start the mission').click();

    await page.waitForURL('**/missions/**');
    await card(page, '40 personas, simulated').click();
    const drawer = page.getByRole('dialog');
    const survey = drawer.getByRole('article', { name: 'Simulated survey' });
    await survey.getByText('10 of 12 answered').waitFor();
    await drawer.getByText('Agents', { exact: true }).click();
    await drawer.getByText('2 simulated personas are being asked.').waitFor();
    expect(await button(drawer, 'End turn').count()).toBe(1);
    await page.goBack();
    held.open();
    const chart = (name: string) => survey.getByRole('figure', { name }).innerText();
    expect(await chart('All: 12 simulated answers')).toMatch(/Yes\s+9 \(75%\)\s+No\s+3 \(25%\)/);
    await survey.getByText('By segment').click();
    expect(await chart('Retired')).toMatch(/Yes\s+0 \(0%\)\s+No\s+3 \(100%\)/);
    await drawer.getByRole('article', { name: 'Simulated interview' }).getByText(MARKUP).waitFor();
    for (const poll of await drawer.getByRole('article').all())
      expect(await poll.innerText()).toContain('no evidence of what real people think');
    await survey.getByText('What the personas said').click();
    expect(await row(survey, 'Simulated answers', MARKUP).first().innerText()).toMatch(
      /persona-1, simulated/,
    );
    await survey.getByText('By segment').scrollIntoViewIfNeeded();
    await inspect('card-population');

    const run = app.rig.follow(/missions\/([\w-]+)/.exec(page.url())![1], requests);
    expect(run.requests('consultant').map(allText).join()).toMatch(/home: hall/);
    await button(drawer, 'Change').click();
    await drawer.getByText('hall = 3').waitFor();
    await drawer.locator('input[type=file]').setInputFiles(COMMUTERS);
    await group(drawer, 'Segments').getByText('Shift workers').waitFor();
    await button(drawer, 'Save population').click();
    await survey.getByText('12 of 12 answered').waitFor();
    await drawer.getByText('60 simulated personas, from seed 7').waitFor();

    await page.keyboard.press('Escape');
    await card(page, 'Environment').click();
    await drawer.getByText('Simulation', { exact: true }).click();
    await button(drawer, 'Set an environment').waitFor();
    await inspect('environment-none');
    await button(drawer, 'Set an environment').click();
    await field(drawer, 'State').fill('{"fare": 2}');
    await button(drawer, 'Save environment').click();
    await drawer.getByRole('region', { name: 'Simulated state' }).getByText('"fare": 2').waitFor();
    await run.send({ type: 'stop' });
  });

  test('an environment is set up and edited, a stale edit is refused and kept, and an event wakes the mission', async () => {
    const { goal, requests } = app.rig.script({
      leader: inTurn(
        nap('Waiting for stock.'),
        use('act_on_environment', {
          action: 'Sell one',
          changes: [{ op: 'add', path: '/stock', value: -1 }],
        }),
        finish('Sold.'),
      ),
    });
    const { page, inspect } = await app.open('/teams/launch-copy/run?card=environment&side=simulated');
    const drawer = page.getByRole('dialog');
    await button(drawer, 'Add environment').click();
    await field(drawer, 'State').fill('{"stock": ');
    await drawer.getByText('This is not JSON').waitFor();
    await field(drawer, 'State').fill('{"stock": -3}');
    await field(drawer, 'Schema').fill('{"properties": {"stock": {"minimum": 0}}}');
    await button(drawer, 'Add event').click();
    await field(drawer, 'Name').fill('Audit');
    await field(drawer, 'When').selectOption('After a while');
    await field(drawer, 'Minutes').fill('600');
    await page.keyboard.press('Escape');
    await field(page, 'Mission').fill(goal);
    await button(page, 'Send').click();
    await button(page.getByRole('article').filter({ hasText: '/stock must be >= 0' }), 'Edit').click();
    await card(page, 'Environment').click();
    await field(drawer, 'State').fill('{"stock": 3}');
    await page.keyboard.press('Escape');
    await button(page, 'Send').click();
    await status(page, 'Sleeping');
    const run = app.rig.follow(/missions\/([\w-]+)/.exec(page.url())![1], requests);

    await card(page, 'Environment').click();
    await button(drawer, 'Edit').click();
    const mine = `{"stock": 10, "sign": "${MARKUP}"}`;
    await field(drawer, 'State').fill(mine);
    await run.send({ type: 'editWorld', state: { stock: 4 } });
    await drawer.getByText('"stock": 4').waitFor();
    await page.reload();
    await button(drawer, 'Save environment').click();
    await drawer.getByRole('alert').getByText('moved on to revision 2').waitFor();
    expect([await field(drawer, 'State').inputValue(), (await run.state()).world!.state]).toEqual([
      mine,
      '{"stock":4}',
    ]);
    await inspect('environment-stale');
    await button(drawer, 'Replace it with mine').click();
    const state = drawer.getByRole('region', { name: 'Simulated state' });
    await state.getByText(MARKUP).waitFor();

    await button(drawer, 'Inject an event').click();
    await field(drawer, 'Name').fill('Closing');
    await field(drawer, 'When').selectOption('At a set time');
    const nextYear = `${new Date().getFullYear() + 1}-12-01T18:00`;
    await field(drawer, 'Your local time').fill(nextYear);
    await button(drawer, 'Schedule').click();
    await button(drawer, 'Cancel Audit').click();
    await row(drawer, 'Waiting events', 'Audit').waitFor({ state: 'detached' });
    await row(drawer, 'Waiting events', 'Closing').waitFor();
    expect([(await run.state()).world!.scheduled, requests.length]).toMatchObject([
      [{ at: new Date(nextYear).getTime() }],
      1,
    ]);

    await button(drawer, 'Inject an event').click();
    await field(drawer, 'Name').fill('Delivery');
    await field(drawer, 'What agents are told').fill('A lorry came.');
    await button(drawer, 'Add change').click();
    await field(drawer, 'Operation').selectOption('Add');
    await field(drawer, 'Path').fill('/stock');
    await field(drawer, 'Value').fill('5');
    await inspect('environment-event');
    await button(drawer, 'Inject now').click();
    await state.getByText('"stock": 14').waitFor();
    expect(requests[1]!.latest).toMatch(/"Delivery".*A lorry came/s);
    await row(drawer, 'History', 'Sell one').getByText('add /stock -1').waitFor();
    await run.until(({ ended }) => ended);
    await button(drawer, 'Edit').waitFor({ state: 'detached' });
    await inspect('environment-history');
  });
}
