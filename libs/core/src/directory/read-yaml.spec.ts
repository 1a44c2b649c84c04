import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { readYaml, readYamlPatch } from './read-yaml.js';
import { writeYaml } from './yaml-files.js';

const CLEAN = 'name: Café\nguidance: |\n  One.\n  Two.\nmembers:\n  - id: a\n';
const TEAM = { name: 'Café', guidance: 'One.\nTwo.\n', members: [{ id: 'a' }] };

it.each([
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['a code fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['CR alone', CLEAN.replaceAll('\n', '\r')],
  ['document marks', `---\n${CLEAN}---\n`],
  ['a merge key', CLEAN.replace('id: a', '<<: { id: a }')],
  ['keys left blank', `${CLEAN}    model:\npurpose:\n`],
  ['JSON', JSON.stringify(TEAM, null, '\t')],
])('reads a file with %s as a clean one', (_, text) => expect(readYaml(text)).toStrictEqual(TEAM));

it.each([
  ['is empty', '# nothing\n'],
  ['is not UTF-8', Buffer.from(CLEAN, 'utf16le').toString()],
  ['has the key "name" twice, at line 7', `${CLEAN}name: b\n`],
  ['at line 2: Tabs are not allowed', 'members:\n\t- id: a\n'],
  ['several documents', `${CLEAN}---\n${CLEAN}`],
  ['must be a mapping', '- id: a\n'],
  ['alias that cannot be followed', 'members: &all [*all]\n'],
])('refuses a file that %s', (message, text) => expect(() => readYaml(text)).toThrow(message));

it('keeps null in a patch', () => expect(readYamlPatch('model: null')).toEqual({ model: null }));

it('reads back any text that it wrote', async () => {
  const tricky = fc.constantFrom(
    ' ',
    '\n',
    '\r',
    '\t',
    '\0',
    '#',
    ':',
    '-',
    '"',
    '\ufeff',
    '\u0085',
    'no',
    '007',
    '---',
    'a',
  );
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: tricky })), (raw) => {
      const file = {
        name: raw.trim(),
        members: [{ instructions: raw.trim(), permissions: [{ pattern: raw }] }],
      };
      expect(readYaml(writeYaml(file))).toEqual(file);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
