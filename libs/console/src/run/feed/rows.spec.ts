import { expect, test } from '@jest/globals';
import { originOf, rowsOf } from './rows';

const entries = (...parts: string[]) =>
  parts.map((part, index) => ({
    id: String(index),
    kind: part.split(' ')[0],
    call: part.split(' ')[1] ?? null,
  }));
const shapeOf = (rows) =>
  rows.map((row) => row.steps?.map(({ entry, result }) => [entry.id, result?.id]) ?? row.entry.id);

test('a result joins its call, even past a message, and stands alone if its call is on an earlier page', () => {
  const rows = rowsOf(
    entries('toolResult z', 'toolCall a', 'toolCall b', 'message', 'toolResult b', 'error'),
  );
  expect(shapeOf(rows)).toEqual([
    [
      ['0', undefined],
      ['1', undefined],
      ['2', '4'],
    ],
    '3',
    '5',
  ]);
});

test('a long stretch of routine is several rows', () => {
  expect(rowsOf(entries(...Array(90).fill('thinking'))).map(({ steps }) => steps.length)).toEqual([
    40, 40, 10,
  ]);
});

test.each([
  ['person', 'console', 'person'],
  ['person', 'cli', 'person, by CLI'],
  ['person', 'telegram', 'person, by Telegram'],
  ['person', 'mcp', 'outside agent, by MCP'],
  ['schedule', null, 'schedule'],
  ['schedule', 'webhook', 'webhook w-1'],
] as const)('a %s by %s is named for what it is', (kind, channel, origin) => {
  expect(originOf({ kind, id: 'w-1', channel })).toBe(origin);
});
