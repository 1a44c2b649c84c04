import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { call } from '#scripted-model';
import { calls, finish, planning, submit, task } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { inTerminal, KEYS, terminalTest } from './terminal.js';

const DESCRIPTION = 'Open the shop at nine\n\nThe sign said ten.';
const CHECK = 'seq 9000; grep -q nine hours.txt';
const TEST = "test('opens', () => {});\n";

/** The first case's mission is what the others look at and apply. */
export function codingCases(stage: Stage) {
  const { json, text } = stage;
  let id: string;
  let dir: string;
  const git = async (...args: string[]) =>
    (await execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args], { cwd: dir }))
      .stdout;
  const hours = () => readFileSync(path.join(dir, 'hours.txt'), 'utf8');

  test('run tells the baseline and the flags, and log and cost give the rest', async () => {
    dir = path.dirname(stage.file('sign/hours.txt', 'ten\n'));
    stage.file('sign/hours.test.js', TEST);
    await git('init', '--quiet', '--initial-branch=main');
    await git('add', '.');
    await git('commit', '--quiet', '--message=Begin');
    const edits = { 'hours.txt': 'nine\n', 'hours.test.js': TEST.replace('test', 'test.skip') };
    const fix = planning(task('fix', { verifiers: ['reviewer'] }));
    const goal = stage.goal({
      leader: (request) => fix(request) ?? finish(DESCRIPTION),
      worker: ({ step }) =>
        step === 0
          ? calls(...Object.entries(edits).map(([path, content]) => call('write_file', { path, content })))
          : submit('## Why\nIt was wrong.\n## What could break\nNothing.\n## How to check\nRead it.'),
    });

    const run = await stage.stack.cli(['run', goal, '--team', 'coding', '--dir', dir, '--check', CHECK]);
    expect(run).toMatchObject({ exitCode: 0 });
    id = /m-\w+/.exec(run.stdout)![0];
    expect(run.stdout).toContain(`Baseline: some checks fail before any change\n  ${CHECK}: failed`);
    expect(run.stdout).toMatch(/Task fix, attempt 1, passed.*\n {2}Flagged by @tests: .*hours\.test\.js/);
    expect(run.stderr).toContain(`musterlog apply ${id} --dir ${dir}`);

    const log = /The whole output: musterlog log \S+ (\S+)/.exec(run.stdout)![1]!;
    const [checks, whole, cost] = await Promise.all([
      text(['log', id]),
      text(['log', id, log]),
      text(['cost', id]),
    ]);
    expect(checks).toMatch(new RegExp(`untouched files.*failed +${log}\n[^]*@tests +passed, with 1 flag`));
    expect(whole.match(/^\d+$/gm)).toHaveLength(9000);
    const { merging } = (await stage.client.missions.get(id)).overhead;
    expect(cost).toContain(`${merging.toLocaleString('en-US')} on merging`);
  });

  test('patch gives what git applies, and the description apart', async () => {
    const file = path.join(dir, '../description.md');
    const patch = await text(['patch', id, '--description', file]);
    await execa('git', ['apply', '--check'], { cwd: dir, input: `${patch}\n` });
    expect(patch).toContain('\n-ten\n+nine');
    expect(readFileSync(file, 'utf8')).toBe(`${DESCRIPTION}\n`);
    expect(await json(['patch', id])).toMatchObject({ patch: `${patch}\n`, description: DESCRIPTION });
  });

  test("apply merges only on a person's word, and never over uncommitted work", async () => {
    const apply = ['apply', id, '--dir', dir];
    expect(await json(apply, 3)).toMatchObject({ outcome: 'needsConfirmation', description: DESCRIPTION });
    writeFileSync(path.join(dir, 'draft.txt'), 'mine');
    expect((await json([...apply, '--yes'], 1)).error.message).toMatch(/uncommitted work[^]*draft\.txt/);
    expect([hours(), await git('branch', '--list')]).toEqual(['ten\n', '* main']);
    rmSync(path.join(dir, 'draft.txt'));

    expect(await json([...apply, '--no-merge'])).toMatchObject({
      outcome: 'branched',
      branch: `musterlog/${id}`,
    });
    expect(await git('log', '-1', '--format=%B', `musterlog/${id}`)).toContain(DESCRIPTION);
    expect(hours()).toBe('ten\n');
    expect(await json([...apply, '--yes'])).toMatchObject({ outcome: 'merged', into: 'main' });
    expect([hours(), await git('status', '--porcelain')]).toEqual(['nine\n', '']);
    expect(await json(apply)).toMatchObject({ outcome: 'alreadyApplied' });
  });

  terminalTest('apply asks in a terminal, where Enter alone means no', async () => {
    await git('switch', '--quiet', '--create', 'again', 'main~');
    for (const [key, exitCode, after] of [
      [KEYS.enter, 1, 'ten\n'],
      ['y', 0, 'nine\n'],
    ] as const) {
      const terminal = inTerminal(['apply', id, '--dir', dir], stage.stack.env);
      for (const shown of ['The sign said ten.', 'modified  hours.txt']) await terminal.see(shown);
      await terminal.answer('Merge it into again', key);
      expect([await terminal.exitCode(), hours()]).toEqual([exitCode, after]);
    }
  });

  test('a broken environment holds the run, and a mission that has not delivered is not applied', async () => {
    const run = await text(
      ['run', stage.goal(), '--team', 'coding', '--dir', dir, '--setup', 'no-such-installer'],
      3,
    );
    expect(run).toMatch(
      /Baseline: the environment is broken\n.*could not run\n[^]*\| .*no-such-installer: .*not found/,
    );
    const held = /m-\w+/.exec(run)![0];
    expect((await json(['apply', held, '--dir', dir, '--yes'], 2)).error.message).toContain('is waiting');
    await stage.client.missions.stop(held);
  });
}
