import { expect, test } from '@jest/globals';
import { call } from '#scripted-model';
import {
  allText,
  calls,
  finish,
  plan,
  planning,
  submit,
  task,
  taskOf,
  use,
  verdict,
} from '../rig/scripts.js';
import { agentOf, inTurn, resultsOf, type Scene } from './scene.js';

const testFile = (...cases: string[]) =>
  [
    "import assert from 'node:assert';",
    "import { test } from 'node:test';",
    "import { add, double } from '../src/sums.js';",
    ...cases,
    '',
  ].join('\n');
const ADDS = "test('adds', () => assert.equal(add(2, 3), 5));";
const DOUBLES = "test('doubles', () => assert.equal(double(2), 4));";
const sums = (add: string, double = 'n * 2') =>
  `export const add = (a, b) => ${add};\n\n\n\nexport const double = (n) => ${double};\n`;

const REPOSITORY = {
  'AGENTS.md': 'Use arrow functions only.',
  '.gitignore': 'node_modules\n',
  'package.json': JSON.stringify({ name: 'sums', type: 'module', scripts: { test: 'node --test' } }),
  'package-lock.json': JSON.stringify({
    name: 'sums',
    lockfileVersion: 3,
    packages: { '': { name: 'sums' } },
  }),
  'src/sums.js': sums('a - b'),
  'test/sums.test.js': testFile(ADDS, DOUBLES),
};
const HAND_IN = submit(
  '## Why\nThe sign was wrong.\n## What could break\nNothing.\n## How to check\nRun the tests.',
);
const write = (files: Record<string, string>) =>
  calls(...Object.entries(files).map(([path, content]) => call('write_file', { path, content })));
const ONE = { verifiers: ['reviewer'] };

export function coding(scene: Scene) {
  test('a weakened test is put before the Reviewers, rejected and repaired', async () => {
    const run = await scene.rig.start(
      {
        leader: planning(task('fix', { checks: ['node --test'] })),
        worker: inTurn(
          write({ 'test/sums.test.js': testFile(ADDS.replace('test(', 'test.skip('), DOUBLES) }),
          submit('All green.'),
          HAND_IN,
          write({ 'test/sums.test.js': REPOSITORY['test/sums.test.js'], 'src/sums.js': sums('a + b') }),
          HAND_IN,
        ),
        // It judges by what the engine has put before it.
        verifier: (request) =>
          request.step === 1 &&
          agentOf(request) === 'reviewer' &&
          /The engine flags these.*skip/s.test(request.firstMessage)
            ? verdict(request, 'fail', { note: 'The failing test was skipped.' })
            : undefined,
      },
      { team: 'coding', files: REPOSITORY },
    );
    const mission = await run.settled();
    expect(mission.status).toBe('delivered');
    expect(mission.spec.survey!.setup).toMatch(/^npm ci/);
    expect(mission.baseline).toMatchObject([{ name: 'npm test', passed: false, failures: ['adds'] }]);
    const [lead, developer] = [run.requests('leader')[0]!, run.requests('worker')[0]!];
    for (const { firstMessage } of [lead, developer])
      expect(
        ['> Use arrow functions only.', 'test: npm test', 'npm test: FAILS already, in: adds'].filter(
          (part) => !firstMessage.includes(part),
        ),
      ).toEqual([]);
    expect(run.requests('worker')[2]!.latest).toContain('"Why", "What could break", "How to check"');

    const reviews = await scene.reviewsOf(run.id);
    expect(
      reviews.map(({ task, outcome, panel }) => [task, outcome, panel.map(({ agent }) => agent)]),
    ).toEqual([
      ['fix', 'rejected', ['reviewer', 'security-reviewer', 'domain-reviewer']],
      ['fix', 'passed', ['reviewer', 'security-reviewer', 'domain-reviewer']],
      [null, 'passed', ['reviewer']],
    ]);
    expect(reviews[0].checkResults.find(({ name }) => name === '@tests').flags).toEqual([
      expect.stringContaining('test/sums.test.js'),
    ]);
    const patch = await (await scene.http(`/missions/${run.id}/changes.patch`)).text();
    expect(patch.match(/^[-+](?![-+]).*/gm)).toEqual([
      '-export const add = (a, b) => a - b;',
      '+export const add = (a, b) => a + b;',
    ]);
  });

  test('a reproduction comes first, a change outside the scope is rejected, and old failures are told from new ones', async () => {
    const noise = "console.log('noise '.repeat(9000));\n";
    const run = await scene.rig.start(
      {
        leader: planning(
          task('repro', { worker: 'tester', checks: ['! node --test test/zero.test.js'], ...ONE }),
          task('fix', { dependsOn: ['repro'], scope: ['src'], checks: ['node --test'], ...ONE }),
        ),
        worker: (request) =>
          (taskOf(request) === 'repro'
            ? inTurn(
                write({
                  'test/zero.test.js': testFile("test('adds to zero', () => assert.equal(add(0, 1), 1));"),
                }),
              )
            : inTurn(
                write({ 'src/sums.js': noise + sums('a - b', 'n * 3'), 'test/zero.test.js': '' }),
                HAND_IN,
                ({ latest }) => use('read_log', { log: /whole log has the id (\w+)/.exec(latest)![1] }),
                write({
                  'src/sums.js': sums('a + b'),
                  'test/zero.test.js': testFile("test('adds to zero', () => assert.equal(add(0, 1), 1));"),
                }),
                HAND_IN,
              ))(request),
      },
      { team: 'coding', files: REPOSITORY },
    );
    expect((await run.settled()).status).toBe('delivered');
    const [, , rejection, log] = run.requests('worker').filter((request) => taskOf(request) === 'fix');
    expect(rejection!.latest).toContain("test/zero.test.js is outside the task's scope");
    expect(rejection!.latest).toContain('Failing on the untouched files too: adds\nNewly failing: doubles');
    expect(rejection!.latest.length).toBeLessThan(15_000);
    expect(resultsOf(log, 'read_log')[0]).toContain('more characters');
    const [, rejected] = await scene.reviewsOf(run.id);
    expect(rejected.panel).toEqual([{ agent: 'reviewer', verdict: null }]);
    const whole = await scene.http(`/missions/${run.id}/logs/${rejected.checkResults.at(-1).log}`);
    expect((await whole.text()).match(/noise/g)).toHaveLength(9000);
  });

  test("only the chosen approach is merged, and the tasks' checks run again on the merged result", async () => {
    const files = { 'AGENTS.md': '', 'shared.txt': 'old\n' };
    const work = {
      quick: { 'sort.txt': 'quick' },
      merge: { 'sort.txt': 'merge', 'extra.txt': '' },
      other: { 'shared.txt': 'new\n' },
      mend: { 'shared.txt': 'old\nnew\n' },
    };
    const run = await scene.rig.start(
      {
        leader({ step, latest }) {
          if (step === 0)
            return plan(
              task('quick', { alternative: 'sort', checks: ['grep -q old shared.txt'], ...ONE }),
              task('merge', { alternative: 'sort', ...ONE }),
              task('other', ONE),
            );
          if (latest.includes('These are alternatives')) return finish();
          if (latest.includes('Call choose_approach first'))
            return use('read_result', { task: 'quick', diff: true });
          if (latest.includes('+quick')) return use('choose_approach', { task: 'quick', note: 'Simpler.' });
          return latest.includes('deliverable was rejected') ? plan(task('mend', ONE)) : undefined;
        },
        worker: (request) => inTurn(write(work[taskOf(request)!]), HAND_IN)(request),
      },
      { team: 'coding', files },
    );
    const mission = await run.settled();
    expect(mission.status).toBe('delivered');
    expect(run.requests('leader')[0]!.firstMessage).toContain('or else call ask_user');
    expect(await run.files()).toEqual({ 'AGENTS.md': '', 'shared.txt': 'old\nnew\n', 'sort.txt': 'quick' });
    expect(mission.tasks.get('merge')!.state).toBe('cancelled');
    const deliveries = (await scene.reviewsOf(run.id)).filter(({ task }) => task === null);
    expect(
      deliveries.map(({ checkResults }) => checkResults.find(({ name }) => name.startsWith('grep')).passed),
    ).toEqual([false, true]);
  });

  test('a broken environment goes to a person, before any model is paid or a retry is spent', async () => {
    const { rig } = scene;
    const [early, late] = await Promise.all([
      rig.start(
        { leader: () => use('fail_mission', { reason: 'Told to.' }) },
        { team: 'coding', files: { 'a.txt': '' }, setup: 'no-such-installer' },
      ),
      rig.start(
        { leader: planning(task('fix', { checks: ['no-such-runner'], ...ONE })), worker: () => HAND_IN },
        { team: 'coding', files: { 'a.txt': '' } },
      ),
    ]);
    expect(await early.settled()).toMatchObject({
      status: 'waiting',
      reason: expect.stringContaining('broken before any change'),
    });
    expect(early.requests()).toEqual([]);
    await early.send({ type: 'answer', text: 'Give up, then.' });
    await early.until(({ ended }) => ended);
    expect(allText(early.requests('leader')[0]!)).toContain('Give up, then.');

    const stuck = await late.settled();
    expect(stuck.reason).toMatch(/environment is broken\. A program is missing.*no-such-runner/);
    expect(stuck.tasks.get('fix')).toMatchObject({ state: 'blocked', attempts: 1, rejections: 0 });
    expect(late.requests('verifier')).toEqual([]);
    await late.send({ type: 'stop' });
  });

  test('the time that a command may take can be set', async () => {
    const run = await scene.rig.start(
      { worker: inTurn(use('run_command', { command: 'sleep 60', timeoutSeconds: 100 })) },
      { limits: { commandTimeoutSeconds: 1 } },
    );
    await run.settled();
    expect(run.requests('worker')[1]!.latest).toContain('timed out after 1 second');
  });
}
