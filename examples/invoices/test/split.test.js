import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

test('an even amount splits evenly', () => {
  assert.deepEqual(split(900, 3), [300, 300, 300]);
});

test('no cent is lost or made up', () => {
  const total = split(1000, 3).reduce((sum, cents) => sum + cents);
  assert.equal(total, 1000);
});

test('instalments differ by one cent at most', () => {
  const instalments = split(1003, 4);
  assert.ok(Math.max(...instalments) - Math.min(...instalments) <= 1, `got ${instalments.join(', ')}`);
});
