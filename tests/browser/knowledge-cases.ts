import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { allText, finish, gate } from '../e2e/rig/scripts.js';
import { button, downloaded, field, fileOf, link, row, type App } from './rig.js';

const sample = (name: string) => path.join(import.meta.dirname, '../integration/documents/files', name);
const choose = (page: Page, ...files: ReturnType<typeof fileOf>[]) =>
  page.locator('input[type=file]').setInputFiles(files);
const RULES = Array.from(
  { length: 8 },
  (_, index) => `# Rule ${index + 1}\n\n${`Keep aisle${index + 1} clear at all times. `.repeat(20)}`,
).join('\n\n');

/** A drag from outside the browser. */
async function drop(page: Page, ...files: string[]) {
  const { x, y } = (await page.getByText(/Drop (some|files) here/).boundingBox())!;
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export function knowledgeCases(app: App) {
  test("a team's files are dropped, refused with a cause, searched, read on, downloaded and removed", async () => {
    const { page, inspect, allow } = await app.open('/teams/launch-copy/edit/knowledge');
    allow(/status of 400/);
    await drop(page, sample('locked.docx'), sample('sources'));
    await choose(page, fileOf('Règles & co.md', RULES), fileOf('prices.xls', 'x'));
    const file = (name: string) => row(page, 'Files', name);
    await file('sources').getByText('This is a folder').waitFor();
    await file('prices.xls').getByRole('alert').getByText('xlsx').waitFor();
    await file('locked.docx')
      .getByRole('alert')
      .getByText(/password/)
      .waitFor();
    await file('Règles & co.md').getByText('8 passages').waitFor();

    await field(page, 'Search the files').fill('aisle2');
    await page.keyboard.press('Enter');
    const found = row(page, 'Passages', 'aisle2');
    await found.getByRole('button', { name: 'Copy the citation' }).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Règles & co\.md, .*Rule 2/);
    await inspect('knowledge');
    await button(found, 'Read on').click();
    await page.getByText('Passages 2 to 6 of 8').waitFor();
    await button(page, 'Later').click();
    await page.reload();
    await row(page, 'Passages in order', 'aisle8').waitFor();
    expect(await button(page, 'Later').isDisabled()).toBe(true);
    await inspect('knowledge-reader');
    await page.keyboard.press('Escape');

    expect(await downloaded(button(page, 'Download locked.docx'))).toEqual({
      name: 'locked.docx',
      content: readFileSync(sample('locked.docx')),
    });
    await button(page, 'Remove locked.docx').click();
    await button(page, 'Remove file').click();
    await file('locked.docx').waitFor({ state: 'detached' });
    await choose(page, fileOf('later.txt', 'Sweep aisle2 on Fridays.'));
    await row(page, 'Passages', 'Fridays').waitFor();
  });

  test('a run waits for its files, keeps them through a refused start, and does not pass them to the next', async () => {
    const { goal, requests } = app.rig.script({ leader: () => finish() });
    const keyless = {
      id: 'keyless',
      name: 'Keyless',
      members: [
        { id: 'keyless-lead', role: 'leader', model: 'openai/gpt-5' },
        { id: 'keyless-worker', role: 'worker' },
        { id: 'keyless-verifier', role: 'verifier' },
      ],
    };
    await app.rig.client.graphql(
      'mutation ($yaml: String!) { importTeam(idempotencyKey: "keyless", yaml: $yaml) { id } }',
      { yaml: JSON.stringify(keyless) },
    );
    const { page } = await app.open('/teams/keyless/run');
    const slow = gate();
    await page.route('**/knowledge?*', (route) => slow.pass().then(() => route.continue()));
    await field(page, 'Mission').fill(goal);
    await link(page, 'Knowledge files').click();
    await choose(page, fileOf('stock.json', '{"lanterns": 12}', 'application/json'));
    await page.getByRole('progressbar', { name: 'Uploading stock.json' }).waitFor({ state: 'attached' });
    await link(page, 'Run').click();
    expect(await button(page, 'Send').isDisabled()).toBe(true);
    slow.open();
    await link(page, 'Knowledge files 1').waitFor();

    await button(page, 'Send').click();
    await button(page.getByRole('article').filter({ hasText: 'Not sent' }), 'Edit').click();
    await field(page, 'Team').selectOption('Launch copy');
    await page.getByRole('heading', { name: 'Launch copy' }).waitFor();
    await button(page, 'Send').click();
    await page
      .getByRole('status', { name: 'Mission status' })
      .getByText(/Answered|Delivered/)
      .waitFor();
    expect(allText(requests[0]!)).toMatch(/"stock\.json".*"Règles & co\.md"/s);

    await link(page, 'Knowledge files').click();
    await row(page, 'Files', 'stock.json').getByText('Ready').waitFor();
    await field(page, 'Search the files').fill('lanterns aisle3');
    await page.keyboard.press('Enter');
    for (const name of ['stock.json', 'Règles & co.md']) await row(page, 'Passages', name).waitFor();
    await button(page, 'New run').click();
    await field(page, 'Mission').waitFor();
    await link(page, 'Knowledge files').click();
    await page.getByText('No files yet').waitFor();
  });
}
