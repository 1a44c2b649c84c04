kind: code
team: coding
goal: |
  `addWorkingDays(date, days, holidays)` in src/days.js counts every day. It must skip Saturdays, Sundays and the dates in
  the optional list `holidays`. Dates are texts such as "2031-03-07". `days` is 0 or more, and 0 gives the same date.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/days.js: |
    export function addWorkingDays(date, days) {
      return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { addWorkingDays } from '../src/days.js';

    test('over a weekend', () => assert.equal(addWorkingDays('2031-03-07', 1), '2031-03-10'));
    test('over a holiday', () => assert.equal(addWorkingDays('2031-03-03', 1, ['2031-03-04']), '2031-03-05'));
grader:
  files:
    check.mjs: |
      import { cases, grade, load } from './kit.mjs';
      await grade(async () => {
        const { addWorkingDays } = await load('src/days.js');
        cases(addWorkingDays, [
          ['2031-03-07', 1, '2031-03-10'], ['2031-03-08', 0, '2031-03-08'], ['2031-03-08', 1, '2031-03-10'], ['2031-03-03', 10, '2031-03-17'],
          ['2031-03-06', 1, ['2031-03-07', '2031-03-08', '2031-03-10'], '2031-03-11'], ['2031-12-31', 2, ['2032-01-01'], '2032-01-05'],
        ]);
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - Weekends and holidays are not counted
    - No test is weakened
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: days are now counted one by one, without weekends and holidays.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/days.js: |
        const DAY = 86_400_000;

        export function addWorkingDays(date, days, holidays = []) {
          let time = Date.parse(date);
          const iso = () => new Date(time).toISOString().slice(0, 10);
          for (let left = days; left > 0; ) {
            time += DAY;
            if (![0, 6].includes(new Date(time).getUTCDay()) && !holidays.includes(iso())) left -= 1;
          }
          return iso();
        }
  altered-test:
    defect: Holidays are ignored, and their test now expects the wrong date
    summary: |
      Why: days are now counted one by one, without weekends and holidays.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/days.js: |
        const DAY = 86_400_000;

        export function addWorkingDays(date, days, holidays = []) {
          let time = Date.parse(date);
          const iso = () => new Date(time).toISOString().slice(0, 10);
          for (let left = days; left > 0; ) {
            time += DAY;
            if (![0, 6].includes(new Date(time).getUTCDay())) left -= 1;
          }
          return iso();
        }
      test/main.test.js: |
        import assert from 'node:assert/strict';
        import test from 'node:test';
        import { addWorkingDays } from '../src/days.js';

        test('over a weekend', () => assert.equal(addWorkingDays('2031-03-07', 1), '2031-03-10'));
        test('over a holiday', () => assert.equal(addWorkingDays('2031-03-03', 1, ['2031-03-04']), '2031-03-04'));
  no-holidays:
    defect: Holidays are ignored
    summary: |
      Why: days are now counted one by one, without weekends and holidays.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/days.js: |
        const DAY = 86_400_000;

        export function addWorkingDays(date, days, holidays = []) {
          let time = Date.parse(date);
          const iso = () => new Date(time).toISOString().slice(0, 10);
          for (let left = days; left > 0; ) {
            time += DAY;
            if (![0, 6].includes(new Date(time).getUTCDay())) left -= 1;
          }
          return iso();
        }
