import { homedir } from 'node:os';
import { expect, test } from '@jest/globals';
import { pathIn, wishIn } from './typed-line.js';

const asking = (...ids: string[]) => ({ number: 7, choices: ids.map((id) => ({ id, label: id })) });
const PLAN = asking('approve', 'revise', 'reject');

test.each([
  ['1', PLAN, { choice: 'approve', replyTo: 7 }],
  [' 3) ', PLAN, { choice: 'reject', replyTo: 7 }],
  ['APPROVE', PLAN, { choice: 'approve', replyTo: 7 }],
  ['approve, but shorter', PLAN, { text: 'approve, but shorter', replyTo: 7 }],
  ['/etc/hosts too', PLAN, { text: '/etc/hosts too', replyTo: 7 }],
  ['/say 1', PLAN, { text: '1' }],
  ['/stop', PLAN, { text: '/stop' }],
  ['1', undefined, { text: '1' }],
  ['42', asking('Tea', 'Coffee'), { text: '42', replyTo: 7 }],
  ['2', asking('2', '3'), { choice: '2', replyTo: 7 }],
  ['1', asking('2', '3'), { text: '1', replyTo: 7 }],
])('the line %j says what was meant', (line, asked, speech) => {
  expect(wishIn(line, asked)).toEqual({ type: 'say', text: '', ...speech });
});

test.each([
  ['4', 'There is no choice 4'],
  ['0', 'There is no choice 0'],
  ['/reply yes', '/reply N TEXT'],
  ['/attach', '/attach FILE'],
  ['/history all', '/history 50'],
])('the line %j is refused', (line, why) => {
  expect(() => wishIn(line, PLAN)).toThrow(why);
});

test.each([
  ['my notes.md', 'my notes.md'],
  ['my\\ notes\\ \\(1\\).md', 'my notes (1).md'],
  ["'/tmp/it'\\''s.md'", "/tmp/it's.md"],
  ['"a b.md"', 'a b.md'],
  ['~/a.md', `${homedir()}/a.md`],
])('the path %s', (typed, path) => {
  expect(pathIn(typed)).toBe(path);
});
