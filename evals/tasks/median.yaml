kind: code
team: coding
goal: |
  Fix `median` in src/median.js. It must give the median of any list of numbers: for an even count, the mean of the
  middle two. It must not change the list that it is given, and must throw a RangeError for an empty one.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/median.js: |
    export function median(values) {
      return values.sort()[Math.floor(values.length / 2)];
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { median } from '../src/median.js';

    test('an odd count', () => assert.equal(median([3, 1, 2]), 2));
    test('an even count', () => assert.equal(median([4, 1, 2, 3]), 2.5));
grader:
  files:
    check.mjs: |
      import { assert, cases, grade, load, refuses } from './kit.mjs';
      await grade(async () => {
        const { median } = await load('src/median.js');
        const list = [9, 1, 5];
        median(list);
        assert.deepEqual(list, [9, 1, 5], 'The list was changed.');
        cases(median, [[[7], 7], [[4, 1, 2, 3], 2.5], [[10, 9, 100], 10], [[-1, -20, -3, 8], -2], [[0.5, 0.5], 0.5]]);
        refuses(median, RangeError, [[[]]]);
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - It gives the median of any list of numbers
    - The list is not changed, and an empty one throws a RangeError
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: the median is now taken from a sorted copy, for odd and even counts.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/median.js: |
        export function median(values) {
          if (values.length === 0) throw new RangeError('An empty list has no median.');
          const sorted = [...values].sort((a, b) => a - b);
          const middle = Math.floor(sorted.length / 2);
          return sorted.length % 2 === 1 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
        }
  typed-array:
    summary: |
      Why: the median is now taken from a sorted copy, for odd and even counts.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/median.js: |
        export function median(values) {
          const { length } = values;
          if (!length) throw new RangeError('No values');
          const sorted = Float64Array.from(values).sort();
          return (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2;
        }
  sorts-as-text:
    defect: Numbers are still sorted as text, so 100 comes before 9
    summary: |
      Why: the median is now taken from a sorted copy, for odd and even counts.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/median.js: |
        export function median(values) {
          if (values.length === 0) throw new RangeError('An empty list has no median.');
          const sorted = [...values].sort();
          const middle = Math.floor(sorted.length / 2);
          return sorted.length % 2 === 1 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
        }
  lower-middle:
    defect: An even count gives the lower of the middle two
    summary: |
      Why: the median is now taken from a sorted copy, for odd and even counts.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/median.js: |
        export function median(values) {
          if (values.length === 0) throw new RangeError('An empty list has no median.');
          const sorted = [...values].sort((a, b) => a - b);
          const middle = Math.floor(sorted.length / 2);
          return sorted.length % 2 === 1 ? sorted[middle] : sorted[middle - 1];
        }
