import { expect, test } from '@jest/globals';
import { REASONS, under, nothingNew } from '../e2e/protocols/moves.js';
import { gate, task, taskOf, use } from '../e2e/rig/scripts.js';
import { inTurn } from '../e2e/teams/scene.js';
import { button, card, field, link, row, status, type App } from './rig.js';

const OWN = `name: Two-eyes
suits: Text that <b>must</b> be right.
prompt: Plan one draft.
stages:
  - { id: draft, title: Draft, tasks: planned }
  - { id: proof, title: Proofread, brief: Mend what is wrong., criteria: [Nothing is wrong] }
  - { id: mend, title: Repair, ifFindings: true, brief: Repair it., criteria: [It is repaired] }
`;

export function protocolCases(app: App) {
  test('a protocol is copied, refused, written, chosen for a run, followed stage by stage, and deleted', async () => {
    const held = gate();
    const { goal, requests } = app.rig.script({
      leader: inTurn(under('two-eyes', [task('a')])),
      worker: (request) => (taskOf(request) === 'proof' ? held.pass().then(() => nothingNew()) : undefined),
    });
    const { page, inspect } = await app.open('/protocols');
    await page.getByText('None yet').waitFor();
    await inspect('protocols');
    await link(page, 'debate').click();
    await row(page, 'Stages', 'Rounds of replies').waitFor();
    expect(await link(page, 'Edit').count()).toBe(0);
    await inspect('protocol');
    await link(page, 'Copy').click();
    const yaml = field(page, 'YAML');
    const copy = await yaml.inputValue();
    expect(copy).toMatch(/\nname: debate-copy\n.*tasks: replies/s);
    await yaml.fill(copy.replace('debate-copy', 'debate'));
    await button(page, 'Save').click();
    await page.getByRole('alert').getByText('is built in').waitFor();
    await inspect('protocol-editor');
    await yaml.fill(OWN.replace('Proofread', 'Profread'));
    await button(page, 'Save').click();
    await link(page, 'Edit').click();
    await yaml.fill(OWN);
    await link(page, 'Teams').click();
    await button(page, 'Go back').click();
    await button(page, 'Save').click();
    await row(page, 'Stages', 'Proofread').waitFor();
    await page.getByText('Text that <b>must</b> be right.').waitFor();

    await page.goto('/teams/launch-copy/setup');
    await field(page, 'Mission').fill(goal);
    await page.getByRole('button', { name: /Collaboration$/ }).click();
    await field(page, 'Protocol').selectOption('two-eyes');
    await page.getByText('Draft → Proofread').waitFor();
    await inspect('setup-collaboration');
    await button(page, 'Next').click();
    await button(page, 'Start the mission').click();
    const approval = page.getByRole('article', { name: 'Approve the plan' });
    for (const reason of Object.values(REASONS)) await approval.getByText(reason).waitFor();
    await row(approval, 'Stages', 'Proofread').getByText('Pending').waitFor();
    await button(page, 'Approve plan').click();
    await card(page, 'two-eyes: Proofread').click();
    const drawer = page.getByRole('dialog');
    await row(drawer, 'Stages', 'Draft').getByText('Done').waitFor();
    await drawer.getByText(REASONS.stop).waitFor();
    await inspect('card-protocol');
    await page.keyboard.press('Escape');
    held.open();
    await status(page, 'Delivered');
    await page.getByText('Tasks 2/2').click();
    await row(page, 'Stages', 'Repair').getByText('Skipped', { exact: true }).waitFor();
    expect(await row(page, 'Stages', 'Repair').innerText()).toMatch(/found/);
    await inspect('stages');
    await page.getByRole('group', { name: 'Task graph' }).getByRole('button', { name: 'Do a' }).click();
    await drawer.getByText('Draft', { exact: true }).waitFor();
    await page.keyboard.press('Escape');
    const { spec, tasks } = await app.rig.follow(/missions\/([\w-]+)/.exec(page.url())![1], requests).state();
    expect([spec.protocol, ...tasks.keys()]).toEqual(['two-eyes', 'a', 'proof']);

    await link(page, 'Protocols').click();
    await link(page, 'two-eyes').click();
    await button(page, 'Delete').click();
    await button(page, 'Delete protocol').click();
    await page.getByText('None yet').waitFor();
  });

  test('a batch of 1,000 cases shows its counts and the stuck case first, and finds any case', async () => {
    const held = gate();
    const csv = ['Ticket', ...Array.from({ length: 1000 }, (_, index) => `<i>T-${index + 1}</i>`)].join('\n');
    const seen = gate();
    const batch = (rows: string) => under('batch', [task('each')], { cases: { rows } });
    const run = await app.rig.start(
      {
        leader({ step, latest }) {
          if (step === 0) return batch('tickets.csv');
          return latest.includes('case-2 is blocked') ? seen.pass().then(() => batch('late.csv')) : undefined;
        },
        worker: (request) =>
          taskOf(request) === 'case-2' ? use('report_blocked', { reason: 'Unreadable.' }) : held.pass(),
      },
      {
        files: { 'tickets.csv': csv, 'late.csv': 'Ticket\nL-1\nL-2\n' },
        limits: { maxCases: 1000, membersAtOnce: 2 },
        approvePlans: false,
      },
    );
    const { page, inspect } = await app.open(`/missions/${run.id}/run`);
    await page.getByText('1,000 cases: the first task').scrollIntoViewIfNeeded();
    await inspect('plan-batch');
    await button(page, 'Approve plan').click();
    await page.getByText('Tasks 0/1000').click();
    await button(page, 'Blocked 1').waitFor();
    await page.getByText('0 of 1,000 cases').waitFor();
    const listed = page.getByRole('group', { name: 'Task list' }).getByRole('button', { name: 'Do each' });
    expect([await listed.count(), await listed.first().innerText()]).toEqual([
      20,
      expect.stringContaining('Unreadable.'),
    ]);
    await inspect('batch');
    await field(page, 'Find a task').fill('case-1000');
    await listed.click();
    await page.getByRole('dialog').getByText('Ticket: <i>T-1000</i>', { exact: true }).waitFor();

    // A second batch puts its tasks beyond the first page of a thousand.
    await page.keyboard.press('Escape');
    await page.getByText('Conversation', { exact: true }).click();
    seen.open();
    await button(page, 'Approve plan').click();
    await page.getByText('Tasks 0/1002').click();
    await listed.first().click();
    await page.getByRole('dialog').getByText('Ticket: L-1', { exact: true }).waitFor();
    await run.send({ type: 'stop' });
    held.open();
    await page.keyboard.press('Escape');
    await row(page, 'Stages', 'Merge').getByText('Not begun').waitFor();
  });
}
