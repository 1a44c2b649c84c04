import { expect, it } from '@jest/globals';
import { reportOf } from './report-files.js';

it('refuses a report of over 1,000,000 characters', () => {
  expect(() => reportOf('report.md', 'x'.repeat(1_000_001))).toThrow('over 1000000 characters');
});
