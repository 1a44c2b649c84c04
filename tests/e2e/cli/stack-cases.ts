import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import type { Stage } from './stage.js';
import { isAlive, testsPassIn } from './terminal.js';

/** They come last, since they stop the stack. */
export function stackCases(stage: Stage) {
  test('run --detach left a stack, which the demo does not touch, and which down stops', async () => {
    const { cli, firstRun, home, env, url } = stage.stack;
    expect(firstRun).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^m-\w+$/) });
    const processes = await stage.json(['ps']);
    expect(
      processes
        .map(({ name }) => name)
        .sort()
        .join(' '),
    ).toBe('gateway leader memory mongodb nats temporal verifier worker');
    const [ready, link] = (await stage.text(['up', '--detach'])).split('\n');
    expect(link).toMatch(/^console http:\S+\/#token=\w{64}$/);
    expect(ready).toBe(`ready ${url}`);
    const missions = async () => (await stage.text(['list'])).match(/m-\w+/g);
    const before = await missions();

    const [TMPDIR, out] = [path.join(home, 'tmp'), path.join(home, 'demo')];
    mkdirSync(TMPDIR);
    const demo = await cli(['demo', '--out', out], { env: { TMPDIR, MUSTERLOG_PORT: new URL(url).port } });
    expect(demo).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('the model is SCRIPTED') });
    expect(demo.stdout).toMatch(/was rejected[^]*attempt 2, passed[^]*: delivered/);
    expect(await testsPassIn(out, env)).toBe(true);
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('musterlog'))).toEqual([]);
    expect(await missions()).toEqual(before);

    expect(stage.stack.ps()).toEqual(processes);
    expect(await stage.json(['down'])).toEqual({ stopped: true });
    expect(processes.filter(({ pid }) => isAlive(pid))).toEqual([]);
  });
}
