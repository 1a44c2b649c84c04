import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { listProcesses, stopStack } from '#launcher';
import { ROOT } from '#programs';
import { demoFolder, demoScript, startScriptedModel, type ScriptedModel } from '#scripted-model';
import { temporaryHome } from '#testing';
import { BIN, eventually } from './terminal.js';

let home: Awaited<ReturnType<typeof temporaryHome>>;
let model: ScriptedModel;
let env: NodeJS.ProcessEnv;

const inHome = (name: string) => path.join(home.home, name);
const options = (more = {}) => ({
  env: { ...env, ...more },
  extendEnv: false,
  reject: false,
  cwd: home.home,
  input: '',
});
const cli = (args: string[], more = {}) => execa(process.execPath, [BIN, ...args], options(more));
const testsPassIn = async (cwd: string) =>
  !(await execa(process.execPath, ['--test'], { ...options(), cwd })).failed;

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

beforeAll(async () => {
  home = await temporaryHome();
  model = await startScriptedModel({ script: (request) => ({ ...demoScript(request), delayMs: 0 }) });
  env = { ...home.env, ...model.env() };
});
afterAll(async () => {
  await stopStack(env);
  await model.close();
  await home.remove();
});

test('npm start -- run, with no stack running, fixes a real bug at the second attempt', async () => {
  cpSync(demoFolder(), inHome('repo'), { recursive: true });
  await execa('git', ['init', '--quiet', inHome('repo')]);
  expect(await testsPassIn(inHome('repo'))).toBe(false);

  const run = [
    'run',
    'Make the tests pass',
    '--dir',
    'repo',
    '--check',
    'node --test',
    '--yes',
    '--out',
    'fixed',
  ];
  const result = await execa('npm', ['--prefix', ROOT, 'start', '--', ...run, '--json'], options());

  expect(result).toMatchObject({ exitCode: 0 });
  expect(JSON.parse(result.stdout)).toMatchObject({
    status: 'delivered',
    tasks: [
      { id: 'split', state: 'done', attempts: 2 },
      { id: 'due-date', state: 'done', attempts: 1 },
    ],
  });
  expect(result.stderr).toMatch(/split, attempt 1, started\nTask due-date, attempt 1, started\n/);
  expect(result.stderr).toMatch(
    /split, attempt 1, was rejected[^]*differ by one cent[^]*split, attempt 2, passed/,
  );
  expect(await testsPassIn(inHome('fixed'))).toBe(true);
  const source = (folder: string) => readFileSync(path.join(folder, 'src/split.js'), 'utf8');
  expect(source(inHome('repo'))).toBe(source(demoFolder()));
  expect(listProcesses(env)).toEqual([]);
  expect(model.rejections).toEqual([]);
}, 240_000);

test('run --detach leaves a stack, which the demo does not touch, and which down stops', async () => {
  const started = await cli(['run', 'Make the tests pass', '--detach']);
  expect(started).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^m-\w+$/) });
  const processes = JSON.parse((await cli(['ps', '--json'])).stdout);
  expect(
    processes
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe('gateway leader memory mongodb nats temporal verifier worker');
  const [ready, link] = (await cli(['up', '--detach'])).stdout.split('\n');
  expect(link).toMatch(/^console http:\S+\/#token=\w{64}$/);
  expect(ready).toMatch(/^ready http:\/\/\S+$/);
  const missions = (await cli(['list'])).stdout.match(/m-\w+/g);

  mkdirSync(inHome('tmp'));
  const settings = { TMPDIR: inHome('tmp'), MUSTERLOG_PORT: ready.split(':').at(-1) };
  const demo = await cli(['demo', '--out', 'demo'], settings);
  expect(demo).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('the model is SCRIPTED') });
  expect(demo.stdout).toMatch(/was rejected[^]*attempt 2, passed[^]*: delivered/);
  expect(await testsPassIn(inHome('demo'))).toBe(true);
  expect(readdirSync(inHome('tmp')).filter((name) => name.startsWith('musterlog'))).toEqual([]);
  expect((await cli(['list'])).stdout.match(/m-\w+/g)).toEqual(missions);

  expect(listProcesses(env)).toEqual(processes);
  expect((await cli(['down', '--json'])).stdout).toBe('{"stopped":true}');
  expect(processes.filter(({ pid }) => isAlive(pid))).toEqual([]);
}, 300_000);

test('Ctrl-C while a stack starts for one command leaves no process', async () => {
  const run = cli(['run', 'Make the tests pass', '--out', 'never']);
  const processes = await eventually(
    () => listProcesses(env).length >= 3 && listProcesses(env),
    () => 'the servers',
  );
  run.kill('SIGINT');
  expect(await run).toMatchObject({ signal: 'SIGINT' });
  expect((processes || []).filter(({ pid }) => isAlive(pid))).toEqual([]);
  expect(listProcesses(env)).toEqual([]);
  expect(existsSync(inHome('never'))).toBe(false);
});
