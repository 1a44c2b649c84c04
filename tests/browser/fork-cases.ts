import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { auditExport } from '#archive';
import { allText, finish, use } from '../e2e/rig/scripts.js';
import { inTurn } from '../e2e/teams/scene.js';
import { button, downloaded, field, status, type App } from './rig.js';

export function forkCases(app: App) {
  test('a mission is forked with an instruction, set beside its original, and exported', async () => {
    const run = await app.rig.start({
      leader: (request) =>
        request.latest.includes('French')
          ? finish('Fini, <b>enfin</b>.')
          : allText(request).includes('Checkpoint:')
            ? finish()
            : undefined,
      worker: inTurn(use('write_file', { path: 'note.txt', content: 'hello' })),
    });
    await run.until(
      ({ ended, seats }) => ended && [...seats.values()].every((seat) => seat.status === 'closed'),
    );
    const { page, inspect } = await app.open(`/missions/${run.id}/run?show=history`);

    await button(page, 'Fork from here').click();
    await field(page, 'Instruction to the lead').fill('Say it in French.');
    await inspect('fork');
    await button(page.getByRole('dialog'), 'Fork').click();
    await status(page, 'Paused');
    await page.getByText(`Forked from ${run.id}`).first().waitFor();
    await button(page, 'Resume').first().click();
    await status(page, 'Delivered');

    await button(page, 'Compare or export').click();
    const { name, content } = await downloaded(page.getByRole('menuitem', { name: 'Export for audit' }));
    const file = path.join(app.rig.stack.home, name);
    await writeFile(file, content);
    expect(await auditExport(file)).toMatchObject({ ok: true, mission: { origin: { mission: run.id } } });

    await button(page, 'Compare or export').click();
    await page.getByRole('menuitem', { name: 'Compare with another mission' }).click();
    await page.getByRole('region', { name: run.id }).getByText('All done.').waitFor();
    await page
      .getByRole('region', { name: path.parse(name).name })
      .getByText('Fini,')
      .waitFor();
    await page.getByRole('region', { name: run.id }).getByText('note.txt').first().waitFor();
    const headings = await page
      .getByRole('table', { name: 'Comparison' })
      .getByRole('rowheader')
      .allInnerTexts();
    expect(headings.filter((text) => text.includes('≠')).map((text) => text.split(' ≠')[0])).toEqual([
      'Forked from',
      'Own calls',
      'Own cost',
    ]);
    await inspect('compare');
  });
}
