import { expect, it } from '@jest/globals';
import { SizeTally } from './size-limits.js';

const MIB = 2 ** 20;

it.each([
  [100_000, 0, 0, /may hold 100000 files, and last takes it past that\. Delete some\./],
  [5, 100 * MIB, 1, /may hold 500 MiB/],
  [0, 0, 100 * MIB + 1, /last is 101 MiB, and the limit for one file is 100 MiB/],
])('takes %d files of %d bytes, and then refuses one of %d', (count, bytes, last, message) => {
  const tally = new SizeTally('Delete some.');
  for (let index = 0; index < count; index += 1) tally.add(`file-${index}`, bytes);
  expect(() => tally.add('last', last)).toThrow(message);
});
