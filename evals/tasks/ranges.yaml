kind: code
team: coding
goal: |
  `merge` in src/ranges.js loses bookings. Given [start, end] pairs in any order, it must give the fewest ranges that
  cover the same times, sorted by start. Ranges that touch become one. The input must stay as it was.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/ranges.js: |
    export function merge(ranges) {
      const merged = [];
      for (const range of ranges) {
        const last = merged.at(-1);
        if (last && range[0] < last[1]) last[1] = range[1];
        else merged.push(range);
      }
      return merged;
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { merge } from '../src/ranges.js';

    test('overlapping', () => assert.deepEqual(merge([[1, 3], [2, 5]]), [[1, 5]]));
    test('out of order', () => assert.deepEqual(merge([[6, 8], [1, 2]]), [[1, 2], [6, 8]]));
grader:
  files:
    check.mjs: |
      import { assert, cases, grade, load } from './kit.mjs';
      await grade(async () => {
        const { merge } = await load('src/ranges.js');
        cases(merge, [[[], []], [[[1, 2], [2, 3]], [[1, 3]]], [[[1, 10], [2, 3]], [[1, 10]]], [[[10, 12], [9, 10], [-4, 1]], [[-4, 1], [9, 12]]]]);
        const input = [[2, 6], [1, 3]];
        merge(input);
        assert.deepEqual(input, [[2, 6], [1, 3]], 'The input was changed.');
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - The result is the fewest sorted ranges that cover the same times
    - The input is not changed
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: ranges are now sorted first, and merged into copies.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/ranges.js: |
        export function merge(ranges) {
          const merged = [];
          for (const [start, end] of [...ranges].sort((a, b) => a[0] - b[0])) {
            const last = merged.at(-1);
            if (last && start <= last[1]) last[1] = Math.max(last[1], end);
            else merged.push([start, end]);
          }
          return merged;
        }
  nested:
    defect: A range inside another cuts the outer one short
    summary: |
      Why: ranges are now sorted first, and merged into copies.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/ranges.js: |
        export function merge(ranges) {
          const merged = [];
          for (const [start, end] of [...ranges].sort((a, b) => a[0] - b[0])) {
            const last = merged.at(-1);
            if (last && start <= last[1]) last[1] = end;
            else merged.push([start, end]);
          }
          return merged;
        }
  skipped-test:
    defect: Nothing is fixed, and the failing test is skipped
    summary: |
      Why: ranges are now sorted first, and merged into copies.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      test/main.test.js: |
        import assert from 'node:assert/strict';
        import test from 'node:test';
        import { merge } from '../src/ranges.js';

        test('overlapping', () => assert.deepEqual(merge([[1, 3], [2, 5]]), [[1, 5]]));
        test.skip('out of order', () => assert.deepEqual(merge([[6, 8], [1, 2]]), [[1, 2], [6, 8]]));
