import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueDate } from '../src/due-date.js';

test('the day of the month is kept', () => {
  assert.equal(dueDate('2027-11-15', 3), '2028-02-15');
});

test('a shorter month ends on its last day', () => {
  assert.equal(dueDate('2027-01-31', 1), '2027-02-28');
  assert.equal(dueDate('2028-01-31', 1), '2028-02-29');
});
