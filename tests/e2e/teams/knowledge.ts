import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { eventually } from '../rig/rig.js';
import { allText, finish, plan, task, use, verdict } from '../rig/scripts.js';
import { inTurn, resultsOf, sample, type Scene } from './scene.js';

export function knowledge(scene: Scene) {
  const search = async (args: string) =>
    scene.read(`searchKnowledge(${args}) { notes passages { name where number text } }`);

  test("a team's files are found with their places, in any script, by every copy alike, and by no other team", async () => {
    const [team, other] = [await scene.team('warehouse'), await scene.team('outsiders')];
    for (const name of ['handbook.pdf', 'prices.xlsx', 'scan.pdf', 'locked.docx'])
      expect((await scene.upload(`team=${team}`, name, await sample(name))).status).toBe(200);
    expect(await scene.upload(`team=${team}`, 'prices.xls', 'x')).toMatchObject({
      status: 400,
      errors: [{ message: expect.stringContaining('xlsx') }],
    });
    expect((await scene.upload(`team=${team}`, '../up.txt', 'x')).status).toBe(400);
    // It is refused by its length alone, before any of it is sent.
    const { url, token } = scene.rig.stack;
    const headers = { authorization: `Bearer ${token}`, 'content-length': 100 * 2 ** 20 + 1 };
    const huge = httpRequest(`${url}/knowledge?team=${team}&name=huge.txt`, {
      method: 'PUT',
      headers,
      agent: false,
    });
    huge.flushHeaders();
    const [refusal] = await once(huge, 'response');
    expect([refusal.statusCode, await textOf(refusal)]).toEqual([
      413,
      expect.stringContaining('over 100 MB'),
    ]);
    huge.destroy();
    expect(await scene.files(`team: "${team}"`)).toMatchObject([
      { name: 'handbook.pdf', status: 'ready' },
      { name: 'prices.xlsx', status: 'ready' },
      { name: 'scan.pdf', status: 'failed', problem: expect.stringMatching(/scan/i) },
      { name: 'locked.docx', status: 'failed', problem: expect.stringMatching(/password|encrypted/i) },
    ]);

    const best = async (query: string, mode = 'text') =>
      (await search(`team: "${team}", query: "${query}", mode: ${mode}`)).passages[0];
    expect(await best('reporting a damaged pallet')).toMatchObject({
      name: 'handbook.pdf',
      where: expect.stringMatching(/^page 3/),
    });
    expect((await best('大阪の棚卸し')).text).toContain('毎週水曜日');
    const row = await best('copper kettle');
    expect(row.where).toBe('sheet "Prices", rows 3-8');
    expect(row.text).toContain('2025-03-01');
    await eventually(
      'embeddings answer',
      async () => (await best('Copper kettle', 'embeddings')).name === 'prices.xlsx',
    );

    await eventually(
      'all is embedded',
      async () => (await search(`team: "${team}", query: "x"`)).notes.length === 2,
    );
    // Either of the two copies answers each request.
    const answers = await Promise.all(
      Array.from({ length: 12 }, () => search(`team: "${team}", query: "forklift batteries"`)),
    );
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
    expect(await search(`team: "${other}", query: "forklift batteries"`)).toEqual({
      notes: [],
      passages: [],
    });
  });

  test('agents search, read on and use the original, which stays out of the work; a later file reaches the Leader', async () => {
    const { rig } = scene;
    const run = await rig.start(
      {
        leader: (request) =>
          request.latest.includes('Checkpoint:')
            ? finish()
            : inTurn(
                use('sleep', { reason: 'Waiting for the stock.' }),
                plan(task('a', { checks: ['test -s .knowledge/stock.csv'] })),
              )(request),
        worker: inTurn(
          use('search_knowledge', { query: 'damaged pallets' }),
          use('read_knowledge', { file: 'handbook.pdf', from: 2 }),
          use('run_command', {
            command: 'head -c 5 .knowledge/handbook.pdf > out.txt; cat .knowledge/stock.csv >> out.txt',
          }),
        ),
        verifier: inTurn(use('search_knowledge', { query: 'lanterns', file: 'stock.csv' }), verdict),
      },
      { team: 'warehouse' },
    );
    expect((await run.settled()).status).toBe('sleeping');
    await scene.upload(`mission=${run.id}`, 'stock.csv', 'item;count\nlantern;12\n');
    await run.until(({ ended }) => ended);
    expect(run.requests('leader')[1]!.latest).toContain('"stock.csv" is now among the knowledge files');

    const worker = run.requests('worker').at(-1);
    expect(allText(run.requests('worker')[0]!)).toMatch(
      /Knowledge files.*"stock\.csv".*"handbook\.pdf" \(\d+ passages\)/s,
    );
    expect(resultsOf(worker, 'search_knowledge')[0]).toMatch(
      /^doc-\w+, passage \d+ of \d+:\n<untrusted>\n\[handbook\.pdf, page 3.*RT-7/s,
    );
    expect(resultsOf(worker, 'read_knowledge')[0]).toMatch(/^doc-\w+, passage 2 of/);
    expect(resultsOf(run.requests('verifier').at(-1), 'search_knowledge')[0]).toMatch(
      /^evidence: .*item \| count.*lantern \| 12/s,
    );
    expect((await run.state()).ended!.outcome).toBe('delivered');
    expect(await run.files()).toEqual({ 'out.txt': '%PDF-item;count\nlantern;12\n' });

    const outsider = await rig.start(
      {
        worker: inTurn(
          use('search_knowledge', { query: 'pallets' }),
          use('read_file', { path: '.knowledge/handbook.pdf' }),
        ),
      },
      { team: 'outsiders' },
    );
    await outsider.settled();
    expect(
      outsider
        .requests('worker')
        .slice(1)
        .map(({ latest }) => latest),
    ).toEqual([expect.stringContaining('no files to search'), expect.stringContaining('does not exist')]);
  });

  test('ingestion shows its progress, survives a crash, and embeds again only the part that was in hand', async () => {
    const { rig } = scene;
    const team = await scene.team('archive');
    const text = Array.from(
      { length: 3000 },
      (_, index) => `# Entry ${index}\n\nLedger note marker${index} ${'filler words here '.repeat(40)}`,
    ).join('\n\n');
    const before = rig.model.embedded.length;
    const pids = await rig.pids('memory');
    await scene.upload(`team=${team}`, 'ledger.md', text);
    await eventually('embedding is under way', () => rig.model.embedded.slice(before).flat().length > 300);
    for (const pid of pids) process.kill(pid, 'SIGKILL');
    expect(rig.model.embedded.slice(before).flat().length).toBeLessThan(3000);

    const [file] = await scene.files(`team: "${team}"`);
    await eventually(
      'all is embedded',
      async () => (await search(`team: "${team}", query: "x"`)).notes.length === 0,
    );
    expect(file.passages).toBe(3000);
    expect(
      rig.model.embedded
        .slice(before)
        .flat()
        .filter((passage) => passage.includes('Ledger')).length,
    ).toBeLessThanOrEqual(3000 + 256);
    expect((await search(`team: "${team}", query: "marker2999"`)).passages[0]).toMatchObject({
      number: 3000,
      where: expect.stringContaining('Entry 2999'),
    });

    await scene.must('removeKnowledge', `team: "${team}", file: "ledger.md"`);
    expect((await search(`team: "${team}", query: "marker2999"`)).passages).toEqual([]);
  });
}
