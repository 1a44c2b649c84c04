import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { folderWith, OWNER, read, refusal, run, service, sh } from './fixtures.js';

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

const OLD_BWRAP = `#!/bin/sh
case "$*" in *--overlay*) echo 'bwrap: Unknown option --overlay-src' >&2; exit 1;; esac
PATH='${process.env.PATH}' exec bwrap "$@"`;

function hasOverlays(): boolean {
  const folder = folderWith({ 'lower/a': '', 'upper/a': '', 'work/a': '' });
  const overlay = [
    '--overlay-src',
    `${folder}/lower`,
    '--overlay',
    `${folder}/upper`,
    `${folder}/work`,
    folder,
  ];
  return spawnSync('bwrap', ['--unshare-user', '--ro-bind', '/', '/', ...overlay, 'true']).status === 0;
}

describe.each([
  ['shared', {}],
  ['copied', { PATH: `${folderWith({ bwrap: OLD_BWRAP }, 0o755)}:${process.env.PATH}` }],
])('large results of a setup, %s', (how, settings) => {
  const { open, snapshotOf, workspaces, home } = service(undefined, settings);
  const setup = `mkdir -p pkg/deps/lib ~/cache; echo one > pkg/deps/lib/index; ln -s ../../src pkg/deps/own
    ln -s lib pkg/deps/alias; truncate -s 17M pkg/deps/large ~/cache/large`;
  const start = async (files = {}) => {
    const workspace = open(await snapshotOf({ ...PROJECT, ...files }), { setup });
    await sh(workspace, 'true');
    return workspace;
  };

  (how === 'copied' || hasOverlays() ? it : it.skip)('take room as that implies', async () => {
    await start();
    expect(globSync(`${home}/work/*/workspace-*/*/**/large`)).toHaveLength(how === 'shared' ? 0 : 2);
  });

  it("link to the task's own files, and keep its changes from other tasks", async () => {
    const [first, second] = [await start(), await start({ 'src/a': '2' })];
    await sh(first, 'echo spoiled > pkg/deps/lib/index; rm ~/cache/large; echo 3 > pkg/deps/own/a');
    expect(await sh(second, 'cat pkg/deps/own/a pkg/deps/lib/index; ls ~/cache')).toBe('2one\nlarge');
    expect(await read(first, 'pkg/deps/lib/index')).toBe('spoiled\n');
    expect([await first.touchedFiles(), await second.touchedFiles()]).toEqual([['src/a'], []]);
  });

  it('are the same to the file tools as to commands', async () => {
    const workspace = await start();
    expect(await read(workspace, 'pkg/deps/alias/index')).toBe('one\n');
    expect(await workspace.search({ pattern: 'one', path: 'pkg/deps/lib/index' })).toEqual([
      'pkg/deps/lib/index:1:one',
    ]);
    await expect(workspace.writeFile('pkg/deps/lib', '')).rejects.toMatchObject(refusal('invalid'));
    await workspace.writeFile('pkg/deps/own/a', 'mine');
    await workspace.writeFile("pkg/deps/alias/it's", 'new');
    expect(await sh(workspace, 'cat src/a pkg/deps/lib/i*')).toBe('mineone\nnew');
    const kept = await workspace.snapshot(['pkg/deps/lib']);
    expect(await workspaces.filesIn(OWNER, kept)).toEqual(expect.arrayContaining(['pkg/deps/lib/index']));

    await sh(workspace, 'rm -r pkg');
    await expect(read(workspace, 'pkg/deps/large')).rejects.toMatchObject(refusal('notFound'));
    await workspace.writeFile('pkg/again', '');
    await expect(read(workspace, 'pkg/deps/large')).rejects.toMatchObject(refusal('notFound'));
    expect(await sh(workspace, 'ls pkg')).toBe('again');
  });

  it('last while a workspace uses them, though the cache has moved on', async () => {
    const build = { setup: `cat src/a; ${setup}` };
    const first = open(await snapshotOf(PROJECT), build);
    await sh(first, 'true');
    await sh(open(await snapshotOf({ ...PROJECT, 'src/a': '2' }), build), 'true');
    expect(await sh(first, 'cat pkg/deps/lib/index')).toBe('one');
  });
});
