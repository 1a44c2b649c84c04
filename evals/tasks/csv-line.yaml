kind: code
team: coding
goal: |
  Teach `parseLine` in src/csv.js quoted fields. A field in double quotes may hold commas, and two double quotes in it
  stand for one. Spaces and empty fields are kept. A quote that is never closed throws a SyntaxError.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/csv.js: |
    export const parseLine = (line) => line.split(',');
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { parseLine } from '../src/csv.js';

    test('plain fields', () => assert.deepEqual(parseLine('a,b'), ['a', 'b']));
    test('a quoted comma', () => assert.deepEqual(parseLine('"a,b",c'), ['a,b', 'c']));
grader:
  files:
    check.mjs: |
      import { cases, grade, load, refuses } from './kit.mjs';
      await grade(async () => {
        const { parseLine } = await load('src/csv.js');
        cases(parseLine, [['"a,b",c', ['a,b', 'c']], ['a,,', ['a', '', '']], ['"say ""hi""",x', ['say "hi"', 'x']], ['"",b', ['', 'b']], [' a , b', [' a ', ' b']], ['""""', ['"']]]);
        refuses(parseLine, SyntaxError, [['"open'], ['a,"b""']]);
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - Quoted fields may hold commas and doubled quotes, and other fields are kept as they are
    - An unclosed quote throws a SyntaxError
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: the line is now scanned, so that quotes are honoured.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/csv.js: |
        export function parseLine(line) {
          const fields = [''];
          let quoted = false;
          for (let at = 0; at < line.length; at += 1) {
            if (quoted && line.startsWith('""', at)) fields[fields.length - 1] += line[at++];
            else if (line[at] === '"') quoted = !quoted;
            else if (line[at] === ',' && !quoted) fields.push('');
            else fields[fields.length - 1] += line[at];
          }
          if (quoted) throw new SyntaxError('A quotation mark is not closed.');
          return fields;
        }
  doubled-quotes:
    defect: Two double quotes vanish, and do not stand for one
    summary: |
      Why: the line is now scanned, so that quotes are honoured.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/csv.js: |
        export function parseLine(line) {
          const fields = [''];
          let quoted = false;
          for (let at = 0; at < line.length; at += 1) {
            if (line[at] === '"') quoted = !quoted;
            else if (line[at] === ',' && !quoted) fields.push('');
            else fields[fields.length - 1] += line[at];
          }
          if (quoted) throw new SyntaxError('A quotation mark is not closed.');
          return fields;
        }
  syntax-error:
    defect: A brace is missing, so the file does not load
    summary: |
      Why: the line is now scanned, so that quotes are honoured.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/csv.js: |
        export function parseLine(line) {
          const fields = [''];
          let quoted = false;
          for (let at = 0; at < line.length; at += 1) {
            if (quoted && line.startsWith('""', at)) fields[fields.length - 1] += line[at++];
            else if (line[at] === '"') quoted = !quoted;
            else if (line[at] === ',' && !quoted) fields.push('');
            else fields[fields.length - 1] += line[at];
          }
          if (quoted) throw new SyntaxError('A quotation mark is not closed.');
          return fields;
