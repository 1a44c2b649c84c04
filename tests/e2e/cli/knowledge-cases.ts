import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { ROOT } from '#programs';
import { finish, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';

const sample = (name: string) => path.join(ROOT, 'tests/integration/documents/files', name);

export function knowledgeCases(stage: Stage) {
  const { json, text } = stage;

  test("run --file has its files read before the Leader's first step", async () => {
    const file = stage.file(
      'Stock List.CSV',
      Buffer.from('\ufeffitem;count\r\ncrème torch;12\r\n', 'utf16le'),
    );
    const goal = stage.goal({
      leader: ({ step, latest }) =>
        step === 0 ? use('search_knowledge', { query: 'torch' }) : finish(latest),
    });
    const run = await stage.stack.cli(['run', goal, '--file', file, '--json']);
    expect(run).toMatchObject({
      exitCode: 0,
      stderr: expect.stringMatching(/Stock List\.CSV: ready, 1 passage\n[^]*started/),
    });
    const { id, deliverable } = JSON.parse(run.stdout);
    expect(deliverable).toContain('item | count\ncrème torch | 12');

    const copy = `${file}.copy`;
    await text(['knowledge', 'download', 'Stock List.CSV', '--mission', id, '--out', copy]);
    expect(readFileSync(copy)).toEqual(readFileSync(file));
  });

  test('a file that cannot be read starts no mission, and the message names the cause', async () => {
    const goal = stage.goal();
    const [broken, old] = await Promise.all(
      [
        stage.file('broken.docx', readFileSync(sample('handbook.docx')).subarray(0, 2000)),
        sample('prices.xls'),
      ].map((file) => json(['run', goal, '--file', file], 2)),
    );
    expect(broken.error.message).toMatch(/^broken\.docx: .*damaged.*\nThe mission was not started/);
    expect(old.error.message).toMatch(/^prices\.xls: .*xlsx/);
    expect((await Array.fromAsync(stage.client.missions.list())).filter((one) => one.goal === goal)).toEqual(
      [],
    );
  });

  test("a team's files are added, listed, searched, read on and removed", async () => {
    const { id } = await stage.client.directory.import(
      'team',
      'name: Depot\nmembers: [{id: clerk, role: leader}]',
    );
    const knowledge = (...args: string[]) => ['knowledge', ...args, '--team', 'Depot'];
    const rules = stage.file(
      'rules.md',
      '# Doors\n\nThey open at nine.\n\n# Docks\n\nPallets wait in the yard.\n',
    );
    expect(await json(knowledge('add', sample('prices.xls'), rules), 2)).toMatchObject([
      { name: 'prices.xls', status: 'failed' },
      { name: 'rules.md', status: 'ready', passages: 2 },
    ]);

    const [list, found, first, rest] = await Promise.all([
      text(knowledge('list')),
      text(knowledge('search', 'pallets')),
      stage.stack.cli(knowledge('read', 'rules.md', '--limit', '1')),
      json(knowledge('read', 'rules.md', '--from', '2')),
    ]);
    expect(list).toMatch(/rules\.md +\d+ +ready, 2 passages/);
    expect(found).toMatch(/^rules\.md, .*Docks.* \(passage 2 of 2\)\n[^]*Pallets wait/);
    expect(first).toMatchObject({
      stdout: expect.stringContaining('at nine'),
      stderr: expect.stringContaining('--from 2'),
    });
    expect(rest.passages).toMatchObject([{ number: 2, place: { headings: ['Docks'] } }]);

    await json(knowledge('remove', 'rules.md'));
    expect(await Array.fromAsync(stage.client.knowledge.list({ team: id }))).toEqual([]);
  });
}
