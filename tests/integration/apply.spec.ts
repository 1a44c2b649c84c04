import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { packFolder } from '#client';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the CLI exports only its program
import { applyResult, type ApplyOptions } from '../../libs/cli/src/apply/apply-result.js';
import { folderWith, OWNER, service, sh } from './workspace/fixtures.js';

const { open, workspaces } = service();
const before = { ...process.env };
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });
afterAll(() => void (process.env = before));

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\n';
const EDIT = 'sed -i s/one/ONE/ a.txt';

function repository(files: Record<string, string> = { 'a.txt': LINES }, ...settings: [string, string][]) {
  const root = folderWith(files);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args], {
      cwd: root,
      env: process.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const write = (name: string, text: string) => writeFileSync(path.join(root, name), text);
  const read = (name = 'a.txt') => readFileSync(path.join(root, name), 'utf8');
  const commit = (changed: Record<string, string> = {}) => {
    for (const [name, text] of Object.entries(changed)) write(name, text);
    git('add', '-A');
    git('commit', '-qm', 'Work');
  };
  git('init', '-qb', 'main');
  for (const setting of settings) git('config', ...setting);
  commit();
  /** Runs a script as a mission would, and gives the way to apply its result. */
  async function mission(script: string, folder = '') {
    const directory = path.join(root, folder);
    const base = await workspaces.importArchive(OWNER, await packFolder(directory));
    const workspace = open(base);
    await sh(workspace, script);
    const patch = await workspaces.patch(OWNER, base, await workspace.snapshot());
    return (options: Partial<ApplyOptions> = {}) =>
      applyResult({ directory, patch, branch: 'fix', message: 'Fix it', merge: true, ...options });
  }
  const state = () => [git('for-each-ref'), readFileSync(`${root}/.git/index`, 'latin1'), read()];
  return { root, git, write, read, commit, mission, state };
}

describe('applyResult', () => {
  it('makes a branch alone, merges it later, and does neither twice', async () => {
    const { git, mission, state, read, root } = repository({
      'a.txt': LINES,
      gone: 'x',
      link: 'x',
      place: 'x',
    });
    const apply = await mission(`${EDIT}; chmod +x a.txt; rm gone link place; ln -s a.txt link; mkdir place
      printf '\\0\\377' > 'place/é "b"'; printf 'no end \\351 ' > latin; touch empty`);
    const [, ...untouched] = state();
    expect(await apply({ merge: false })).toMatchObject({ outcome: 'branched', branch: 'fix' });
    expect(state().slice(1)).toEqual(untouched);
    expect(git('log', '-1', '--format=%an: %s', 'fix')).toBe('Musterlog: Fix it\n');
    expect(await apply({ merge: false })).toMatchObject({ outcome: 'alreadyOnBranch' });

    expect(await apply()).toMatchObject({ outcome: 'merged', into: 'main' });
    expect(git('ls-tree', '-r', '--format=%(objectmode) %(objectsize)', 'HEAD')).toBe(
      '100755 28\n100644 0\n100644 9\n120000 5\n100644 2\n',
    );
    expect([...readFileSync(`${root}/place/é "b"`)]).toEqual([0, 255]);
    expect([read('link'), git('status', '-s')]).toEqual([LINES.replace('one', 'ONE'), '']);
    expect(await apply({ branch: 'other' })).toEqual({ outcome: 'alreadyApplied' });
  });

  it('refuses uncommitted work, and a status that fails', async () => {
    const { mission, write, state, root } = repository();
    const apply = await mission(EDIT);
    write('a.txt', 'mine');
    write('new', '');
    const was = state();
    await expect(apply()).rejects.toThrow(/uncommitted work.*\n {2}a.txt\n {2}new$/);
    expect(state()).toEqual(was);
    write('.git/index', 'damaged');
    await expect(apply()).rejects.toThrow('git status failed');
    rmSync(`${root}/.git`, { recursive: true });
    await expect(apply()).rejects.toThrow('not in a git repository');
  });

  it('merges three ways in a subfolder, from files that were committed only later', async () => {
    const { git, mission, write, commit, read } = repository(
      { 'sub/a.txt': 'old', 'a.txt': LINES },
      ['user.name', 'Owner'],
      ['user.email', 'owner@localhost'],
    );
    write('sub/a.txt', LINES);
    const apply = await mission(EDIT, 'sub');
    commit();
    commit({ 'sub/a.txt': LINES.replace('three', '3') });
    await apply({ merge: false });
    commit({ 'sub/a.txt': LINES.replace('three', '3').replace('six', '6') });
    await apply();
    expect([read('sub/a.txt'), read()]).toEqual(['ONE\ntwo\n3\nfour\nfive\n6\n', LINES]);
    expect(git('log', '-1', '--format=%an: %s')).toBe("Owner: Merge branch 'fix'\n");
  });

  it.each(['before', 'after'])(
    'leaves all as it was on a conflict that arose %s the branch',
    async (when) => {
      const { mission, commit, state } = repository();
      const apply = await mission(`${EDIT}; touch new`);
      if (when === 'after') await apply({ merge: false });
      commit({ 'a.txt': LINES.replace('one', '1') });
      const was = state();
      await expect(apply()).rejects.toThrow(/as it was. In conflict:\n {2}a.txt$/);
      expect(state()).toEqual(was);
    },
  );

  it('commits line ends as autocrlf would, also when HEAD has moved', async () => {
    const crlf = LINES.replaceAll('\n', '\r\n');
    const { git, mission, commit, read } = repository({ 'a.txt': crlf }, ['core.autocrlf', 'true']);
    const apply = await mission(`${EDIT}; printf 'new\\r\\n' > b.txt`);
    commit({ 'a.txt': crlf.replace('three', '3') });
    await apply();
    expect(git('show', 'HEAD:a.txt', 'HEAD:b.txt')).toBe('ONE\ntwo\n3\nfour\nfive\nsix\nnew\n');
    expect([read().slice(0, 5), git('status', '-s')]).toEqual(['ONE\r\n', '']);
  });

  it('overwrites no ignored file and no branch, and sees a result that was copied by hand', async () => {
    const { mission, write, read, state, root, commit } = repository();
    const apply = await mission('echo theirs > local');
    mkdirSync(`${root}/.git/info`, { recursive: true });
    write('.git/info/exclude', 'local');
    write('local', 'mine');
    const [branches] = state();
    await expect(apply()).rejects.toThrow(/overwritten[^]*local/);
    await expect(apply({ branch: 'main' })).rejects.toThrow('already exists');
    expect([state()[0], read('local')]).toEqual([branches, 'mine']);
    commit({ '.git/info/exclude': '', local: 'theirs\n' });
    expect(await apply()).toEqual({ outcome: 'alreadyApplied' });
  });

  it("takes a model's words as text, and runs no hook of the result", async () => {
    const { git, mission } = repository(undefined, ['core.hooksPath', 'hooks']);
    const apply = await mission(
      `mkdir hooks; printf '#!/bin/sh\\ntouch ran' > hooks/post-merge; chmod +x hooks/*`,
    );
    const branch = '--force ../$(touch x)@{1}: größer.lock';
    expect(await apply({ branch, message: '--amend\0 \x1b[31mred\r\n\r\n# Why' })).toMatchObject({
      branch: 'force/touch-x-1-größer-lock',
    });
    expect(git('log', '-1', '--format=%B')).toMatch(
      /^--amend\\u0000 red\n\n# Why\n\nMusterlog-Patch: \w{64}\n/,
    );
    expect(git('status', '-s')).toBe('');
  });
});
