import { test } from '@jest/globals';
import { planning, task } from '../e2e/rig/scripts.js';
import { useConsole } from './rig.js';

const app = useConsole();

test('a plan comes to the inbox and is approved there', async () => {
  const { page, inspect } = await app.open('/inbox');
  await page.getByText('Nothing waits for you').waitFor();
  const leader = planning(task('a'), task('b'), task('c', { dependsOn: ['a', 'b'] }));
  const run = await app.rig.start({ leader }, { approvePlans: false });
  await page.getByRole('button', { name: 'Cancel mission' }).waitFor();
  await inspect('inbox');
  await page.getByRole('button', { name: 'Cancel mission' }).click();
  await page.getByRole('button', { name: 'Go back' }).click();
  await page.getByRole('button', { name: 'Approve plan' }).click();
  await run.until((mission) => mission.result);
  await page.getByText('Nothing waits for you').waitFor();
});
