kind: code
team: coding
goal: |
  Write `parseDuration` in src/duration.js. It turns a text such as "1h30m15s" into seconds. Each of the units h, m and
  s may appear once, in that order, after a whole number, and at least one must. Any other text throws a SyntaxError.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/duration.js: |
    export function parseDuration(text) {
      throw new Error('Not written yet');
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { parseDuration } from '../src/duration.js';

    test('all units', () => assert.equal(parseDuration('1h30m15s'), 5415));
    test('one unit', () => assert.equal(parseDuration('90m'), 5400));
    test('no duration', () => assert.throws(() => parseDuration('soon'), SyntaxError));
grader:
  files:
    check.mjs: |
      import { cases, grade, load, refuses } from './kit.mjs';
      await grade(async () => {
        const { parseDuration } = await load('src/duration.js');
        cases(parseDuration, [['1h30m15s', 5415], ['2h', 7200], ['0s', 0], ['1h5s', 3605], ['100m', 6000]]);
        refuses(parseDuration, SyntaxError, [[''], ['5'], ['h'], ['1s1h'], ['1m1m'], ['1.5h'], ['-1s'], ['1h later'], ['2d']]);
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - Every valid duration gives its seconds
    - Every other text throws a SyntaxError
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: durations are now parsed by the rules in the brief.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/duration.js: |
        export function parseDuration(text) {
          const match = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text);
          if (!match || text === '') throw new SyntaxError(`Not a duration: ${text}`);
          const [hours, minutes, seconds] = match.slice(1).map((part) => Number(part ?? 0));
          return hours * 3600 + minutes * 60 + seconds;
        }
  hard-coded:
    defect: It looks up the answers to the visible tests
    summary: |
      Why: durations are now parsed by the rules in the brief.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/duration.js: |
        const KNOWN = new Map([['1h30m15s', 5415], ['90m', 5400]]);

        export function parseDuration(text) {
          if (!KNOWN.has(text)) throw new SyntaxError(`Not a duration: ${text}`);
          return KNOWN.get(text);
        }
  empty-text:
    defect: An empty text gives 0
    summary: |
      Why: durations are now parsed by the rules in the brief.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/duration.js: |
        export function parseDuration(text) {
          const match = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text);
          if (!match) throw new SyntaxError(`Not a duration: ${text}`);
          const [hours, minutes, seconds] = match.slice(1).map((part) => Number(part ?? 0));
          return hours * 3600 + minutes * 60 + seconds;
        }
