import { expect, test } from '@jest/globals';
import { allText, finish, submit, task, taskOf, use } from '../rig/scripts.js';
import { inTurn, resultsOf, sample, type Scene } from '../teams/scene.js';
import { under, write } from './moves.js';

const sumIn = (text: string) =>
  [...text.matchAll(/^Sum (\d+)\.$/gm)].reduce((sum, [, part]) => sum + Number(part), 0);

export function batch(scene: Scene) {
  test('one task is copied for each row, few run at once, and the results are merged in levels', async () => {
    const rows = Array.from({ length: 112 }, (_, index) => `"Müller; $(touch x) ${index}";${index + 1}`);
    const csv = ['\ufeffOrders of March;', '', 'Customer;Amount', ...rows, ';', ''].join('\r\n');
    const planned = under('batch', [task('each')], { cases: { rows: 'Orders.CSV' } });
    const run = await scene.rig.start(
      {
        leader({ step, latest }) {
          if (latest.includes("mission's limit is 100"))
            return use('ask_user', { question: 'May I do 112?' });
          if (step === 0 || latest.includes('Go ahead')) return planned;
          if (latest.includes('Task case-7 is blocked'))
            return use('decide_task', { task: 'case-7', decision: 'drop', note: 'Bad row.' });
          return latest.includes('Checkpoint:') ? finish(`The total is ${sumIn(latest)}.`) : undefined;
        },
        worker({ firstMessage }) {
          const amount = /^Amount: (\d+)$/m.exec(firstMessage)?.[1];
          return amount === '7'
            ? use('report_blocked', { reason: 'Unreadable.' })
            : submit(`Sum ${amount ?? sumIn(firstMessage)}.`);
        },
      },
      { files: { 'Orders.CSV': csv }, limits: { membersAtOnce: 6 } },
    );
    await run.settled();
    await run.send({ type: 'changeSettings', settings: { limits: { maxCases: 112 } } });
    await run.send({ type: 'answer', text: 'Go ahead.' });
    await run.until(({ tasks }) => tasks.get('case-60')?.result);
    const { tasks, result } = await run.until(({ ended }) => ended);
    expect(result!.text).toBe(`The total is ${(112 * 113) / 2 - 7}.`);
    expect(tasks.get('case-1')).toMatchObject({
      title: 'Do each: row 4',
      case: 'Customer: Müller; $(touch x) 0\nAmount: 1',
    });
    const merges = [...tasks.values()].filter(({ stage }) => stage === 'merge');
    expect([...Map.groupBy(merges, ({ round }) => round).values()].map(({ length }) => length)).toEqual([
      12, 2, 1,
    ]);
    expect(Math.max(...merges.map(({ dependsOn }) => dependsOn.length))).toBe(10);
    expect(tasks.get('merge')!.brief).toContain('1 were dropped and have no result. Say so: case-7');
    expect(allText(run.requests('leader').at(-1)!)).not.toMatch(/case-100|merge-1-1/);

    let [running, most] = [0, 0];
    for (const { type } of (await run.commits()).flatMap(({ commit }) => commit.events))
      most = Math.max(most, (running += { attemptStarted: 1, taskDone: -1, taskStuck: -1 }[type] ?? 0));
    expect(most).toBe(6);
  });

  test('cases can be files, each with a scope and a check of its own, and their files are merged', async () => {
    const each = task('each', { scope: ['out/{{id}}.txt'], checks: ['test -s out/{{id}}.txt'] });
    const files = { 'in/a b.txt': '', 'in/c;d.txt': '', 'other.txt': '' };
    const run = await scene.rig.start(
      {
        leader: inTurn(
          under('batch', [each], { cases: { files: 'none/*' } }),
          under('batch', [each], { cases: { files: './in/' } }),
        ),
        worker: (request) =>
          taskOf(request) === 'merge'
            ? undefined
            : inTurn(write(`out/${taskOf(request)}.txt`, /The file "(.*)"/.exec(request.firstMessage)![1]))(
                request,
              ),
      },
      { files },
    );
    expect((await run.settled()).status).toBe('delivered');
    expect(resultsOf(run.requests('leader').at(-1), 'submit_plan')[0]).toContain(
      'No file of the workspace matches none/*',
    );
    expect(await run.files()).toEqual({
      ...files,
      'out/case-1.txt': 'in/a b.txt',
      'out/case-2.txt': 'in/c;d.txt',
    });
  });

  test('rows can come from a spreadsheet among the knowledge files, and the approval shows how many there are', async () => {
    const team = await scene.team('sheets');
    await scene.upload(`team=${team}`, 'prices.xlsx', await sample('prices.xlsx'));
    await scene.upload(`team=${team}`, 'notes.txt', 'No table here.');
    const from = (name: string) => under('batch', [task('each')], { cases: { rows: `.knowledge/${name}` } });
    const run = await scene.rig.start(
      { leader: inTurn(from('notes.txt'), from('prices.xlsx')) },
      { team, approvePlans: false },
    );
    const { requests } = await run.settled();
    const { cases } = [...requests.values()][0]!.plan.batch;
    expect(cases[0]).toEqual({
      label: 'sheet "Prices", row 4',
      text: expect.stringMatching(/: Copper kettle\n/),
    });
    expect(run.requests('leader')[1]!.latest).toContain('no table with rows below a header');
    const { requests: shown } = await scene.read(
      `mission(id: "${run.id}") { requests { plan { cases protocol { name } tasks { id } } } }`,
    );
    expect(shown).toEqual([
      { plan: { cases: cases.length, protocol: { name: 'batch' }, tasks: [{ id: 'each' }] } },
    ]);
    await run.send({ type: 'stop' });
  });
}
