import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { z } from 'zod';
import { asTyped } from '../directory/parse-typed.js';
import { refuse } from '../log/refusal.js';
import { changeSchema, type Change } from './changes.js';
import { known } from '../log/decider.js';

export const WORLD_BOUNDS = { characters: 100_000, scheduled: 100 };

const objectSchema = z.record(z.string(), z.json(), 'give an object, such as {"stock": 12}');

/** It must name its zone, since the gateway's need not be the writer's. */
const momentSchema = z
  .string()
  .trim()
  .overwrite((text) =>
    text.replace(
      /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))$/i,
      (_all, day: string, time: string, seconds?: string, hours?: string, minutes?: string) =>
        `${day}T${time}${seconds ?? ':00'}${hours ? `${hours}:${minutes ?? ''}` : 'Z'}`,
    ),
  )
  .pipe(
    z.iso.datetime({
      offset: true,
      error: 'write it as 2027-01-31T18:00:00Z, with Z or an offset such as +01:00',
    }),
  );

export const worldEventSchema = z
  .strictObject({
    name: z.string().trim().min(1).max(200),
    data: z.string().max(20_000).optional(),
    changes: z.array(changeSchema).max(100).default([]),
    at: momentSchema.optional(),
    afterSeconds: z
      .number()
      .min(0)
      .max(3660 * 86_400)
      .optional(),
  })
  .refine(
    ({ at, afterSeconds }) => at === undefined || afterSeconds === undefined,
    'give at or afterSeconds, not both',
  );

const fieldsSchema = z.strictObject({
  /** For agents: what the state means, and the rules by which they may act on it. */
  description: z.string().trim().max(10_000).default(''),
  state: objectSchema,
  /** A JSON Schema that every state must fit. */
  schema: objectSchema.nullish(),
  events: z.array(worldEventSchema).max(WORLD_BOUNDS.scheduled).default([]),
});

/** A simulated environment, as people write it. */
export const worldSchema = asTyped(fieldsSchema);
export type WorldDefinition = z.infer<typeof worldSchema>;

export interface WorldEvent {
  id: string;
  name: string;
  data?: string;
  changes: Change[];
  at: number;
}

export interface World {
  description: string;
  /** These two are JSON. */
  state: string;
  schema?: string;
  /** Rises with each change to the state. */
  revision: number;
  /** The soonest first. */
  scheduled: WorldEvent[];
}

const validators = new Map<string, ValidateFunction>();

function validatorFor(schema: string): ValidateFunction {
  // Whichever draft it names, it is read as 2020-12. A keyword that is unknown there is refused, never ignored.
  const { $schema, $async, ...rules } = JSON.parse(schema) as Record<string, unknown>;
  try {
    const options = { strictTypes: false, strictTuples: false, validateFormats: false };
    const validate = validators.get(schema) ?? new Ajv2020(options).compile(rules);
    // One that refers only to itself compiles, and fails when it is used.
    validate({});
    if (validators.size > 100) validators.clear();
    validators.set(schema, validate);
    return validate;
  } catch (error) {
    const { message } = error as Error;
    const place = /data(\S*\/type) must be equal to one of the allowed values/.exec(message)?.[1];
    const types = 'must be object, array, string, number, integer, boolean or "null"';
    return refuse('invalid', `schema: ${place ? `${place} ${types}` : message}`);
  }
}

/** Throws a `Refusal` for a state that is too large, or that its schema does not allow. */
export function checkState({ state, schema }: Pick<World, 'state' | 'schema'>): void {
  if (Math.max(state.length, schema?.length ?? 0) > WORLD_BOUNDS.characters)
    refuse('limit', 'The state and its schema may each have 100,000 characters as JSON.');
  const validate = schema === undefined ? undefined : validatorFor(schema);
  if (!validate || validate(JSON.parse(state))) return;
  const { instancePath, message = '', params } = known(validate.errors?.[0], 'an error of the schema');
  refuse(
    'invalid',
    `The schema does not allow that: ${instancePath || 'the state'} ${message} ${JSON.stringify(params)}.`,
  );
}
