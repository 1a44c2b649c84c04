import { expect, test } from '@jest/globals';
import { button, field, link, row, type App } from './rig.js';

export function keyCases(app: App) {
  test('an admin makes a key for one team, and revoking it signs its holder out', async () => {
    const { page, inspect, allow } = await app.open('/keys');
    await page.getByText('No keys yet').waitFor();
    await button(page, 'New key').click();
    await field(page, 'Name').fill('two words');
    await field(page, 'Role').selectOption('Operator');
    await page.getByPlaceholder('All teams').click();
    await page.getByRole('option', { name: /^default$/i }).click();
    await field(page, 'Name').click();
    await button(page, 'Create key').click();
    await page.getByRole('alert').getByText('letters, digits').waitFor();
    await inspect('new-key');
    await field(page, 'Name').fill('Ada');
    await button(page, 'Create key').click();
    const secret = await field(page, 'Secret').inputValue();
    await inspect('key-secret');
    await button(page, 'Done').click();
    expect(await row(page, 'Keys', 'ada').innerText()).toMatch(/Operator\s+Default\s+Made by you.*Expires/is);
    expect(await page.content()).not.toContain(secret);
    await app.rig.client.keys.create({ name: 'spare', role: 'viewer', agent: true });
    await button(page, 'Revoke spare').click();
    await button(page, 'Revoke key').click();
    await row(page, 'Keys', 'Revoked by you').waitFor();
    await inspect('keys');

    await button(page, 'Sign out').click();
    await field(page, 'Token').fill(secret);
    await button(page, 'Sign in').click();
    await page.getByText('You are key:ada: operator of default.').waitFor();
    for (const place of [
      'Inbox',
      'Missions',
      'Teams',
      'Agents',
      'Protocols',
      'Memory',
      'Costs',
      'Settings',
    ]) {
      await link(page.getByRole('navigation', { name: 'Main' }), place).click();
      await page.getByRole('heading', { level: 1, name: place }).waitFor();
      await inspect(`limited-${place}`);
      expect([place, await page.getByText('the whole stack').count()]).toEqual([place, 0]);
    }
    allow(/401/);
    await app.rig.client.keys.revoke('ada');
    await page.getByRole('heading', { name: 'Sign in to Musterlog' }).waitFor();
  });
}
