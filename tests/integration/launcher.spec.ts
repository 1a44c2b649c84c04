import { spawn } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { findStack, launchStack, listProcesses, stopStack, withStack } from '#launcher';
import { ROOT } from '#programs';
import { isAlive, testHome, until } from './launcher-setup.js';

type Home = Awaited<ReturnType<typeof testHome>>;

const environmentAt = async (url) => (await fetch(url)).json();

/** Runs code in a process of its own, as the CLI would. */
function command({ env, options }: Home, code: string) {
  const script = `import * as launcher from '#launcher'; const options = ${JSON.stringify({ only: options.only })}; ${code}`;
  return execa(process.execPath, ['--input-type=module', '-e', script], {
    cwd: ROOT,
    env,
    extendEnv: false,
    reject: false,
  });
}
const up = (home: Home) =>
  command(home, `await launcher.runInForeground(options, ({ url }) => console.log('ready', url))`);

describe('starting', () => {
  it('gives services their settings, and tells other processes where the stack is', async () => {
    await using home = await testHome(['gateway', 'worker']);
    home.options.only.services[1].copies = 3;
    home.env.OWN_SETTING = 'kept';
    expect(await findStack(home.env)).toBeUndefined();
    const { url, token } = await home.launch();

    expect(await findStack(home.env)).toEqual({ url, token });
    expect(listProcesses(home.env).map(({ name }) => name)).toEqual([
      'gateway',
      'worker',
      'worker',
      'worker',
    ]);
    expect(await environmentAt(url)).toMatchObject({
      OWN_SETTING: 'kept',
      MUSTERLOG_HOME: home.home,
      MUSTERLOG_CACHE: home.env.MUSTERLOG_CACHE,
      MUSTERLOG_TOKEN: expect.stringMatching(/^\w{64}$/),
    });

    await stopStack(home.env);
    expect((await home.launch()).token).toBe(token);
  });

  it("uses the user's token and servers", async () => {
    await using home = await testHome(['gateway'], ['nats', 'mongodb', 'temporal']);
    const own = { MUSTERLOG_TOKEN: 'mine', NATS_URL: 'a', MONGODB_URI: 'b', TEMPORAL_ADDRESS: 'c' };
    Object.assign(home.env, own);
    const { url, token } = await home.launch();
    expect(token).toBe('mine');
    expect(await environmentAt(url)).toMatchObject(own);
    expect(home.pids()).toHaveLength(1);
  });

  it('closes an empty home to others, but not a folder that has other uses', async () => {
    await using empty = await testHome([]);
    await using used = await testHome([]);
    writeFileSync(path.join(used.home, 'notes.txt'), '');
    for (const { home, launch } of [empty, used]) {
      chmodSync(home, 0o755);
      await launch();
    }
    const mode = (...parts) => statSync(path.join(...parts)).mode & 0o777;
    expect([mode(empty.home), mode(used.home)]).toEqual([0o700, 0o755]);
    expect([mode(used.home, 'secrets/token'), mode(used.home, 'run'), mode(used.home, 'logs')]).toEqual([
      0o600, 0o700, 0o700,
    ]);
  });

  it('lets exactly one of several starts on a home win', async () => {
    await using home = await testHome(['gateway']);
    const results = await Promise.allSettled([home.launch(), home.launch(), home.launch()]);
    const refusals = results.flatMap((result) => (result.status === 'rejected' ? [result.reason.code] : []));
    expect(refusals).toEqual(['already-running', 'already-running']);
    await expect(home.launch()).rejects.toThrow(`already running at ${(await findStack(home.env))!.url}`);
    expect(home.notes('gateway')).toEqual(['started']);
  });

  it('runs homes side by side when both want the default port, and refuses a taken port that was asked for', async () => {
    await using one = await testHome(['gateway']);
    await using two = await testHome(['gateway']);
    delete one.env.MUSTERLOG_PORT;
    delete two.env.MUSTERLOG_PORT;
    const [first, second] = await Promise.all([one.launch(), two.launch()]);
    expect((await environmentAt(first.url)).MUSTERLOG_HOME).toBe(one.home);
    expect((await environmentAt(second.url)).MUSTERLOG_HOME).toBe(two.home);

    await second.stop();
    two.env.MUSTERLOG_PORT = new URL(first.url).port;
    await expect(two.launch()).rejects.toThrow(`Port ${two.env.MUSTERLOG_PORT} (MUSTERLOG_PORT) is in use`);
  });

  it('names a bad setting', async () => {
    await using home = await testHome([]);
    const launch = (env, more = {}) =>
      launchStack({ ...home.options, env: { ...home.env, ...env }, ...more });
    writeFileSync(path.join(home.home, 'file'), '');
    await expect(launch({ MUSTERLOG_PORT: 'http' })).rejects.toThrow('MUSTERLOG_PORT must be');
    await expect(launch({ MUSTERLOG_HOME: path.join(home.home, 'file') })).rejects.toThrow(
      'as MUSTERLOG_HOME',
    );
    await expect(launch({}, { workers: 0 })).rejects.toMatchObject({ code: 'bad-setting' });
  });

  it("fails with a child's last words, and stops the others", async () => {
    await using home = await testHome(['broken'], ['nats']);
    const starting = home.launch().catch((error) => error);
    const nats = await until(() => home.pidOf('nats'));
    expect((await starting).message).toMatch(/broken could not start: it exited with code 7.*make no sense/s);
    expect(isAlive(nats)).toBe(false);
  });
});

describe('running', () => {
  it('restarts a killed service on its port', async () => {
    await using home = await testHome(['gateway']);
    const { url } = await home.launch();
    await home.crash('gateway');
    expect((await until(() => environmentAt(url).catch(() => undefined))).MUSTERLOG_HOME).toBe(home.home);
    expect(home.reports).toEqual([expect.stringContaining('gateway stopped: it was killed by SIGKILL')]);
  });

  it('backs off from a child that keeps failing, and does not give up on it', async () => {
    await using home = await testHome(['gateway']);
    const { url } = await home.launch();
    writeFileSync(path.join(home.home, 'gateway.break'), '');
    process.kill(home.pidOf('gateway')!, 'SIGKILL');
    await until(() => home.reports.length >= 3);
    rmSync(path.join(home.home, 'gateway.break'));
    await until(() => environmentAt(url).catch(() => undefined));
    expect(home.reports.slice(0, 3).map((line) => /in (\S+) s/.exec(line)![1])).toEqual([
      '0.1',
      '0.2',
      '0.4',
    ]);
  });

  it('keeps at most 10 MiB of a log', async () => {
    await using home = await testHome(['chatty']);
    await (await home.launch()).stop();
    const logs = path.join(home.home, 'logs');
    const files = readdirSync(logs).filter((file) => file.startsWith('chatty'));
    expect(files).toEqual(['chatty.log', 'chatty.log.1']);
    for (const file of files) expect(statSync(path.join(logs, file)).size).toBeLessThanOrEqual(5 * 2 ** 20);
  });

  it('starts a stack for one piece of work only if none runs', async () => {
    await using home = await testHome(['gateway']);
    await expect(withStack(home.options, () => Promise.reject(new Error('no luck')))).rejects.toThrow(
      'no luck',
    );
    expect(home.pids()).toEqual([]);
    expect(await withStack(home.options, async ({ url }) => (await fetch(url)).status)).toBe(200);
    expect(home.pids()).toEqual([]);

    const { url } = await home.launch();
    expect(await withStack(home.options, async (stack) => stack)).toMatchObject({ url, temporary: false });
    expect(home.pids()).toHaveLength(1);
  });

  it('outlives its command when detached', async () => {
    await using home = await testHome(['gateway']);
    expect((await command(home, 'await launcher.launchStack({ ...options, detach: true })')).exitCode).toBe(
      0,
    );
    await home.crash('gateway');
    const pids = [...home.pids(), home.record().supervisor.pid];
    expect(await stopStack(home.env)).toBe(true);
    expect(pids.filter(isAlive)).toEqual([]);
    expect(await stopStack(home.env)).toBe(false);
  });
});

describe('stopping', () => {
  it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'down'])(
    'on %s, drains services before servers and leaves nothing',
    async (how) => {
      await using home = await testHome(['worker'], ['nats']);
      const running = up(home);
      await until(() => findStack(home.env));
      const pids = [...home.pids(), home.record().supervisor.pid];
      if (how === 'down') await stopStack(home.env);
      else process.kill(running.pid!, how);

      expect(await running).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^ready http:/) });
      expect(home.notes('worker')).toEqual(['started', 'drained while NATS was up']);
      expect(pids.filter(isAlive)).toEqual([]);
    },
  );

  it('leaves nothing after Ctrl-C during the start', async () => {
    await using home = await testHome(['slow'], ['nats']);
    const running = up(home);
    await until(() => home.notes('slow').length);
    const pids = home.pids();
    process.kill(running.pid!, 'SIGINT');
    expect(await running).toMatchObject({ exitCode: 0, stdout: '' });
    expect(pids.filter(isAlive)).toEqual([]);
  });

  it('stops a temporary stack before Ctrl-C ends its command', async () => {
    await using home = await testHome(['worker'], ['nats']);
    const running = command(home, 'await launcher.withStack(options, () => new Promise(() => {}))');
    await until(() => findStack(home.env));
    const pids = home.pids();
    process.kill(running.pid!, 'SIGINT');
    expect((await running).signal).toBe('SIGINT');
    expect(pids.filter(isAlive)).toEqual([]);
  });

  it('kills a service that ignores SIGTERM, and what it started', async () => {
    await using home = await testHome(['stubborn']);
    const stack = await home.launch();
    const pids = [...home.pids(), Number(home.notes('stubborn')[1])];
    expect(pids.filter(isAlive)).toHaveLength(2);
    await stack.stop();
    await until(() => !pids.some(isAlive));
  });

  it('stops when the foreground command is killed', async () => {
    await using home = await testHome(['worker'], ['nats']);
    const running = up(home);
    await until(() => findStack(home.env));
    const pids = [...home.pids(), home.record().supervisor.pid];
    process.kill(running.pid!, 'SIGKILL');
    await until(() => !pids.some(isAlive));
    expect(home.notes('worker')).toContain('drained while NATS was up');
  });

  it.each(['up', 'down'])('clears the orphans of a killed supervisor on the next %s', async (next) => {
    await using home = await testHome([], ['nats']);
    await command(home, 'await launcher.launchStack({ ...options, detach: true })');
    const [orphan] = home.pids();
    const supervisor = home.record().supervisor.pid;
    process.kill(supervisor, 'SIGKILL');
    await until(() => !isAlive(supervisor));
    expect(await findStack(home.env)).toBeUndefined();
    expect(listProcesses(home.env)).toEqual([{ name: 'nats', pid: orphan }]);

    await (next === 'up' ? home.launch() : stopStack(home.env));
    expect(isAlive(orphan)).toBe(false);
  });

  it('leaves alone a process that has been given a recorded pid', async () => {
    await using home = await testHome(['worker']);
    const stack = await home.launch();
    const record = home.record();
    await stack.stop();
    const stranger = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
      detached: true,
      stdio: 'ignore',
    });
    try {
      for (const entry of [record.supervisor, ...record.processes]) entry.pid = stranger.pid;
      writeFileSync(path.join(home.home, 'run/stack.json'), JSON.stringify(record));
      expect(home.pids()).toEqual([]);
      expect(await stopStack(home.env)).toBe(false);
      expect(isAlive(stranger.pid!)).toBe(true);
    } finally {
      stranger.kill();
    }
  });
});
