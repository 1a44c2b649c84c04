import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { eventually } from '../e2e/rig/rig.js';
import { use } from '../e2e/rig/scripts.js';
import { button, field, link, type App } from './rig.js';

export function teamCases(app: App) {
  const stored = async (id: string) => parse(await app.rig.client.directory.export('team', id));

  test('a team is created with its links and limits, and its map saves by itself', async () => {
    const { page, inspect } = await app.open('/teams');
    await link(page, 'New team').click();
    await page.getByText('To save, give the team a name and add a member.').waitFor();
    expect(await button(page, 'Create team').isDisabled()).toBe(true);
    await field(page, 'Name').fill('Night shift');
    await field(page, 'Category').selectOption('Operations');
    const picture = { name: 'photo.png', mimeType: 'image/png', buffer: await page.screenshot() };
    await page.locator('input[type=file]').first().setInputFiles(picture);
    await page.locator('img[data-picture=cover]').waitFor();
    await page.locator('input[type=file]').last().setInputFiles(picture);
    await page.locator('img[data-picture=avatar]').first().waitFor();
    await inspect('editor-profile');

    await link(page, 'Structure').click();
    for (const name of ['Mira', 'Ines', 'Jun', 'Kofi']) {
      await field(page, 'Find an agent to add').fill(name.toLowerCase());
      await page.getByRole('option', { name: new RegExp(`^${name} `) }).click();
    }
    const card = (name: string) => page.getByRole('region', { name: 'Members' }).getByRole('group', { name });
    await field(card('Kofi'), 'Role').selectOption('Verifier');
    await field(card('Jun'), 'Reports to').selectOption('Ines');
    await field(card('Jun'), 'Trusts most').selectOption('Mira');
    await field(card('Jun'), 'Work mode').selectOption('Off');
    expect(await field(card('Ines'), 'Reports to').textContent()).not.toContain('Jun');
    await inspect('editor-structure');
    await button(page, 'Remove Mira').click();
    await link(page, 'Coordination').click();
    await page.getByText('Strict', { exact: true }).click();
    await inspect('editor-coordination');
    await link(page, 'Limits').click();
    await button(page, '4').click();
    await field(page, 'Member time limit').fill('120');
    await button(page, '30 min').click();
    await inspect('editor-limits');
    await button(page, 'Create team').click();
    await page.getByText('Give this team a mission').waitFor();

    const team = await stored('night-shift');
    expect(team).toMatchObject({
      category: 'Operations',
      lead: 'ines',
      safety: 'strict',
      limits: { membersAtOnce: 4, stepTimeoutSeconds: 120, commandTimeoutSeconds: 1800 },
    });
    expect(team.cover).toMatch(/^data:image\/jpeg/);
    expect(team.members[1]).toMatchObject({
      id: 'jun',
      reportsTo: 'ines',
      inThisTeam: { modes: { work: false } },
    });
    expect(team.members[1].trusts).toBeUndefined();

    await page.getByRole('group', { name: 'Members' }).getByRole('button', { name: 'Jun' }).click();
    await eventually('the new lead', async () => (await stored('night-shift')).lead === 'jun');
    await page.goto('/teams/night-shift/edit/structure');
    const node = page.locator('.react-flow__node', { hasText: 'Kofi' });
    await node.hover();
    const { x, y } = (await node.boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(x + 200, y + 90, { steps: 5 });
    await page.mouse.up();
    await page.getByText(/^Map saved at/).waitFor();
    expect((await stored('night-shift')).members[2].place).toEqual({
      x: expect.any(Number),
      y: expect.any(Number),
    });
    await inspect('editor-map');
  });

  test('teams are searched by member, dragged between categories, exported, deleted and imported', async () => {
    const { page, inspect } = await app.open('/teams');
    const card = page.getByRole('article', { name: 'Launch copy' });
    await card.waitFor();
    await inspect('teams');
    await button(page, 'New category').click();
    await field(page, 'Name').fill('Ideas');
    await page.keyboard.press('Enter');
    const category = page.getByRole('link', { name: /^Ideas/ });
    await card.dragTo(category);
    await category.click();
    await card.waitFor();
    expect(await page.getByRole('article').count()).toBe(1);
    await button(page, 'Actions for Ideas').click();
    await page.getByRole('menuitem', { name: 'Rename' }).click();
    await field(page, 'Name').fill('Drafts');
    await page.keyboard.press('Enter');
    await button(page, 'Actions for Drafts').click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await button(page, 'Delete category').click();

    await page.getByRole('link', { name: 'Uncategorized' }).filter({ hasText: '3' }).waitFor();
    await page.getByText('Table', { exact: true }).click();
    await inspect('teams-table');
    await field(page, 'Search teams and members').fill('noor');
    await link(page, 'Bug fixes').waitFor({ state: 'detached' });
    const choose = async (name: string) => {
      await button(page, 'Actions for Launch copy').click();
      await page.getByRole('menuitem', { name }).click();
    };
    await choose('Info');
    await inspect('team-info');
    await page.keyboard.press('Escape');
    const [file] = await Promise.all([page.waitForEvent('download'), choose('Export as YAML')]);
    await choose('Delete');
    await button(page, 'Delete team').click();
    await page.getByText('No team matches').waitFor();
    await button(page, 'Import').click();
    await field(page, 'Or paste it').fill(readFileSync(await file.path(), 'utf8'));
    await button(page.getByRole('dialog'), 'Import').click();
    await button(page, 'Done').click();
    await link(page, 'Launch copy').waitFor();
  });

  test("a member's settings and a card's defaults are saved to its team, and its colour to the agent", async () => {
    const { page } = await app.open('/teams/product-specs/agents');
    const dialog = page.getByRole('dialog');
    await button(page, 'Actions for Lena').click();
    await page.getByRole('menuitem', { name: 'Settings and colour' }).click();
    await field(dialog, 'Provider').selectOption('openai');
    await dialog.getByText('Max', { exact: true }).click();
    await dialog.getByRole('switch', { name: 'Deep' }).click({ force: true });
    await dialog.getByRole('radio', { name: 'Teal' }).check();
    await button(dialog, 'Save').click();
    await page.getByRole('button', { name: /Lena.*No usable model/ }).waitFor();
    await page.getByRole('button', { name: 'Duration & Scale' }).click();
    await field(dialog, 'Until stopped').click({ force: true });
    await field(dialog, 'Most rounds').fill('3');
    await button(dialog, 'Save').click();
    await page.getByText('until stopped', { exact: false }).and(page.locator('button *')).waitFor();
    const team = await stored('product-specs');
    expect(team).toMatchObject({ limits: { maxRounds: 3 }, missionDefaults: { untilStopped: true } });
    expect(team.members[2]).toMatchObject({
      accent: '#14b8a6',
      inThisTeam: { model: expect.stringMatching(/^openai\/./), reasoning: 'max', modes: { deep: true } },
    });
  });

  test('the filter finds the team that is live', async () => {
    const run = await app.rig.start(
      { leader: () => use('sleep', { reason: 'Waiting.' }) },
      { team: 'thorough' },
    );
    const { page } = await app.open('/teams');
    await field(page, 'State').selectOption('Live');
    await link(page, 'Bug fixes').waitFor({ state: 'detached' });
    await page.getByRole('article', { name: 'Thorough' }).getByText('Live').waitFor();
    await run.send({ type: 'stop' });
    await page.getByText('No team matches').waitFor();
  });

  test('an agent is created with its modes, rules and equipment, and an edit loses none of them', async () => {
    const servers = { mcpServers: { tickets: { command: 'tickets-server' } } };
    writeFileSync(path.join(app.rig.stack.home, 'mcp.json'), JSON.stringify(servers));
    const { page, inspect } = await app.open('/agents');
    await link(page, 'Noor').waitFor();
    await inspect('agents');
    await link(page, 'New agent').click();
    await field(page, 'Name').fill('Proofreader');
    await field(page, 'Deep').click({ force: true });
    await page.getByText('Ultra').click();
    await button(page, 'Add rule').click();
    await page.getByRole('group', { name: 'Rule 1' }).getByPlaceholder('Tool').fill('edit');
    await page.keyboard.press('Tab');

    await page.getByRole('checkbox', { name: 'Documents' }).check();
    await field(page, 'MCP servers').first().click();
    await page.getByRole('option', { name: 'tickets' }).click();
    await field(page, 'Speciality').fill('Documents');
    await button(page, 'Add a final check').click();
    await page.keyboard.insertText('@document');
    await button(page, 'Add a check').click();
    await page.keyboard.insertText('@spelling');
    await button(page, 'Create agent').click();
    await page.getByRole('alert').getByText("name one of the engine's checks").waitFor();
    await field(page, 'check 1').fill('@summary Why "What, exactly"');
    await button(page, 'Create agent').click();
    await page.getByText('All changes saved').waitFor();
    await inspect('agent');
    const exported = async () => parse(await app.rig.client.directory.export('agent', 'proofreader'));
    const made = await exported();
    expect(made).toMatchObject({
      reasoning: 'ultra',
      modes: { deep: true },
      permissions: [{ effect: 'ask', tool: 'edit' }],
      toolkits: ['documents'],
      mcpServers: ['tickets'],
      speciality: 'documents',
      checks: ['@summary Why "What, exactly"'],
      finalChecks: ['@document'],
    });

    await field(page, 'Name').fill('Corrector');
    await field(page, 'Speciality').clear();
    await button(page, 'Save').click();
    await page.getByText('All changes saved').waitFor();
    expect(await exported()).toEqual({ ...made, name: 'Corrector', speciality: undefined });
    await link(page, 'Settings').click();
    await page.getByRole('region', { name: 'Search and outside tools' }).getByText('tickets').waitFor();
  });
}
