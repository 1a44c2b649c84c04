import { expect, it } from '@jest/globals';
import { parseTeamFile } from './team-file.js';

const team = (fields, member = {}) =>
  parseTeamFile({ name: 'Crew', members: [{ id: 'a', role: 'worker', ...member }], ...fields });

it.each([
  [{ safety: 'Strict' }, { safety: 'strict' }],
  [{ safety: 'ｓｔｒｉｃｔ.' }, { safety: 'strict' }],
  [
    { sharedInbox: 'Yes', runtime: 'off' },
    { sharedInbox: true, runtime: false },
  ],
  [{ limits: { retries: '4' } }, { limits: { retries: 4 } }],
  [{ name: 2027, purpose: null }, { name: '2027' }],
])('takes %j as %j', (typed, clean) => expect(team(typed)).toEqual(team(clean)));

it("takes a member's role in any case", () =>
  expect(team({}, { role: 'Verifier' }).members[0].role).toBe('verifier'));

it.each([
  [{ safety: 'stricter' }, 'safety:'],
  [{ missionDefaults: { budgetUsd: '1,500' } }, 'missionDefaults.budgetUsd:'],
  [{ name: 1.1 }, 'name:'],
  [{ name: null }, 'name:'],
])('guesses nothing for %j', (typed, place) => expect(() => team(typed)).toThrow(place));
