import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { teamInput } from './team-file.js';

const folder = mkdtempSync(path.join(tmpdir(), 'musterlog-team-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  const file = path.join(folder, 'team.yaml');
  writeFileSync(file, content);
  return teamInput(file);
}

const CLEAN = 'name: Café\nguidance: |\n  One.\n  Two.\nmembers:\n  - id: a\n';
const TEAM = { name: 'Café', guidance: 'One.\nTwo.\n', members: [{ id: 'a' }] };

test.each([
  ['clean', CLEAN],
  ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in a code fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`],
  ['with no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['with CR alone', CLEAN.replaceAll('\n', '\r')],
  ['between document marks', `---\n${CLEAN}---\n`],
  ['with a merge key', CLEAN.replace('id: a', '<<: { id: a }')],
  ['as JSON', JSON.stringify(TEAM, null, '\t')],
])('a team file %s', async (_, content) => {
  expect(await read(content)).toEqual({ teamDefinition: TEAM });
});

test.each([
  ['is empty', '# nothing\n'],
  ['not UTF-8', Buffer.from(CLEAN, 'latin1')],
  ['not UTF-8', Buffer.from('name: a', 'utf16le')],
  ['must be unique at line 2', 'name: a\nname: b\n'],
  ['Tabs are not allowed', 'members:\n\t- id: a\n'],
  ['several YAML documents', `${CLEAN}---\n${CLEAN}`],
  ['must be a mapping', '- id: a\n'],
  ['alias', 'members: &all [*all]\n'],
  ['over 2 MiB', '#'.repeat(2 ** 21 + 1)],
])('a file is refused with "%s"', async (message, content) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a word with no slash and no ending is a name', async () => {
  expect(await teamInput('thorough')).toEqual({ team: 'thorough' });
});
