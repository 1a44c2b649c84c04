import { expect, it } from '@jest/globals';
import { parseInput } from '../log/parse-input.js';
import { protocolSchema } from '../protocols/protocol.js';
import { personasOf, populationSchema } from './population.js';
import { checkState, worldSchema } from './world.js';

const withTrait = (trait: unknown) =>
  personasOf(parseInput(populationSchema, { segments: [{ name: 'All', traits: { trait } }] }));
const timeOf = (at: string) =>
  parseInput(worldSchema, { state: {}, events: [{ name: 'Audit', at }] }).events[0]?.at;

it('takes the words and numbers of a protocol as they were meant', () => {
  const stages = [{ id: 'a', title: 2027, tasks: 'Planned', least: '2', isolated: 'yes' }];
  expect(
    parseInput(protocolSchema, { name: 'x', suits: 'All.', prompt: 'Go.', stages }).stages,
  ).toMatchObject([{ title: '2027', tasks: 'planned', least: 2, isolated: true }]);
});

it("leaves out an environment's blank parts, and keeps its state as it is", () => {
  const state = { note: null, open: 'yes', code: '4' };
  expect(parseInput(worldSchema, { description: null, state, events: null })).toEqual({
    description: '',
    state,
    events: [],
  });
});

it.each([
  [
    { min: '0', max: '9' },
    { min: 0, max: 9 },
  ],
  [
    { village: '0.5', city: '3' },
    { city: 3, village: 0.5 },
  ],
])('the trait %j gives the personas of %j', (typed, clean) =>
  expect(withTrait(typed)).toEqual(withTrait(clean)),
);

it.each([{ min: 18 }, { from: 18, to: 30 }, { Min: 18, Max: 30 }, { min: 1.5, max: 2 }])(
  'does not take %j for weights',
  (trait) => expect(() => withTrait(trait)).toThrow('traits.trait: write a range as'),
);

it.each([
  ['2027-01-31 18:00:00Z', '2027-01-31T18:00:00Z'],
  ['2027-01-31 18:00 UTC', '2027-01-31T18:00:00Z'],
  ['2027-01-31T18:00:00.5+0530', '2027-01-31T18:00:00.5+05:30'],
])('reads the time %s', (typed, clean) => expect(timeOf(typed)).toBe(clean));

it.each(['2027-01-31 18:00', '2027-02-30 18:00Z', '01/02/2027'])('does not guess at the time %s', (typed) =>
  expect(() => timeOf(typed)).toThrow('events.0.at: write it as'),
);

it('names the types that a schema may have', () =>
  expect(() => checkState({ state: '{}', schema: '{"properties": {"a": {"type": "int"}}}' })).toThrow(
    '/properties/a/type must be object, array',
  ));
