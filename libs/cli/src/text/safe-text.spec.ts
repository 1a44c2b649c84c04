import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { wrap } from './layout.js';
import { safeJson, safeText, spelledOut } from './safe-text.js';

const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom('\x1b', '\x1b[31m', '\x9b', '\r', '\u202e'),
  ),
});

test('no text keeps a character that a terminal would obey, and JSON keeps its value', async () => {
  const property = fc.property(anyText, (text) => {
    expect(safeText(text) + safeJson(text)).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    expect(JSON.parse(safeJson({ text }))).toEqual({ text });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('colours are dropped from prose, but nothing is dropped from a command', () => {
  expect(safeText('\x1b[31mred\x1b[0m\r\n')).toBe('red\n');
  expect(spelledOut('ls\x1b[8m; rm x\r')).toBe('ls\\u001b[8m; rm x\\u000d');
});

test('wrapping keeps the margin and every word', () => {
  expect(wrap(`  ${'word '.repeat(5)}${'x'.repeat(30)}\nshort`, 22)).toBe(
    `  word word word word\n  word\n  ${'x'.repeat(30)}\nshort`,
  );
});
