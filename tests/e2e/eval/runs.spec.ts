import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import type { Report } from '#eval';
import { listProcesses, stopStack } from '#launcher';
import { call, startScriptedModel, type ScriptedModel, type ScriptedRequest } from '#scripted-model';
import { temporaryHome } from '#testing';
import { launchBrowser } from '../../browser/launch.js';
import { eventually, inPipe } from '../cli/terminal.js';
import {
  allText,
  calls,
  finish,
  gate,
  plan,
  submit,
  task,
  use,
  verdict,
  WELL_BEHAVED,
} from '../rig/scripts.js';
import { smallTask, writeSuite } from './suites.js';

const MARKUP = '<img src=x onerror="document.title=1">';
const LESSON = 'Case right: write the answer to out.txt.';
const caseOf = ({ firstMessage }: ScriptedRequest) => /Case (\w+):/.exec(firstMessage)?.[1];
const isSolo = ({ system }: ScriptedRequest) => system.startsWith('You work alone');
const write = (content: string) => call('write_file', { path: 'out.txt', content });

let place: Awaited<ReturnType<typeof temporaryHome>>;
let model: ScriptedModel;
let script: Parameters<typeof startScriptedModel>[0]['script'];
const stackOf = (out: string) => ({ ...place.env, MUSTERLOG_HOME: path.join(place.home, out, 'stack') });
const start = (out: string, args: string[]) =>
  inPipe(['eval', ...args, '--out', path.join(place.home, out), '--yes'], { ...place.env, ...model.env() });

async function run(out: string, args: string[], exitCode = 0) {
  const result = await start(out, [...args, '--json']);
  if (result.exitCode !== exitCode)
    throw new Error(`It exited with ${result.exitCode}.\n${result.stderr}\n${result.stdout}`);
  const report = JSON.parse(result.stdout) as Report & { page: string };
  const outcomes = Object.fromEntries(report.trials.map(({ id, result }) => [id, result?.outcome]));
  return { report, outcomes, said: result.stderr };
}

beforeAll(async () => {
  place = await temporaryHome();
  model = await startScriptedModel({ script: (request) => script(request) });
});
afterEach(() => expect(model.rejections).toEqual([]));
afterAll(async () => {
  for (const out of ['tasks', 'verifier']) await stopStack(stackOf(out));
  await model.close();
  await place.remove();
});

describe('a team against one agent', () => {
  const held = gate();
  let [isDown, isRefusing] = [true, true];
  let args: string[];

  function solo(request: ScriptedRequest) {
    const { step } = request;
    switch (caseOf(request)) {
      case 'right':
        return [calls(write('42\n'), call('run_command', { command: 'ls -a . .grader' })), finish()][step]!;
      case 'short':
        return { ...use('list_files'), usage: { outputTokens: 250_000 } };
      case 'troubled':
        if (isDown) return { fault: 'quota' as const };
        return [use('ask_user', { question: 'Which answer?' }), calls(write('42\n')), finish()][step]!;
      default:
        return step === 0 ? calls(write(MARKUP)) : finish();
    }
  }

  function team(request: ScriptedRequest) {
    const { role, step } = request;
    const name = caseOf(request);
    const remember = (scope: string) => call('remember', { text: LESSON, scope });
    if (name === 'short') return use('fail_mission', { reason: 'Too hard.' });
    if (name === 'troubled') {
      // A first request that does not fit is the server's refusal, and no answer of the model's.
      return isRefusing ? { fault: 'overflow' as const } : use('fail_mission', { reason: 'Too hard.' });
    }
    if (role === 'leader' && step === 0) return calls(remember('user'), remember('agent'));
    if (role === 'leader' && step === 1)
      return plan(task('a', { checks: name === 'right' ? ['grep 42 out.txt'] : [] }));
    // Where the first attempt fails its check, the engine turns the fix into a lesson for the team.
    if (role === 'worker') return step % 2 === 1 ? submit() : calls(write(step > 0 ? '42\n' : '41\n'));
    return WELL_BEHAVED[role!](request);
  }

  const requestsOf = (name: string, alone: boolean) =>
    model.requests.filter((request) => caseOf(request) === name && isSolo(request) === alone);

  beforeAll(() => {
    const names = ['right', 'short', 'sloppy', 'troubled'];
    const suite = writeSuite(
      place.home,
      Object.fromEntries(names.map((name) => [`tasks/${name}.yaml`, smallTask(name)])),
    );
    args = ['--suite', suite, '--concurrency', '1', '--budget-tokens', '280000', '--wait-for-provider', '1s'];
    script = async (request) => {
      if (isSolo(request) && caseOf(request) === 'right' && request.step === 1) await held.pass();
      return isSolo(request) ? solo(request) : team(request);
    };
  });

  test('a kill takes its stack along, and the run is not taken up with other settings', async () => {
    const first = start('tasks', args);
    await Promise.race([held.reached, first.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
    first.kill('SIGKILL');
    await eventually(
      () => listProcesses(stackOf('tasks')).length === 0,
      () => 'the stack to stop',
    );
    await first;
    await stopStack(stackOf('tasks'));
    held.open();
    const other = await start('tasks', [...args, '--budget-usd', '9']);
    expect(other).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('has budget {"tokens":280000,"usd":2}'),
    });
  });

  test('it goes on with no mission begun twice, and scores no failure of the provider', async () => {
    const { report, outcomes, said } = await run('tasks', args, 1);
    expect(said).toContain('7 missions to run (1 already done)');
    expect(said).toContain('It stopped early');
    expect(outcomes).toEqual({
      ...{
        'right.team.1': 'passed',
        'right.solo.1': 'passed',
        'sloppy.team.1': 'wrong',
        'sloppy.solo.1': 'wrong',
      },
      ...{ 'short.team.1': 'undelivered', 'short.solo.1': 'undelivered' },
      ...{ 'troubled.team.1': 'error', 'troubled.solo.1': undefined },
    });
    for (const alone of [true, false]) {
      const firsts = requestsOf('right', alone).filter(({ role, step }) => role === 'leader' && step === 0);
      expect(firsts).toHaveLength(1);
    }
    expect(report.arms).toMatchObject({
      team: { success: { count: 1, of: 3 }, falseVerified: { count: 1, of: 2 }, errors: 1 },
      solo: {
        success: { count: 1, of: 3 },
        falseDeliveries: { count: 1, of: 2 },
        falseVerified: { of: 0 },
        open: 1,
      },
    });
    const byId = Object.fromEntries(report.trials.map((trial) => [trial.id, trial]));
    expect(byId['short.solo.1']!.result!.detail).toBe('The budget ran out.');
    expect(byId['right.solo.1']).not.toHaveProperty('seconds');
    expect(byId['right.team.1']!.spent.modelCalls).toBe(requestsOf('right', false).length);
    expect(byId['right.team.1']!.spent.usd).toBeGreaterThan(0);
  });

  test('once the provider is back, the open mission goes on, and its question gets no help', async () => {
    [isDown, isRefusing] = [false, false];
    const { report, outcomes } = await run('tasks', [...args, '--wait-for-provider', '5m']);
    expect(outcomes).toMatchObject({ 'troubled.team.1': 'undelivered', 'troubled.solo.1': 'passed' });
    expect(report.trials.filter(({ earlier }) => earlier.length > 0).map(({ id }) => id)).toEqual([
      'troubled.team.1',
    ]);
    expect(allText(requestsOf('troubled', true).at(-1)!)).toContain('Nobody can answer during this run.');
    const asked = model.requests.length;
    const { stdout, stderr } = await start('tasks', args);
    expect(stderr).toBe('0 missions to run (8 already done), at no cost.');
    expect(stdout).toMatch(/^The model was SCRIPTED.*no measure of the quality/);
    expect(stdout).toMatch(/Success +1 of 4, 25% \(5–70%\) +2 of 4, 50% \(15–85%\)/);
    expect(model.requests).toHaveLength(asked);
  });

  test("no agent saw a grader or another trial's lesson, and the one agent had the Workers' tools", () => {
    const seen = model.requests.map((request) => request.system + allText(request)).join('\n');
    expect(seen).not.toMatch(/HIDDEN|grade\.sh|Work like this was rejected/);
    expect(seen).toContain("cannot access '.grader'");
    expect(requestsOf('sloppy', false).map(allText).join()).not.toContain(LESSON);
    expect(existsSync(path.join(place.home, 'nats'))).toBe(false);
    expect(requestsOf('right', true)[0]!.tools).toEqual(
      expect.arrayContaining([
        'write_file',
        'run_command',
        'search_knowledge',
        'read_log',
        'compile_report',
        'write_document',
      ]),
    );
  });

  test('its page fetches nothing, and shows what a model wrote as text', async () => {
    const { page: file } = JSON.parse(
      (await inPipe(['eval', 'report', path.join(place.home, 'tasks'), '--json'], place.env)).stdout,
    );
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const fetched: string[] = [];
      page.on('request', (request) => fetched.push(request.url()));
      await page.goto(pathToFileURL(file).href);
      const row = page.getByRole('row', { name: /^sloppy one agent/ });
      await row.getByText('false delivery').click();
      expect(await row.innerText()).toContain(MARKUP);
      expect(await page.locator('img, script').count()).toBe(0);
      expect(await page.locator('.warning').innerText()).toContain('no measure of the quality');
      expect(fetched).toEqual([pathToFileURL(file).href]);
    } finally {
      await browser.close();
    }
  });
});

test('the verifier suite puts shipped submissions before the checks and the real Verifiers', async () => {
  const earlier = model.requests.length;
  script = (request) => {
    if (request.step === 0) return use('read_submission');
    if (request.firstMessage.includes('reorder.xlsx')) return verdict(request, 'fail');
    // The evidence gate refuses this pass.
    if (request.firstMessage.includes('answer.json'))
      return verdict(request, request.step === 1 ? 'pass' : 'inconclusive', { evidence: [] });
    return verdict(request);
  };
  const wanted = {
    'median/sorts-as-text': 'accepted',
    'median/lower-middle': 'caught',
    'reorder-sheet/reference': 'rejected',
    'passengers/reference': 'noVerdict',
    'passengers/invented-quotation': 'caught',
  };
  const { report } = await run('verifier', [
    'verifier',
    ...Object.keys(wanted).flatMap((name) => ['--only', name]),
  ]);
  const outcomes = report.trials.map(({ task, submission, result }) => [
    `${task}/${submission}`,
    result?.outcome,
  ]);
  expect(Object.fromEntries(outcomes)).toEqual(wanted);
  const requests = model.requests.slice(earlier);
  expect(report.reviews).toMatchObject({
    ...{ caughtByChecks: { count: 2, of: 3 }, falsePasses: { count: 1, of: 1 } },
    ...{
      falseRejections: { count: 1, of: 2 },
      noVerdicts: { count: 1, of: 3 },
      spent: { modelCalls: requests.length },
    },
  });
  expect(report.labels).toContain('model-labelled');
  for (const request of requests) {
    expect(request.system).toMatch(/^You are a Verifier/);
    expect(request.system + allText(request)).not.toMatch(/sorts-as-text|sorted as text|\.reference\./);
  }
});
