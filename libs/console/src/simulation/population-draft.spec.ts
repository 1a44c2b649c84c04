import { expect, test } from '@jest/globals';
import { BLANK_TRAIT, definitionOf, draftOf, gapIn } from './population-draft';

const traits = {
  age: { min: 18, max: 26 },
  starts: ['05:00', '05:00', 'late, or never'],
  travels: { bus: 5, 'a = 2': 0.25, foot: 1e-7 },
};
const town = {
  description: '',
  size: 9,
  seed: 0,
  segments: [{ name: 'All', weight: 2, description: '', traits }],
};

test('a population comes out of the form as it went in', () => {
  expect(definitionOf(draftOf(town))).toEqual(town);
  expect(gapIn(draftOf(town))).toBeUndefined();
});

test('a value with no weight counts once, and no trait silently replaces another', () => {
  const draft = draftOf(town);
  const home = { ...BLANK_TRAIT, name: 'home', values: ['city=3', 'village', 'city'] };
  draft.segments[0]?.traits.push(home);
  expect(definitionOf(draft).segments[0]?.traits.home).toEqual({ city: 4, village: 1 });
  draft.segments[0]?.traits.push({ ...home, name: 'home ' });
  expect(gapIn(draft)).toBe('Two traits of “All” have one name.');
});
