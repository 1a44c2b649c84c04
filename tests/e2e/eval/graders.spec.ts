import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { checkSuite, EvalError, loadSuite, planEval, selectTasks, withGrader, type EvalOptions } from '#eval';
import { ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { inPipe, inTerminal, KEYS, terminalTest } from '../cli/terminal.js';
import { smallTask, writeSuite } from './suites.js';

let place: Awaited<ReturnType<typeof temporaryHome>>;
beforeAll(async () => void (place = await temporaryHome()));
afterAll(() => place.remove());

const suiteWith = (more: object, files = {}) =>
  writeSuite(place.home, { 'tasks/a.yaml': smallTask('a', more), ...files });

async function proofsOf(folder: string) {
  const tasks = selectTasks(await loadSuite(folder));
  return withGrader({ env: place.env, signal: new AbortController().signal }, (grader) =>
    checkSuite(grader, tasks),
  );
}

describe('the shipped suite', () => {
  test('has enough tasks of each kind, and enough good and defective submissions', async () => {
    const { tasks } = await loadSuite(path.join(ROOT, 'evals'));
    const submissions = tasks.filter(({ review }) => review).flatMap((task) => task.submissions);
    expect(tasks.length).toBeGreaterThanOrEqual(20);
    expect(new Set(tasks.map(({ kind }) => kind))).toEqual(new Set(['code', 'research', 'documents']));
    expect(submissions.filter(({ defect }) => defect).length).toBeGreaterThanOrEqual(20);
    expect(submissions.filter(({ defect }) => !defect).length).toBeGreaterThanOrEqual(20);
  });

  test('has graders that pass each solution, and fail each untouched task and each defect', async () => {
    const { stdout, exitCode } = await inPipe(['eval', 'check', '--json'], place.env);
    const { proofs } = JSON.parse(stdout) as { proofs: Awaited<ReturnType<typeof proofsOf>> };
    expect(proofs.filter(({ outcome, expected }) => outcome !== expected)).toEqual([]);
    for (const { id } of (await loadSuite(path.join(ROOT, 'evals'))).tasks) {
      expect(proofs).toContainEqual(
        expect.objectContaining({ task: id, submission: null, outcome: 'failed' }),
      );
      expect(proofs).toContainEqual(
        expect.objectContaining({ task: id, submission: 'reference', outcome: 'passed' }),
      );
    }
    expect(exitCode).toBe(0);
  });
});

describe('a grader', () => {
  test('is not fooled by an early exit, an endless loop or planted files, and sees nothing of the host', async () => {
    const secret = path.join(place.home, 'secret');
    writeFileSync(secret, '42');
    const defect = (files: object) => ({ summary: 'Done.', defect: 'A trick', files });
    const proofs = await proofsOf(
      suiteWith({
        grader: {
          ...{ command: 'sh .grader/grade.sh', expect: 'ALL WELL', timeoutSeconds: 5 },
          files: {
            'grade.sh':
              '[ ! -e .grader/pass ] || echo ALL WELL; set -e; . ./work.sh; [ "$X" = 42 ]; echo ALL WELL',
          },
        },
        submissions: {
          reference: { summary: 'Done.', files: { 'work.sh': 'X=42' } },
          exits: defect({ 'work.sh': 'exit 0' }),
          loops: defect({ 'work.sh': 'sleep 600' }),
          plants: defect({ 'work.sh': 'exit 0', '.grader/pass': '' }),
          peeks: defect({ 'work.sh': `X=$(cat ${secret})` }),
        },
      }),
    );
    expect(proofs.slice(1).map(({ outcome, output }) => [outcome, output])).toEqual([
      ['passed', 'ALL WELL'],
      ['failed', 'It ended without printing "ALL WELL".'],
      ['failed', 'It did not end in 5 s.'],
      ['failed', 'It ended without printing "ALL WELL".'],
      ['failed', expect.stringContaining('No such file')],
    ]);
  });

  test('that cannot run has not failed the work, and takes its files from folders', async () => {
    const folders = { files: '../start', grader: { command: 'sh .grader/g.sh', files: '../hidden' } };
    const proofs = await proofsOf(
      suiteWith(folders, { 'start/in/a.txt': 'a', 'hidden/g.sh': 'cat in/a.txt && no-such-program' }),
    );
    expect(proofs).toMatchObject([
      { outcome: 'broken', ok: false },
      { outcome: 'broken', ok: false },
    ]);
  });
});

describe('before anything is paid', () => {
  const model = { MUSTERLOG_MODEL: 'anthropic/claude-sonnet-5-5', ANTHROPIC_API_KEY: 'unused' };
  const review = { criteria: ['It is right'] };

  test.each<[string, object, Record<string, object | string>?, Partial<EvalOptions>?]>([
    ['suite.yaml is not valid YAML', {}, { 'suite.yaml': 'name: [' }],
    ['suite.yaml is empty', {}, { 'suite.yaml': '' }],
    ['suite.yaml is not UTF-8', {}, { 'suite.yaml': Buffer.from('name: a', 'utf16le') }],
    ['Big Task.yaml: its name is the task', {}, { 'tasks/Big Task.yaml': smallTask('b') }],
    ['are named a', {}, { 'tasks/a.yml': smallTask('a') }],
    ['a.yaml: goal: it is missing', { goal: undefined }],
    ['Unrecognized key: "gaol"', { gaol: 'x' }],
    ['grader.command: it is missing', { grader: {} }],
    ['files: there is no folder "nowhere"', { files: 'nowhere' }],
    ['"../out" is not a plain relative path', { files: { '../out': '' } }],
    ['a is both a file and a folder', { files: { a: '', 'a/b': '' } }],
    ['Keep graders and solutions apart', { files: '..' }],
    ['give a reference solution', { submissions: { bad: { summary: 'x', defect: 'x' } } }],
    ['The task a: team: There is no team named "nobody"', { team: 'nobody' }],
    ['The suite has no "b". It has: general, a.', {}, {}, { only: ['b'] }],
    ['--limit: retries', {}, {}, { limits: { retries: 99 } }],
    ['No model is named', {}, {}, { env: {} }],
    ['OPENAI_API_KEY', {}, {}, { model: 'openai/gpt-6-sol' }],
    ['holds other things than an evaluation', {}, {}, { out: ROOT }],
    ['nothing to judge', {}, {}, { mode: 'verifier' }],
    ['has no verifier "worker"', { review: { ...review, verifiers: ['worker'] } }, {}, { mode: 'verifier' }],
  ])('a fault is named: %s', async (...[message, more, files, options]) => {
    const planning = loadSuite(suiteWith(more, files)).then((suite) =>
      planEval(suite, { mode: 'tasks', env: { ...place.env, ...model }, ...options }),
    );
    await expect(planning).rejects.toThrow(EvalError);
    await expect(planning).rejects.toThrow(message);
  });

  test('an error that was paid for is run again only on request, and a changed task not at all', async () => {
    const options = { mode: 'tasks', env: model, out: path.join(place.home, 'stored') } as const;
    const suite = await loadSuite(suiteWith({}));
    const { folder, record, open } = await planEval(suite, options);
    await folder.saveRecord(record);
    const spent = { modelCalls: 1, tokens: 10, usd: 0.1 };
    await folder.saveTrial({
      ...open[0]!.trial,
      mission: 'm-1',
      spent,
      result: { outcome: 'error', detail: '' },
    });
    expect((await planEval(suite, options)).open.map(({ trial }) => trial.id)).toEqual(['a.solo.1']);
    const [again] = (await planEval(suite, { ...options, retryErrors: true })).open;
    expect(again!.trial).toEqual({ ...open[0]!.trial, earlier: [spent] });
    const changed = await loadSuite(suiteWith({ goal: 'Another goal' }));
    await expect(planEval(changed, options)).rejects.toThrow('The task a has changed');
  });

  test('the example in the docs is a sound task', async () => {
    const example = /```yaml\n([^`]*)```/.exec(readFileSync(path.join(ROOT, 'docs/eval.md'), 'utf8'))![1]!;
    const proofs = await proofsOf(writeSuite(place.home, { 'tasks/product.yaml': example }));
    expect(proofs.map(({ outcome }) => outcome)).toEqual(['failed', 'passed', 'failed']);
  });

  async function refusal(suite: string, args: string[], env = {}) {
    const result = await inPipe(['eval', '--suite', suite, ...args], { ...place.env, ...model, ...env });
    expect(result.exitCode).toBe(2);
    expect(existsSync(path.join(place.home, 'evals'))).toBe(false);
    return result.stderr;
  }

  test('it states the most that it can cost, and does not start unasked', async () => {
    const said = await refusal(suiteWith({}), [
      '--repeats',
      '3',
      '--budget-usd',
      '0.25',
      '--budget-tokens',
      '500000',
    ]);
    expect(said).toMatch(
      /6 missions to run.*at most 3,000,000 tokens, and costs at most \$1\.50\.\n.*add --yes/,
    );
    const unpriced = { MUSTERLOG_MODEL: 'ollama/unpriced' };
    expect(await refusal(suiteWith({}), [], unpriced)).toContain('nothing bounds the cost in dollars');
  });

  terminalTest('it asks in a terminal, where Enter means no', async () => {
    const terminal = inTerminal(['eval', '--suite', suiteWith({})], { ...place.env, ...model });
    await terminal.see('costs at most $4.00');
    await terminal.answer('Go ahead?', KEYS.enter);
    expect(await terminal.exitCode()).toBe(130);
    expect(existsSync(path.join(place.home, 'evals'))).toBe(false);
  });

  test('it refuses a grader that passes anything, one that agents could read, and a run with no sandbox', async () => {
    const lax = suiteWith({ grader: { command: 'true' } });
    expect(await refusal(lax, ['--yes'])).toContain('The grader of a passes the untouched task');
    const shown = suiteWith({});
    expect(await refusal(shown, ['--yes'], { PATH: `${place.env.PATH}:${shown}` })).toContain(
      'Agents could read',
    );
    expect(await refusal(shown, ['--yes'], { MUSTERLOG_SANDBOX: 'off' })).toContain(
      'Unset MUSTERLOG_SANDBOX',
    );
  });
});
