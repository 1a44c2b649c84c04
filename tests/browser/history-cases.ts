import { expect, test } from '@jest/globals';
import { asking, LOG, Scene, writing } from '../e2e/replay/scene.js';
import { button, field, row, type App } from './rig.js';

export function historyCases(app: App) {
  test('the slider shows a run as it was, events are filtered and traced, and the run is erased', async () => {
    const run = await app.rig.start(writing('<b>Seen</b>'));
    await run.settled();
    const events = await Array.fromAsync(app.rig.client.missions.events(run.id));
    const last = events.at(-1).position;
    const done = events.find(({ type }) => type === 'taskDone').position;
    const { page, inspect } = await app.open(`/missions/${run.id}/run`);
    const then = page.getByRole('group', { name: 'State then' });
    await page.getByText('History', { exact: true }).click();
    await then.getByText('Delivered').waitFor();

    await page.getByRole('slider', { name: 'Position' }).press('Home');
    await then.getByText('Planning').waitFor();
    await page.getByText(`1 of ${last}`, { exact: true }).waitFor();
    await row(page, 'Events here', 'missionStarted').waitFor();

    await field(page, 'Type').fill('taskDone');
    await button(row(page, 'Events', 'taskDone'), `Position ${done}`).click();
    await row(page, 'Tasks then', 'Do a').getByText('Done').waitFor();
    await button(page, 'Earlier').click();
    await row(page, 'Tasks then', 'Do a').getByText('Verifying').waitFor();
    await page.waitForURL(new RegExp(`at=${done - 1}`));
    await page.reload();
    await row(page, 'Tasks then', 'Do b').getByText('Pending').waitFor();
    await row(page, 'Notes then', 'found').getByText('found').click();
    await row(page, 'Notes then', '<b>Seen</b>').waitFor();
    await inspect('history');
    await page.getByText('What led to this').click();
    await row(page, 'Causes', 'planAccepted').waitFor();
    await button(page, 'Fork from here').click();
    await page.getByText(`Fork at position ${done - 1}`).waitFor();
    await page.keyboard.press('Escape');
    await button(page, 'Latest').click();
    await then.getByText('Delivered').waitFor();

    await page.getByRole('button', { name: 'Compare or export' }).click();
    await page.getByRole('menuitem', { name: 'Erase for good' }).click();
    await button(page.getByRole('dialog'), 'Erase for good').click();
    await page.getByText('The mission is erased.').waitFor();
    expect(await app.rig.client.replay.erasure(run.id)).toMatchObject({ by: { channel: 'console' } });
  });

  test('the settings check and rebuild the read models, and show and retry what is parked', async () => {
    const scene = Object.assign(new Scene(), { rig: app.rig });
    const run = await app.rig.start(asking);
    await run.settled();
    await run.until((mission) => mission.loans.size === 0);
    const sequence = await scene.plant(run.id, (next) => ({ ...next, events: [{ type: '<i>later</i>' }] }));
    const { page, inspect } = await app.open(`/missions/${run.id}/run`);
    await page.getByText('which this release does not know').first().waitFor();
    await inspect('parked-mission');

    await page.getByRole('link', { name: 'See what is parked' }).click();
    await row(page, 'Parked messages', '"<i>later</i>"').waitFor();
    await button(page, 'Check').click();
    await page.getByText('Equal to the log').waitFor();
    await page.getByText('Kept for ever').scrollIntoViewIfNeeded();
    await inspect('settings-log');
    await scene.withNats((manager) => manager.streams.deleteMessage(LOG, sequence, false));
    await button(page, 'Retry').click();
    await page.getByText('Nothing is parked.').waitFor();
    await button(page, 'Rebuild').click();
    await page.getByText('Rebuilt from').waitFor();
    await run.send({ type: 'stop' });
  });
}
