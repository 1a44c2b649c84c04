import { refusalOf } from '../log/journal.fixture.js';
import { withChanges } from './changes.js';
import { distributionsOf } from './poll.js';
import { personasOf, populationSchema } from './population.js';
import { checkState } from './world.js';

describe('a population', () => {
  const segments = [
    {
      name: 'City',
      weight: 80,
      traits: { age: { min: 18, max: 20 }, car: { yes: 1, no: 3 }, floors: [1, 2], urban: true },
    },
    { name: 'Village', weight: 20 },
  ];
  const sample = (changes) => personasOf(populationSchema.parse({ segments, ...changes }));
  const valuesOf = (personas, trait) =>
    personas.flatMap(({ traits }) => traits.find(({ name }) => name === trait)?.value ?? []);

  it('is the same for a seed, and only grows with its size', () => {
    expect(sample({ size: 50 }).slice(0, 20)).toEqual(sample({ size: 20 }));
    expect(sample({ seed: 2 })).not.toEqual(sample({ seed: 1 }));
  });

  it.each([1, 2, 3, 4, 5])("has its segments' shares even among its first ten, with the seed %d", (seed) => {
    const villagers = sample({ size: 10, seed }).filter(({ segment }) => segment === 'Village').length;
    expect(Math.abs(villagers - 2)).toBeLessThanOrEqual(1);
  });

  it('draws traits from whole ranges, lists and weights', () => {
    const personas = sample({ size: 1000 });
    expect(['age', 'floors', 'urban'].map((trait) => [...new Set(valuesOf(personas, trait))].sort())).toEqual(
      [['18', '19', '20'], ['1', '2'], ['true']],
    );
    const cars = valuesOf(personas, 'car');
    expect(cars.filter((car) => car === 'yes').length / cars.length).toBeCloseTo(0.25, 1);
  });
});

it.each([
  ['Yes', 'Yes'],
  ['1. **yes** — it is cheap', 'Yes'],
  ['Let me think.\n\nAnswer: "No". Too dear.', 'No'],
  ['No, thanks', 'No'],
  ['**1.** Yes', 'Yes'],
  ['Q1: Yes', 'Yes'],
  ['1.Yes', 'Yes'],
  ['1 - Yes', 'Yes'],
  ['Sure!\n1. Yes', 'Yes'],
  ['5 - it is good', '5'],
  ['Don’t know', "Don't know"],
  ['Yes, later - when it is cheaper', 'Yes, later'],
  ['5 (I love it)', '5'],
  ['5.5', undefined],
  ['No idea', undefined],
  ['I would not say yes', undefined],
  ['Yes\nNo', undefined],
])('the reply %j counts for %s', (reply, option) => {
  const questions = [{ text: 'Well?', options: ['Yes', 'No', 'Yes, later', '5', "Don't know"] }];
  const [{ answers, unanswered }] = distributionsOf({
    questions,
    personas: [{ id: 'p', segment: 'All' }],
    replies: { p: reply },
  });
  expect([answers[0].option, unanswered]).toEqual([option, option ? 0 : 1]);
});

describe('a change to the state', () => {
  const STATE = JSON.stringify({ count: 1, list: ['a', 'b'], 'a/b': { on: false } });
  const after = (op, path, value?) => JSON.parse(withChanges(STATE, [{ op, path, value }]));

  it.each([
    ['set', '/a~1b/on', true, { 'a/b': { on: true } }],
    ['set', 'fresh', null, { fresh: null }],
    ['remove', '/list/0', undefined, { list: ['b'] }],
    ['add', '/count', -3, { count: -2 }],
    ['expect', '/list', ['a', 'b'], { count: 1 }],
  ])('%s %s', (op, path, value, expected) => expect(after(op, path, value)).toMatchObject(expected));

  it.each([
    ['set', '/missing/deep', 1, /there is no "missing". There are: count/],
    ['set', '/list/7', 1, /there is no "7"/],
    ['set', '/list/length', 0, /there is no "length"/],
    ['set', '/__proto__', {}, /no place/],
    ['set', '/constructor/prototype/x', 1, /there is no "constructor"/],
    ['add', '/count', '1', /needs a number/],
    ['append', '/count', 1, /not a list/],
    ['expect', '/count', 2, /^conflict: \/count is now 1/],
  ])('refuses %s %s', (op, path, value, refusal) =>
    expect(refusalOf(() => after(op, path, value))).toMatch(refusal),
  );
});

it('refuses a schema that has no end', () => {
  expect(refusalOf(() => checkState({ state: '{}', schema: '{"$ref": "#"}' }))).toMatch(/^invalid: schema/);
});
