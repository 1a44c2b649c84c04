// One schema that a provider refuses would fail every request of a mission. So a server's schema is rebuilt from
// the keywords that all providers take. It may come out looser, never stricter, and the server checks the arguments.
import { clip, fieldsOf, isJson, itemsOf, type Json } from '../json.js';

const LARGEST_BYTES = 8000;
/** References can multiply a small schema without end. */
const MOST_NODES = 5000;
/** From the fullest form to the barest: levels of nesting, and characters in a description. */
const DETAILS = [
  { depth: 8, prose: 1000 },
  { depth: 5, prose: 200 },
  { depth: 3, prose: 80 },
  { depth: 1, prose: 80 },
  { depth: 1, prose: 0 },
];
const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
/** Providers differ on these, so they are given in words. */
const IN_WORDS = ['format', 'pattern', 'default', 'exclusiveMinimum', 'exclusiveMaximum'];
/** Anthropic's rule. */
const PROPERTY_NAME = /^[\w.-]{1,64}$/;

const propertiesOf = (schema: Json): Json => fieldsOf(schema.properties);
const branchesOf = (schema: Json): unknown[] => itemsOf(schema.anyOf ?? schema.oneOf);

class Rebuilder {
  nodes = 0;

  constructor(
    private readonly root: Json,
    private readonly prose: number,
  ) {}

  /** Follows `$ref` and merges `allOf`. */
  #resolve(value: unknown, hops = 0): Json {
    if (++this.nodes > MOST_NODES || hops > 10) return {};
    const { $ref, allOf, ...own } = fieldsOf(value);
    const steps = typeof $ref === 'string' && /^#(\/|$)/.test($ref) ? $ref.split('/').slice(1) : undefined;
    const target = steps?.reduce<unknown>(
      (at, step) => (at as Json | undefined)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')],
      this.root,
    );
    const parts = [...(target ? [target] : []), ...itemsOf(allOf)].map((part) =>
      this.#resolve(part, hops + 1),
    );
    return parts.reduce(
      (merged, part) => ({
        ...part,
        ...merged,
        properties: { ...propertiesOf(part), ...propertiesOf(merged) },
        required: [...itemsOf(part.required), ...itemsOf(merged.required)],
      }),
      own,
    );
  }

  /** The root cannot be a choice, so it gets every branch's properties, and requires what they all do. */
  flatRoot(): Json {
    const { description, ...root } = this.#resolve(this.root);
    const branches = branchesOf(root).map((branch) => this.#resolve(branch));
    const forms = Map.groupBy(
      branches.flatMap((branch) => Object.entries(propertiesOf(branch))),
      ([name]) => name,
    );
    const merged = [...forms].map(([name, all]): [string, unknown] => {
      const distinct = [...new Map(all.map(([, form]) => [JSON.stringify(form), form])).values()];
      return [name, distinct.length > 1 ? { anyOf: distinct } : distinct[0]];
    });
    const always = itemsOf(branches[0]?.required).filter((name) =>
      branches.every(({ required }) => itemsOf(required).includes(name)),
    );
    return {
      type: 'object',
      description,
      properties: { ...Object.fromEntries(merged), ...propertiesOf(root) },
      required: [...itemsOf(root.required), ...always],
    };
  }

  build(value: unknown, depth: number): Json {
    const schema = this.#resolve(value);
    const types = [...new Set([schema.type].flat())].filter((type) => TYPES.includes(type));
    const choices = 'const' in schema ? [schema.const] : itemsOf(schema.enum);
    const branches = depth > 0 ? branchesOf(schema).map((branch) => this.build(branch, depth - 1)) : [];
    const named = depth > 0 ? Object.entries(propertiesOf(schema)) : [];
    const description = this.#describe(
      schema,
      named.map(([name]) => name).filter((name) => !PROPERTY_NAME.test(name)),
    );
    return {
      ...(types.length > 0 && { type: types.length > 1 ? types : types[0] }),
      ...(description && { description }),
      ...(choices.length > 0 && this.prose > 0 && { enum: choices }),
      ...Object.fromEntries(
        BOUNDS.flatMap((key) => (typeof schema[key] === 'number' ? [[key, schema[key]]] : [])),
      ),
      ...(branches.length > 0 && { anyOf: branches }),
      // OpenAI refuses an array without `items`.
      ...(types.includes('array') && { items: depth > 0 ? this.build(schema.items, depth - 1) : {} }),
      ...((types.includes('object') || named.length > 0) && this.#members(schema, named, depth)),
    };
  }

  #members(
    { required, additionalProperties: others }: Json,
    named: [string, unknown][],
    depth: number,
  ): Json {
    const kept = named.filter(([name]) => PROPERTY_NAME.test(name));
    const needed = kept.map(([name]) => name).filter((name) => itemsOf(required).includes(name));
    return {
      properties: Object.fromEntries(kept.map(([name, inner]) => [name, this.build(inner, depth - 1)])),
      ...(needed.length > 0 && { required: needed }),
      ...(isJson(others) && depth > 0 && { additionalProperties: this.build(others, depth - 1) }),
    };
  }

  #describe(schema: Json, unlisted: string[]): string {
    const facts = IN_WORDS.flatMap((key) =>
      key in schema ? `(${key}: ${JSON.stringify(schema[key])})` : [],
    );
    const own = typeof schema.description === 'string' ? schema.description : '';
    const prose = this.prose > 0 ? clip([own, ...facts].join(' ').trim(), this.prose) : '';
    const also = unlisted.length > 0 ? ` Also takes the properties ${JSON.stringify(unlisted)}.` : '';
    return (prose + also).trim();
  }
}

/** An object schema of at most 8,000 bytes, with as much of the server's detail as fits. */
export function toolSchema(given: unknown): Json {
  for (const { depth, prose } of DETAILS) {
    const rebuilder = new Rebuilder(fieldsOf(given), prose);
    const schema = rebuilder.build(rebuilder.flatRoot(), depth);
    if (rebuilder.nodes <= MOST_NODES && Buffer.byteLength(JSON.stringify(schema)) <= LARGEST_BYTES)
      return schema;
  }
  return { type: 'object', description: 'It has too many arguments to list here.', properties: {} };
}
