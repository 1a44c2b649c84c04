import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { extractText } from 'unpdf';
import { button, downloaded, field, link, type App } from './rig.js';

export async function saveModel({ rig }: App) {
  const { MUSTERLOG_MODEL: model, ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl } = rig.model.env();
  await rig.client.graphql(
    `mutation ($model: String!, $connection: ConnectionInput!) {
      saveProvider(provider: "anthropic", connection: $connection) { refusal { message } }
      setDefaultModel(model: $model) { refusal { message } }
    }`,
    { model, connection: { apiKey, baseUrl } },
  );
}

export function firstVisitCases(app: App) {
  test('asks for the token, and flags a team that has no model before it starts', async () => {
    const { page, inspect, allow } = await app.open('/teams/bug-fixes/run', { signedIn: false });
    allow(/status of 401/);
    await field(page, 'Token').fill('wrong');
    await button(page, 'Sign in').click();
    await page.getByText('That is not the token').waitFor();
    await inspect('sign-in');
    await field(page, 'Token').fill(app.rig.stack.token);
    await button(page, 'Sign in').click();
    await page.getByRole('button', { name: /Tomas.*No usable model/ }).waitFor();
    await field(page, 'Mission').fill('Fix it');
    await page.keyboard.press('Enter');
    await page
      .getByRole('article')
      .filter({ hasText: 'Not sent' })
      .getByText('No model is configured')
      .waitFor();
    await inspect('new-run');
    await button(page, 'Edit').click();
    expect(await field(page, 'Mission').inputValue()).toBe('Fix it');
  });

  test('runs the demo with no key, and shows its result, proof, files and PDF', async () => {
    const { page, inspect } = await app.open('/');
    await page.getByText('This opens once there is a model.').waitFor();
    expect(page.url()).toMatch(/\/welcome$/);
    await inspect('welcome');
    await button(page, 'Run the demo').click();
    await button(page, 'Approve plan').waitFor();
    await inspect('plan');
    await button(page, 'Approve plan').click();
    await link(page, 'See the result, its files and its proof').waitFor();
    await inspect('conversation');
    await page.getByText('Tasks 2/2').click();
    await page.getByRole('img', { name: /^Attempt 1: Rejected/ }).waitFor();
    await inspect('tasks');
    await page.getByRole('group', { name: 'Task graph' }).getByRole('button').first().click();
    await page.getByRole('dialog').getByText('Attempt 2').waitFor();
    await inspect('task');
    await page.keyboard.press('Escape');

    await link(page, 'Result').click();
    await page.getByText('Checked by the engine').first().waitFor();
    await page.locator('[data-sign="+"]').first().waitFor();
    await inspect('result');
    await button(page, 'Copy').click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
      'The tests pass, after two fixes',
    );
    expect(String((await downloaded(button(page, 'Download src/split.js'))).content)).toContain(
      'index < left',
    );
    await page
      .getByRole('group', { name: /Every test passes/ })
      .getByRole('button', { name: 'Executed' })
      .click();
    await page.reload();
    await page
      .getByRole('dialog')
      .getByText(/fail 0/)
      .waitFor();
    await inspect('evidence');
    await page.keyboard.press('Escape');

    await link(page, 'Conversation as PDF').click();
    await page.getByRole('button', { name: 'Save as PDF', disabled: false }).waitFor();
    const { text } = await extractText(new Uint8Array(await page.pdf()), { mergePages: true });
    expect(text).toMatch(/Make the tests pass[^]*checks failed[^]*after two fixes/);
    expect(text).not.toContain('Save as PDF');
  });

  test('tests a key before it saves it, never shows it again, and starts a first mission on it', async () => {
    const { rig } = app;
    const { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: address } = rig.model.env();
    const { page, inspect } = await app.open('/welcome');
    await field(page, 'Address').fill(address);
    await field(page, 'API key').fill('not-the-key');
    await button(page, 'Test and save').click();
    await page.getByRole('alert').getByText('was refused').waitFor();
    expect(rig.model.rejections.splice(0)).toMatchObject([{ status: 401 }]);
    await field(page, 'API key').fill(` ${key} `);
    await button(page, 'Test and save').click();
    await field(page, 'Mission').fill('Say hello');
    await button(page, 'Send').click();
    await page.getByRole('status', { name: 'Mission status' }).getByText('Delivered').waitFor();

    await link(page, 'Settings').click();
    await page.getByText('Saved here, with a key').waitFor();
    const outside = page.getByRole('region', { name: 'Search and outside tools' });
    await outside.getByText('Set MUSTERLOG_EMBEDDING_MODEL').waitFor();
    expect(await outside.getByText(/^(Not set|Set) up$/).allTextContents()).toEqual([
      'Not set up',
      'Set up',
      'Not set up',
    ]);
    await inspect('settings');
    expect(await page.content()).not.toContain(key);
    const found = await execa('grep', ['-rlF', key, rig.stack.home], { reject: false });
    expect([found.stdout, found.exitCode]).toEqual(['', 1]);
    const elsewhere = `mutation { testModel(model: "anthropic/x", connection: { baseUrl: "${address}/other" }) { refusal { message } } }`;
    expect(JSON.stringify(await rig.client.graphql(elsewhere))).toContain('Type the key again');
  });
}
