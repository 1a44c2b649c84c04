import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { OWNER, read, refusal, run, service, sh } from './fixtures.js';

const { open, snapshotOf, workspaces } = service();
const PROJECT = { '.gitignore': 'deps/\n', 'pkg/package.json': '{}', 'src/a': '1' };
const STAMP = 'mkdir -p deps; od -An -N8 -tx8 /dev/urandom > deps/stamp';
const stampIn = (snapshot, setup) => sh(open(snapshot, { setup }), 'cat deps/stamp');

describe('setup', () => {
  it("runs before the first command, and is nobody's work", async () => {
    const base = await snapshotOf(PROJECT);
    const setup = `${STAMP}; echo 2 > src/a; rm pkg/package.json; touch made.lock edited ~/tool`;
    const workspace = open(base, { setup });
    await workspace.writeFile('mine', 'm');
    expect(await sh(workspace, 'ls deps/stamp made.lock ~/tool >/dev/null; cat src/a mine')).toBe('1m');
    expect(await workspace.touchedFiles()).toEqual([]);
    await sh(workspace, 'echo more > edited');
    await workspace.writeFile('.gitignore', '');
    const changes = await workspaces.changedFiles(OWNER, base, await workspace.snapshot());
    expect(changes.map(({ path }) => path)).toEqual(['.gitignore', 'edited', 'mine']);
    expect(await open(await workspace.snapshot(['made.lock'])).listFiles('.')).toContain('made.lock');
  });

  it('runs once for workspaces with the same manifests, and gives each its own copy', async () => {
    const base = await snapshotOf(PROJECT);
    const [first, second] = await Promise.all([stampIn(base, STAMP), stampIn(base, STAMP)]);
    expect(second).toBe(first);
    await sh(open(base, { setup: STAMP }), 'echo spoiled > deps/stamp');
    expect(await stampIn(await snapshotOf({ 'src/a': '2', 'src/b': '' }, base), STAMP)).toBe(first);

    expect(await stampIn(await snapshotOf({ 'pkg/package.json': '[]' }, base), STAMP)).not.toBe(first);
    expect(await stampIn(await snapshotOf({ 'yarn.lock': '' }, base), STAMP)).not.toBe(first);
    expect(await stampIn(base, `${STAMP} # other`)).not.toBe(first);
    const elsewhere = workspaces.open('other', 'empty', { setup: STAMP, allowedHosts: [] });
    expect(await sh(elsewhere, 'cat deps/stamp')).not.toBe(await stampIn('empty', STAMP));
  });

  it('runs again when sources that it built from have changed', async () => {
    const setup = 'mkdir deps; cat src/* > deps/stamp';
    const base = await snapshotOf(PROJECT);
    expect(await stampIn(base, setup)).toBe('1');
    const edited = await snapshotOf({ 'src/a': '2' }, base);
    expect(await stampIn(edited, setup)).toBe('2');
    expect(await stampIn(await snapshotOf({ 'src/b': '3' }, edited), setup)).toBe('23');
  });

  it('fails with its output, runs no command, and is tried again after a repair', async () => {
    const workspace = open(await snapshotOf(PROJECT), { setup: 'touch half; cat needed' });
    await expect(run(workspace, 'touch ran')).rejects.toMatchObject(
      refusal('setupFailed', /exit code 1[^]*needed: No such file/),
    );
    expect(await workspace.listFiles('.')).toEqual(Object.keys(PROJECT));
    await workspace.writeFile('needed', '');
    await sh(workspace, 'echo yes > ran');
    expect(await read(workspace, 'ran')).toBe('yes\n');
  });

  it('stops on an abort, also in a workspace that waits for another', async () => {
    const [maker, waiter] = [new AbortController(), new AbortController()];
    const start = ({ signal }) => run(open('empty', { setup: 'sleep 600' }), 'true', { signal });
    const making = start(maker);
    await setTimeout(500);
    const waiting = start(waiter);
    await setTimeout(200);
    waiter.abort();
    expect(await waiting).toMatchObject({ exitCode: null, timedOut: false });
    maker.abort();
    expect(await making).toMatchObject({ exitCode: null, timedOut: false });
  });
});
