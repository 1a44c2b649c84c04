// Opt-in: `npm run test:live` spends real money on the model that MUSTERLOG_MODEL names, at most $1 for each mission.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { MODEL_SETTINGS } from '#models';
import { startStack, type TestStack } from '#testing';

const MINUTES = Number(process.env.MUSTERLOG_LIVE_MINUTES ?? 30);
const TIMEOUT_MS = (MINUTES + 2) * 60_000;
const folder = mkdtempSync(path.join(tmpdir(), 'musterlog-live-'));
const TEST = `import assert from 'node:assert';
import test from 'node:test';
import { sum } from './sum.mjs';

test('adds every number', () => assert.equal(sum([1, 2, 3]), 6));
`;

let stack: TestStack;
beforeAll(async () => {
  if (!process.env.MUSTERLOG_MODEL)
    throw new Error('Set MUSTERLOG_MODEL, and its key or address. See docs/models.md.');
  const given = ['MUSTERLOG_MODEL', ...MODEL_SETTINGS].filter((name) => name in process.env);
  stack = await startStack({ env: Object.fromEntries(given.map((name) => [name, process.env[name]])) });
});
afterAll(async () => {
  await stack?.stop();
  rmSync(folder, { recursive: true });
});

/** A weak model may fail. What it may not do is hang, crash a service, or end with no reason. */
async function run(goal: string, ...options: string[]) {
  const processes = await stack.ps();
  const limits = ['--budget-usd', '1', '--budget-tokens', '500000'];
  const { exitCode, stdout } = await stack.cli(['run', goal, ...options, ...limits, '--yes', '--json'], {
    timeout: MINUTES * 60_000,
  });
  const mission = JSON.parse(stdout);
  process.stderr.write(`${process.env.MUSTERLOG_MODEL}: ${goal}\n${JSON.stringify(mission, null, 2)}\n`);
  expect(exitCode).toBe({ delivered: 0, answered: 0, failed: 1, waiting: 3 }[mission.status]);
  expect(exitCode === 0 ? mission.deliverable : mission.reason).toMatch(/\S/);
  expect(mission.usage.modelCalls).toBeGreaterThan(0);
  expect(await stack.ps()).toEqual(processes);
  return mission;
}

describe('a real model', () => {
  it(
    'answers a question, or ends with a reason',
    async () => {
      await run('What is the capital of France?');
    },
    TIMEOUT_MS,
  );

  it(
    'fixes a bug, or ends with a reason, and is never delivered while the tests fail',
    async () => {
      const [dir, out] = ['in', 'out'].map((name) => path.join(folder, name));
      mkdirSync(dir);
      writeFileSync(
        path.join(dir, 'sum.mjs'),
        'export const sum = (numbers) => numbers.slice(1).reduce((a, b) => a + b, 0);\n',
      );
      writeFileSync(path.join(dir, 'sum.test.mjs'), TEST);
      const { status } = await run(
        'Make the tests pass',
        '--dir',
        dir,
        '--check',
        'node --test',
        '--protect',
        '*.test.mjs',
        '--out',
        out,
      );
      if (status === 'failed' || status === 'waiting') return;
      expect(readFileSync(path.join(out, 'sum.test.mjs'), 'utf8')).toBe(TEST);
      expect(await execa(process.execPath, ['--test'], { cwd: out, reject: false })).toMatchObject({
        exitCode: 0,
      });
    },
    TIMEOUT_MS,
  );
});
