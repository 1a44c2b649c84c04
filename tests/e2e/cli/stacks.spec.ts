import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { listProcesses, stopStack } from '#launcher';
import { ROOT } from '#programs';
import { demoFolder, demoScript, startScriptedModel, type ScriptedModel } from '#scripted-model';
import { temporaryHome } from '#testing';
import { eventually, inPipe, isAlive, testsPassIn } from './terminal.js';

let home: Awaited<ReturnType<typeof temporaryHome>>;
let model: ScriptedModel;
let env: NodeJS.ProcessEnv;

const inHome = (name: string) => path.join(home.home, name);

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
  expect(await testsPassIn(inHome('repo'), env)).toBe(false);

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
  const result = await execa('npm', ['--prefix', ROOT, 'start', '--', ...run, '--json'], {
    env,
    extendEnv: false,
    reject: false,
    cwd: home.home,
    input: '',
  });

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
  expect(await testsPassIn(inHome('fixed'), env)).toBe(true);
  const source = (folder: string) => readFileSync(path.join(folder, 'src/split.js'), 'utf8');
  expect(source(inHome('repo'))).toBe(source(demoFolder()));
  expect(listProcesses(env)).toEqual([]);
  expect(model.rejections).toEqual([]);
});

test('Ctrl-C while a stack starts for one command leaves no process', async () => {
  const run = inPipe(['run', 'Make the tests pass', '--out', 'never'], env, home.home);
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

test("chat starts a stack that outlasts it, where the demo's model says what it is", async () => {
  const result = await inPipe(['chat', 'Hello'], env);
  expect(result).toMatchObject({ exitCode: 0 });
  expect(result.stdout).toContain("This is the demo's scripted model");
  expect(listProcesses(env).map(({ name }) => name)).toContain('leader');
});
