import { expect, test } from '@jest/globals';
import { keysDecider, keyStatus, type KeyCommand, type Keys } from './keys.js';

const CONTEXT = { id: 'keys', version: 1, now: 1000, actor: { kind: 'person', id: 'admin' } } as const;
const create = (changes = {}): KeyCommand => ({
  type: 'create',
  grant: { name: 'ci', hash: 'a'.repeat(64), role: 'operator', ...changes },
});
const after = (...commands: KeyCommand[]) =>
  commands.reduce<Keys | undefined>(
    (keys, command) =>
      keysDecider
        .decide(keys, command, CONTEXT)
        .reduce((state, event) => keysDecider.evolve(state, event, CONTEXT), keys),
    undefined,
  )!;

test('a key is in force until the moment at which it expires', () => {
  const key = after(create({ name: ' CI ', expiresAt: 2000 })).get('ci')!;
  expect([keyStatus(key, 1999), keyStatus(key, 2000)]).toEqual(['active', 'expired']);
});

test('revoking twice changes nothing, and the name stays taken', () => {
  const keys = after(create(), { type: 'revoke', name: 'CI' });
  expect(keys.get('ci')).toMatchObject({ revokedAt: 1000, revokedBy: 'admin' });
  expect(keysDecider.decide(keys, { type: 'revoke', name: 'ci' }, CONTEXT)).toEqual([]);
  expect(() => keysDecider.decide(keys, create(), CONTEXT)).toThrow('There has been a key "ci"');
});

test.each([
  [{ name: 'two words' }, 'letters, digits'],
  [{ teams: [] }, 'name a team'],
  [{ expiresAt: 1000 }, 'has passed'],
  [{ role: 'admin', agent: true }, "cannot be an admin's"],
])('a key with %j is refused', (changes, reason) => {
  expect(() => after(create(changes))).toThrow(reason);
});
