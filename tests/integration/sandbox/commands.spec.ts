import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, globSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { sandboxProblem } from '#workspace';
import { folderWith, refusal, run, service, sh } from '../workspace/fixtures.js';

/** A sleeper that the process table shows under a name of its own. */
function sleeper() {
  const name = `sleeper-${randomUUID()}`;
  const count = () =>
    spawnSync('ps', ['-eo', 'args'], { encoding: 'utf8' })
      .stdout.split('\n')
      .filter((line) => line.startsWith(name)).length;
  return { command: `bash -c 'exec -a ${name} sleep 300'`, count };
}

async function until(condition) {
  for (let tries = 0; tries < 600 && !condition(); tries++) await setTimeout(50);
  expect(condition()).toBe(true);
}

describe.each([
  ['the sandbox', {}, 'setsid'],
  ['MUSTERLOG_SANDBOX=off', { MUSTERLOG_SANDBOX: 'off' }, 'nohup'],
])('a command with %s', (_, settings, detach) => {
  const { open, env, blobs } = service(undefined, { ...settings, ANTHROPIC_API_KEY: 'sk-test-secret' });

  it('has ordered output, no input, a clean environment, and its own home and temp folder', async () => {
    const [workspace, other] = [open(), open()];
    expect(await sh(workspace, 'echo 1; echo 2 > /dev/stderr; cat; echo 3 >&2; touch ~/a $TMPDIR/b')).toBe(
      '1\n2\n3',
    );
    expect(await sh(workspace, 'env')).not.toMatch(/sk-test-secret|MUSTERLOG_/);
    await sh(workspace, 'test -e ~/a; test -e $TMPDIR/b');
    await sh(other, 'test ! -e ~/a; test ! -e $TMPDIR/b');
    await expect(run(workspace, 'a\0')).rejects.toMatchObject(refusal('invalid'));
  });

  it('keeps the start and the end of a flood', async () => {
    const output = await sh(open(), 'echo first; head -c 100000000 /dev/zero | tr "\\0" x; echo last');
    expect(output).toMatch(/^first\nx+\n\[99976011 bytes of output are cut.*\nx+last$/);
  });

  it('keeps as much output as is asked for, up to 4 MiB', async () => {
    const numbers = Array.from({ length: 100_000 }, (_, at) => `${at + 1}\n`).join('');
    expect((await run(open(), 'seq 100000', { maxOutputBytes: 1e6 })).output).toBe(numbers);
    const cut = await run(open(), 'seq 100000', { maxOutputBytes: 30_000 });
    expect(cut.output.split(/\n\[.*\]\n/)).toEqual([numbers.slice(0, 10_000), numbers.slice(-20_000)]);
    const flood = await run(open(), 'head -c 5000000 /dev/zero', { maxOutputBytes: Infinity });
    expect(flood.output.includes(`[${5e6 - 4 * 1024 ** 2} bytes`)).toBe(true);
  });

  it.each(['exit', 'abort', 'close'])('leaves no process after %s', async (ending) => {
    const { command, count } = sleeper();
    const [workspace, abort] = [open(), new AbortController()];
    const wait = 'until test -e done; do sleep 0.05; done';
    const result = run(
      workspace,
      `touch started-${ending}; ${detach} ${command} >/dev/null & ${command} & ${wait}`,
      {
        signal: abort.signal,
      },
    );
    await until(() => count() === 2);
    if (ending === 'exit') {
      const [started] = globSync(`${env.MUSTERLOG_HOME}/work/*/*/files/started-exit`);
      writeFileSync(`${dirname(started!)}/done`, '');
    }
    if (ending === 'abort') abort.abort();
    if (ending === 'close') await workspace.close();
    expect(await result).toMatchObject({ exitCode: ending === 'exit' ? 0 : null, timedOut: false });
    await until(() => count() === 0);
  });

  it('is killed at its time limit, however early that comes', async () => {
    const { command, count } = sleeper();
    for (const timeoutMs of [1, 500]) {
      const result = await run(open(), `trap '' TERM; ${command} & wait`, { timeoutMs });
      expect(result).toMatchObject({ exitCode: null, timedOut: true });
    }
    await until(() => count() === 0);
  });

  it("ends when its service is killed, and the next process removes that service's folder", async () => {
    const { command, count } = sleeper();
    const home = folderWith();
    const script = `import { createWorkspaces } from '#workspace';
      await createWorkspaces({ env: process.env }).open('m', 'empty', { allowedHosts: [] })
        .run(process.argv[1], { timeoutMs: 60000, signal: new AbortController().signal });`;
    const child = spawn(
      process.execPath,
      ['--input-type=module', '-e', script, `${detach} ${command} & wait`],
      {
        env: { ...env, MUSTERLOG_HOME: home },
        stdio: 'inherit',
      },
    );
    const neighbour = async () => {
      const next = service(blobs, { MUSTERLOG_HOME: home });
      await next.open().listFiles('.');
      await next.workspaces.close();
      return readdirSync(`${home}/work`).length;
    };
    try {
      await until(() => count() === 1);
      expect(await neighbour()).toBe(1);
    } finally {
      child.kill('SIGKILL');
    }
    await once(child, 'exit');
    await until(() => count() === 0);
    expect(await neighbour()).toBe(0);
  });

  it('gets the results of setup, made at its own path', async () => {
    for (const workspace of [open('empty', { setup: 'pwd > at' }), open('empty', { setup: 'pwd > at' })]) {
      await sh(workspace, 'test "$(cat at)" = "$PWD"');
      expect(await workspace.snapshot()).toBe('empty');
    }
  });
});

describe('what the sandbox shows', () => {
  it('has toolchains from the home and the cache, and nothing else of them', async () => {
    const program = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/data"';
    const files = {
      ...{ '.tool/bin/home-tool': program, '.tool/lib/data': 'home ', '.tool/credentials': '' },
      ...{ '.cache/t/bin/cached-tool': program, '.cache/t/lib/data': 'cache', '.cache/other': '' },
      ...{
        '.local/bin/x': '',
        '.local/share/private': '',
        '.ssh/key': '',
        'data/token': '',
        'data/bin/x': '',
      },
    };
    const HOME = folderWith(files, 0o755);
    symlinkSync(`${HOME}/.cache/t/bin/cached-tool`, `${HOME}/data/bin/cached-tool`);
    const PATH = `${HOME}:${HOME}/.tool/bin:${HOME}/.local/bin:${HOME}/data/bin:.:${process.env.PATH}`;
    const { open } = service(undefined, { HOME, PATH, MUSTERLOG_HOME: `${HOME}/data` });
    await open().writeFile('other-workspace', '');
    const workspace = open();
    expect(await sh(workspace, 'home-tool; cached-tool')).toBe('home cache');
    expect((await sh(workspace, `cd ${HOME}; find . -type f | sort`)).split('\n')).toEqual(
      [
        '.cache/t/bin/cached-tool',
        '.cache/t/lib/data',
        '.local/bin/x',
        '.tool/bin/home-tool',
        '.tool/lib/data',
        'data/bin/x',
      ].map((name) => `./${name}`),
    );
    await sh(workspace, `test ! -w ${HOME}/.tool/lib/data`);
  });

  it('has fetched programs that start through a script', async () => {
    const cache = folderWith(
      { 'programs/t/files/real': '#!/bin/sh\necho ran', 'programs/t/bin/t': '', other: '' },
      0o755,
    );
    writeFileSync(`${cache}/programs/t/bin/t`, `#!/bin/sh\nexec ${cache}/programs/t/files/real`);
    const { open } = service(undefined, {
      MUSTERLOG_CACHE: cache,
      PATH: `${cache}/programs/t/bin:${process.env.PATH}`,
    });
    expect(await sh(open(), `t; ls ${cache}`)).toBe('ran\nprograms');
  });

  it('runs Node and npm, with no privileges and no other process in sight', async () => {
    const workspace = service().open();
    await workspace.writeFile(
      'package.json',
      '{"scripts": {"test": "node -p process.env.npm_lifecycle_event && whoami"}}',
    );
    expect(await sh(workspace, 'npm test --silent')).toBe('test\nagent');
    expect(await sh(workspace, 'grep CapEff /proc/self/status')).toMatch(/\t0+$/);
    await sh(
      workspace,
      'test ! -e /etc/shadow; for at in / /usr /etc /proc/sys/kernel/*; do test ! -w $at; done',
    );
    expect(Number(await sh(workspace, 'ls -d /proc/[0-9]* | wc -l'))).toBeLessThan(10);
  });
});

describe('without a working sandbox', () => {
  it('says why, names the opt-in, and runs nothing', async () => {
    const broken = folderWith({ bwrap: '#!/bin/sh\necho "bwrap: no user namespaces" >&2; exit 1' }, 0o755);
    const { open, env } = service(undefined, { PATH: `${broken}:${process.env.PATH}` });
    const message = /no user namespaces.*MUSTERLOG_SANDBOX=off/;
    const workspace = open('empty', { setup: `touch ${broken}/ran` });
    await expect(run(workspace, `touch ${broken}/ran`)).rejects.toMatchObject(refusal('noSandbox', message));
    expect(existsSync(`${broken}/ran`)).toBe(false);
    expect(await sandboxProblem(env)).toMatch(message);
    expect(await sandboxProblem({ ...env, MUSTERLOG_SANDBOX: 'off' })).toBeUndefined();
    expect(await sandboxProblem(service().env)).toBeUndefined();

    writeFileSync(`${broken}/bwrap`, `#!/bin/sh\nPATH='${process.env.PATH}' exec bwrap "$@"`);
    await sh(open(), 'true');
    await workspace.close();
  });
});
