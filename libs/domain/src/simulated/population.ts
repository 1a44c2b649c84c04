import { z } from 'zod';
import { asTyped } from '../directory/parse-typed.js';
import { digest } from '../log/ids.js';

const name = z.string().trim().min(1).max(100);
const value = z.union([name, z.number(), z.boolean()]).transform(String);
/** Also in quotes. */
const numberIn = (given: unknown): unknown =>
  typeof given === 'string' && /^-?\d+(\.\d+)?$/.test(given.trim()) ? parseFloat(given) : given;
const weight = z.preprocess(numberIn, z.number('give a number, such as 3 or 0.25').positive().max(1e12));
const bound = z.preprocess(numberIn, z.int());
/** Weights with only such names are a range that is mistyped, and would give people the age "from". */
const RANGE_WORDS = /^(min(imum)?|max(imum)?|from|to)$/i;

const traitSchema = z
  .union(
    [
      value.transform((only) => [only]),
      z.array(value).min(1).max(100),
      z.strictObject({ min: bound, max: bound }),
      z.record(name, weight).refine((weights) => Object.keys(weights).length > 0),
    ],
    'give a value, a list of values, a range such as {min: 18, max: 30}, or weights such as {city: 3, village: 1}',
  )
  .refine(
    (trait) =>
      isRange(trait)
        ? Number.isInteger(trait.min) && Number.isInteger(trait.max)
        : !Object.keys(trait).every((key) => RANGE_WORDS.test(key)),
    'write a range as {min: 18, max: 30}, with both ends, in whole numbers',
  )
  .refine((trait) => !isRange(trait) || trait.min <= trait.max, 'min is above max');
type Trait = string[] | { min: number; max: number } | Record<string, number>;

function isRange(trait: Trait): trait is { min: number; max: number } {
  return Object.keys(trait).sort().join() === 'max,min';
}

const segmentSchema = z.strictObject({
  name,
  weight: weight.default(1),
  description: z.string().trim().max(2000).default(''),
  traits: z
    .record(name, traitSchema)
    .refine((traits) => Object.keys(traits).length <= 30, 'give at most 30 traits')
    .default({}),
});

const fieldsSchema = z.strictObject({
  description: z.string().trim().max(2000).default(''),
  size: z.int().min(1).max(1000).default(100),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(1),
  segments: z
    .array(segmentSchema)
    .min(1, 'give at least one segment')
    .max(20)
    .refine(
      (segments) => new Set(segments.map((one) => one.name.toLowerCase())).size === segments.length,
      'two segments have one name',
    ),
});

/** A simulated population, as people write it. */
export const populationSchema = asTyped(fieldsSchema);
export type Population = z.infer<typeof populationSchema>;

export interface Persona {
  id: string;
  segment: string;
  traits: { name: string; value: string }[];
}

const GOLDEN_RATIO = 0.618_033_988_749_895;

/** From 0 up to 1. */
const draw = (...key: (string | number)[]): number => parseInt(digest(12, ...key.map(String)), 16) / 16 ** 12;

function pick<Item>(weighted: [Item, number][], at: number): Item {
  let left = at * weighted.reduce((sum, [, share]) => sum + share, 0);
  const [item] = weighted.find(([, share]) => (left -= share) < 0) ?? weighted.at(-1) ?? [];
  return item as Item;
}

function valueOf(trait: Trait, at: number): string {
  if (isRange(trait)) return String(trait.min + Math.floor(at * (trait.max - trait.min + 1)));
  if (Array.isArray(trait))
    return pick(
      trait.map((one) => [one, 1]),
      at,
    );
  // Sorted, since tools that rewrite a file may reorder its keys.
  return pick(
    Object.entries(trait).sort(([a], [b]) => (a < b ? -1 : 1)),
    at,
  );
}

/**
 * The same seed gives the same personas, and a larger size only adds to them. Segments are dealt evenly and not
 * drawn, so that the first few personas have nearly the shares of the whole. Traits are drawn independently.
 */
export function personasOf({ size, seed, segments }: Population): Persona[] {
  return Array.from({ length: size }, (_, index) => {
    const segment = pick(
      segments.map((one) => [one, one.weight]),
      (draw(seed) + index * GOLDEN_RATIO) % 1,
    );
    const traits = Object.entries(segment.traits).map(([trait, values]) => ({
      name: trait,
      value: valueOf(values, draw(seed, index, trait)),
    }));
    return { id: `persona-${index + 1}`, segment: segment.name, traits };
  });
}
