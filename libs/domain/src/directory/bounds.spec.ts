import { expect, it } from '@jest/globals';
import { givenDirectory } from './directory.fixture.js';

const members = [{ agent: 'ann' }, { agent: 'ben', role: 'leader' }, { agent: 'cy', role: 'verifier' }];

it.each([
  ['agents', 1000, 'createAgent', (name) => ({ input: { name } })],
  ['teams', 1000, 'createTeam', (name) => ({ input: { name, members } })],
  ['categories', 100, 'createCategory', (name) => ({ name })],
  ['repositories', 200, 'createRepository', (name) => ({ input: { name, path: `/srv/${name}` } })],
])('holds %s up to %d, and refuses one more', (kind, limit, type, fields) => {
  const { journal, send, refusal } = givenDirectory();
  for (let count = [...journal.state[kind]].length; count < limit; count += 1)
    send(type, fields(`n${count}`));
  expect(refusal(type, fields('last'))).toBe(
    `limit: There can be at most ${limit} ${kind}. Remove one first.`,
  );
  expect([...journal.state[kind]].length).toBe(limit);
});
