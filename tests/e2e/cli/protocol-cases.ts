import path from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { finish, submit, task, taskOf, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';

const REASONS = { why: 'The rows are apart.', verification: 'Each by itself.', stop: 'After the last row.' };
const SHOP = `description: A shop.
state: { stock: 3, orders: [], note: null }
schema: { properties: { stock: { minimum: 0 } } }
`;
const TOWN = `size: 8
segments:
  - { name: Students, weight: 3, traits: { age: { min: 18, max: 25 } } }
  - { name: Retired }
`;

export function protocolCases(stage: Stage) {
  test('a copied protocol runs a batch, which is told in a few lines and is whole in JSON', async () => {
    const copy = (await stage.text(['protocol', 'show', 'Batch'])).replace('name: batch', 'name: Rows');
    expect(await stage.text(['protocol', 'save', stage.file('rows.yaml', copy)])).toBe('rows');
    expect(await stage.text(['protocol', 'list'])).toContain('\nrows (your own): case → merge\n');

    const rows = Array.from({ length: 21 }, (_, index) => `Customer ${index},${index}`);
    const dir = path.dirname(stage.file('orders/orders.csv', ['Name,Amount', ...rows].join('\n')));
    const goal = stage.goal({
      leader({ step, latest }) {
        const plan = {
          protocol: { name: 'rows', ...REASONS },
          criteria: ['It is summed'],
          tasks: [task('each')],
          cases: { rows: 'orders.csv' },
        };
        if (step === 0) return use('submit_plan', plan);
        return latest.includes('case-7 is blocked')
          ? use('decide_task', { task: 'case-7', decision: 'drop', note: 'Bad row.' })
          : undefined;
      },
      worker: (request) =>
        taskOf(request) === 'case-7' ? use('report_blocked', { reason: 'Unreadable.' }) : submit('Summed.'),
    });
    const run = ['run', goal, '--dir', dir, '--protocol', 'rows', '--idempotency-key', 'rows'];
    const held = await stage.text(run, 3);
    expect(held).toMatch(
      /needs approval.*Protocol: rows.*Why: The rows are apart.*once for each of 21 cases/s,
    );
    const id = /^Mission (\S+) started/.exec(held)![1];
    await stage.json(['approve', id]);

    // The same key gives the same mission, told from its start.
    const told = await stage.text(run);
    expect(told).toMatch(/Plan accepted, with 21 cases\nProtocol: rows.*Stage case began, with 21 tasks/s);
    expect(told).toMatch(
      /Task case-7 is blocked: Unreadable.*Stages:\n.* done +20 of 21 done.*Not listed: 20 done/s,
    );
    expect(new Set(told.match(/case-\d+/g))).toEqual(new Set(['case-7']));
    const [{ tasks }, full] = await Promise.all([
      stage.json(['status', id]),
      stage.text(['status', id, '--full']),
      stage.json(['protocol', 'delete', 'rows']),
    ]);
    expect([tasks.length, full.match(/^ +case-\d+/gm)!.length]).toEqual([24, 21]);
    expect((await stage.json(['run', goal, '--protocol', 'rows'], 2)).error.message).toContain(
      'no protocol "rows"',
    );
  });

  test('an environment is exported, edited and given events, and a survey is labelled simulated', async () => {
    const answer = Promise.withResolvers<void>();
    const asked = Promise.withResolvers<void>();
    const questions = [{ text: 'Would you pay?', options: ['Yes', 'No'] }, { text: 'Why?' }];
    const goal = stage.goal({
      leader: ({ step }) =>
        [use('sleep', { reason: 'Closed.' }), use('survey_population', { questions, sample: 8 })][step] ??
        finish(),
      async consultant({ firstMessage }) {
        asked.resolve();
        await answer.promise;
        return { text: `1. ${firstMessage.includes('group: Students') ? 'Yes' : 'No'}\n2. \x1b[2JHabit.` };
      },
    });
    // Personas are told nothing of the mission, so its cast is found by the population's description.
    const town = stage.file('town.yaml', `description: ${goal}\n${TOWN}`);
    const { id } = await stage.json([
      'run',
      goal,
      '--environment',
      stage.file('shop.yaml', SHOP),
      '--population',
      stage.file('first.json', '{"segments": [{"name": "All"}]}'),
      '--detach',
    ]);
    await stage.until(id, ({ status }) => status === 'sleeping');

    const [exported, preview] = await Promise.all([
      stage.text(['environment', 'export', id]),
      stage.text(['population', 'preview', town]),
      stage.json(['population', 'set', id, town]),
      stage.json(['environment', 'inject', id, 'Audit', '--after', '2d']),
    ]);
    expect(parse(exported)).toEqual(parse(SHOP));
    expect(preview).toMatch(/Students +█{15}░{5} +6 \(75%\).*persona-\d +Students +age: \d\d/s);
    const edit = [
      'environment',
      'edit',
      id,
      stage.file('more.yaml', exported.replace('stock: 3', 'stock: 10')),
      '--based-on',
      '1',
    ];
    await stage.json(edit);
    const [stale, shown] = await Promise.all([stage.json(edit, 2), stage.text(['environment', id])]);
    expect(stale.error.message).toContain('revision 2');
    await stage.json(['environment', 'cancel', id, /(\S+) .* Audit/.exec(shown)![1]]);
    await stage.json([
      'environment',
      'inject',
      id,
      'Order',
      '--change',
      'add /stock=-2',
      '--change',
      'append /orders={"by": null}',
    ]);
    expect(await stage.json(['environment', id, '--max', '1'])).toMatchObject({
      environment: { state: { stock: 8, orders: [{ by: null }], note: null }, scheduled: [] },
      changes: [{ kind: 'event', title: 'Order' }],
    });

    await Promise.race([asked.promise, stage.client.missions.wait(id)]);
    const agents = await stage.text(['agents', id]).finally(answer.resolve);
    expect(agents).toMatch(/persona-1 +simulated/);
    await stage.client.missions.wait(id);
    const [text, { polls }] = await Promise.all([
      stage.text(['population', id]),
      stage.json(['population', id]),
    ]);
    expect(text).toMatch(
      /no evidence of what real people.*Simulated: Would you pay\?\n +Yes +█{15}░{5} +6 \(75%\) +Retired 0, Students 6\n/s,
    );
    expect(text).toMatch(/Simulated: Why\?\n +persona-1 \(\w+\): \\u001b\[2JHabit.*and 3 more/s);
    expect(polls).toMatchObject([{ label: expect.stringMatching(/^Simulated/), answered: 8 }]);
  });

  test('of two files, the one that is broken is named', async () => {
    const files = [
      '--environment',
      stage.file('shop.yaml', SHOP),
      '--population',
      stage.file('tabs.yaml', 'segments:\n\t- name: All'),
    ];
    expect((await stage.json(['run', 'Ask.', ...files], 2)).error.message).toMatch(
      /tabs.yaml is not valid YAML. Tabs/,
    );
  });

  test.each(['team', 'agent', 'mission'])('the lessons of an unknown %s are refused', async (kind) => {
    expect((await stage.json(['lesson', 'list', `--${kind}`, 'nobody'], 2)).error).toEqual({
      code: 'notFound',
      message: expect.stringContaining('nobody'),
    });
  });
}
