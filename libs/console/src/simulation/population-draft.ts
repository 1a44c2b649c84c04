/** A number field gives a text while it is empty. */
type Figure = number | string;
type Trait = string[] | Record<string, Figure>;

export interface TraitDraft {
  name: string;
  kind: 'values' | 'range';
  /** Each is a value, or `VALUE = WEIGHT`. */
  values: string[];
  min: Figure;
  max: Figure;
}

interface Shape<Traits> {
  description: string;
  size: Figure;
  seed: Figure;
  segments: { name: string; weight: Figure; description: string; traits: Traits }[];
}

export type PopulationDraft = Shape<TraitDraft[]>;
type Definition = Shape<Record<string, Trait>>;

export const BLANK_TRAIT: TraitDraft = { name: '', kind: 'values', values: [], min: '', max: '' };
export const BLANK_SEGMENT: PopulationDraft['segments'][number] = {
  name: '',
  weight: 1,
  description: '',
  traits: [],
};
export const BLANK_POPULATION: PopulationDraft = {
  description: '',
  size: 100,
  seed: 1,
  segments: [BLANK_SEGMENT],
};

const WEIGHTED = /^(.*\S)\s*=\s*(\d*\.?\d+(?:e[+-]?\d+)?)$/s;

function traitOf({ kind, values, min, max }: TraitDraft): Trait {
  if (kind === 'range') return { min, max };
  if (!values.some((value) => WEIGHTED.test(value))) return values;
  const weights = new Map<string, number>();
  for (const given of values) {
    const [, value = given, weight = 1] = WEIGHTED.exec(given) ?? [];
    weights.set(value, (weights.get(value) ?? 0) + Number(weight));
  }
  return Object.fromEntries(weights);
}

function draftOfTrait([name, trait]: [string, Trait]): TraitDraft {
  if (Array.isArray(trait)) {
    const values = trait.map((value) => (WEIGHTED.test(value) ? `${value} = 1` : value));
    return { ...BLANK_TRAIT, name, values };
  }
  if (Object.keys(trait).sort().join() === 'max,min')
    return { ...BLANK_TRAIT, ...trait, name, kind: 'range' };
  return {
    ...BLANK_TRAIT,
    name,
    values: Object.entries(trait).map(([value, weight]) => `${value} = ${weight}`),
  };
}

const mapTraits = <From, To>(population: Shape<From>, map: (traits: From) => To): Shape<To> => ({
  ...population,
  segments: population.segments.map((segment) => ({ ...segment, traits: map(segment.traits) })),
});

export const definitionOf = (draft: PopulationDraft): Definition =>
  mapTraits(draft, (traits) =>
    Object.fromEntries(traits.map((trait) => [trait.name.trim(), traitOf(trait)])),
  );

/** From a definition as the gateway gives it. */
export const draftOf = (definition: unknown): PopulationDraft =>
  mapTraits(definition as Definition, (traits) => Object.entries(traits).map(draftOfTrait));

/** What is still to be filled in. The gateway judges the rest. */
export function gapIn({ size, seed, segments }: PopulationDraft): string | undefined {
  if (size === '' || seed === '') return 'Give the number of personas and a seed.';
  if (segments.length === 0) return 'Add a segment.';
  for (const [index, { name, weight, traits }] of segments.entries()) {
    const names = traits.map((trait) => trait.name.trim());
    const empty = traits.find(({ kind, values, min, max }) =>
      kind === 'range' ? min === '' || max === '' : values.length === 0,
    );
    if (name.trim() === '') return `Give segment ${index + 1} a name.`;
    if (weight === '') return `Give “${name}” a weight.`;
    if (names.includes('')) return `Give each trait of “${name}” a name.`;
    if (new Set(names).size < names.length) return `Two traits of “${name}” have one name.`;
    if (empty) return `Give the values of “${empty.name}” in “${name}”.`;
  }
  return undefined;
}
