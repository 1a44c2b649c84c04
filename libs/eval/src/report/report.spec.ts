import { describe, expect, test } from '@jest/globals';
import type { RunRecord, RunSettings } from '../run/run-folder.js';
import type { Arm, Outcome, Trial } from '../trials/trial.js';
import { pageOf } from './page.js';
import { sectionsOf } from './sections.js';
import { median, rateOf, signTest } from './statistics.js';
import { summarise } from './summary.js';

const record = (mode: RunSettings['mode']): RunRecord => ({
  ...{ version: 1, startedAt: '2031-01-01T00:00:00Z', scripted: false },
  settings: {
    suite: 's',
    mode,
    models: ['a/b'],
    team: null,
    budget: { tokens: 9, usd: 1 },
    limits: {},
    timeLimitSeconds: 60,
  },
});

const trial = (task: string, arm: Arm, outcome: Outcome | undefined, more: Partial<Trial> = {}): Trial => ({
  ...{ id: task, task, kind: 'code', digest: '', arm, repeat: 1, earlier: [], seconds: 10 },
  ...{ spent: { modelCalls: 1, tokens: 100, usd: 0.5 }, result: outcome && { outcome, detail: '' }, ...more },
});

describe('statistics', () => {
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [20, 20, 0.8389, 1],
  ])("Wilson's interval for %i of %i", (count, of, low, high) => {
    expect(rateOf(count, of).interval).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
  });

  test('no cases give no rate and no median', () => {
    expect(rateOf(0, 0)).toMatchObject({ rate: null, interval: null });
    expect([median([]), median([100, 9, 10]), median([4, 1])]).toEqual([null, 10, 2.5]);
  });

  test.each([
    [0, 0, 1],
    [3, 3, 1],
    [5, 0, 2 / 32],
    [1, 9, 22 / 1024],
    [1000, 1000, 1],
  ])('the sign test for %i against %i', (wins, losses, p) => {
    expect(signTest(wins, losses)).toBeCloseTo(p, 9);
  });
});

describe('a summary', () => {
  test('scores neither errors nor open trials, but counts what they cost', () => {
    const { arms, comparison, complete } = summarise(record('tasks'), [
      trial('a', 'team', 'passed', { earlier: [{ modelCalls: 2, tokens: 50, usd: 0.25 }] }),
      trial('a', 'solo', 'wrong'),
      trial('b', 'team', 'error', { seconds: 1000 }),
      trial('b', 'solo', 'passed'),
      trial('c', 'team', 'undelivered', { seconds: undefined }),
      trial('c', 'solo', undefined, { spent: { modelCalls: 1, tokens: 1, usd: null } }),
    ]);
    expect(complete).toBe(false);
    expect(arms).toMatchObject({
      team: {
        ...{
          success: { count: 1, of: 2 },
          falseDeliveries: { count: 0, of: 1 },
          undelivered: { count: 1, of: 2 },
        },
        ...{ errors: 1, medianSeconds: 10, spent: { modelCalls: 5, tokens: 350, usd: 1.75 } },
      },
      solo: {
        success: { count: 1, of: 2 },
        falseDeliveries: { count: 1, of: 2 },
        open: 1,
        spent: { usd: null },
      },
    });
    expect(comparison).toEqual({ teamBetter: 1, soloBetter: 0, tied: 0, p: 1 });
  });

  test('finds a difference in many tasks, and none in many repeats of one', () => {
    const said = (more: (n: number) => Partial<Trial>) => {
      const trials = [1, 2, 3, 4, 5, 6].flatMap((n) => [
        trial('a', 'team', 'wrong', more(n)),
        trial('a', 'solo', 'passed', more(n)),
      ]);
      return sectionsOf(summarise(record('tasks'), trials))[0]!.notes[0];
    };
    expect(said((n) => ({ task: `t${n}` }))).toContain('That favours one agent (sign test, p = 0.031)');
    expect(said((repeat) => ({ repeat }))).toContain('That does not show a difference');
  });

  test('gives the Verifiers neither credit nor blame for what the checks stopped', () => {
    const defects = (['caught', 'caught', 'accepted', 'rejected', 'noVerdict', 'error'] as const).map(
      (outcome) => trial('a', 'review', outcome, { defect: 'A defect' }),
    );
    const good = (['caught', 'accepted', 'rejected'] as const).map((outcome) =>
      trial('a', 'review', outcome),
    );
    expect(summarise(record('verifier'), [...defects, ...good]).reviews).toMatchObject({
      ...{ caughtByChecks: { count: 2, of: 5 }, falsePasses: { count: 1, of: 3 } },
      ...{ goodFailedByChecks: { count: 1, of: 3 }, falseRejections: { count: 1, of: 2 } },
      ...{ noVerdicts: { count: 1, of: 5 }, errors: 1 },
    });
    const unjudged = trial('a', 'review', 'unjudged', { defect: 'A defect' });
    expect(summarise(record('checks'), [unjudged]).reviews).toMatchObject({
      caughtByChecks: { count: 0, of: 1 },
      falsePasses: { rate: null },
    });
  });

  test('keeps every text on its page as text', () => {
    const text = '"><b>';
    const run = { ...record('verifier'), labels: text, startedAt: text };
    Object.assign(run.settings, { suite: text, models: [text], team: text });
    const marked = {
      submission: text,
      defect: text,
      mission: text,
      result: { outcome: 'error', detail: text },
    } as const;
    const page = pageOf(summarise(run, [trial(text, 'review', undefined, marked)]));
    expect(page).not.toContain('<b>');
    expect(page).toContain('&#34;&#62;&#60;b&#62;');
  });
});
