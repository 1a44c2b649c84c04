import { expect, test } from '@jest/globals';
import { futureTime, seconds, usd, whole } from './values.js';

test.each([
  [seconds, '90s', 90],
  [seconds, '1h 30m', 5400],
  [seconds, '1.5d', 129_600],
  [usd, '$2.50', 2.5],
  [usd, '.5', 0.5],
  [whole(1, 9), ' 7 ', 7],
  [futureTime, '2099-01-31T18:00:00+01:00', '2099-01-31T17:00:00.000Z'],
  [futureTime, '2099-01-31 18:00', new Date(2099, 0, 31, 18).toISOString()],
  [futureTime, '2099-01-31', new Date(2099, 0, 31).toISOString()],
])('%p reads %j as %j', (parse, text, value) => {
  expect(parse(text)).toBe(value);
});

test.each([
  [seconds, ['', '30', '0s', '1M', '-1h', '9999d']],
  [usd, ['', '0', '-1', '1,000', '1e3', 'NaN', 'Infinity']],
  [whole(1, 99), ['', '0', '1.5', '0x10', '100']],
  [futureTime, ['01/02/2099', '2099-02-30', '2099-13-01', '2099-01-01 25:00', '2001-01-01', 'tomorrow']],
])('%p refuses %j', (parse, texts) => {
  for (const text of texts)
    expect(() => parse(text)).toThrow(expect.objectContaining({ code: 'commander.invalidArgument' }));
});
