import { z } from 'zod';
import { parseInput } from '../log/parse-input.js';

type Fields = Record<PropertyKey, unknown>;

const SWITCHES = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

/** What the writer can only have meant, or else the value as it is. */
function meant(value: unknown, issue: z.core.$ZodIssue): unknown {
  if (value === null) return undefined;
  if (typeof value === 'number' && issue.code === 'invalid_type' && issue.expected === 'string')
    return Number.isSafeInteger(value) ? String(value) : value;
  if (typeof value !== 'string') return value;
  const word = value.normalize('NFKC').trim().toLowerCase().replace(/\.$/, '');
  if (issue.code === 'invalid_value') return issue.values.find((choice) => String(choice) === word) ?? value;
  if (issue.code !== 'invalid_type') return value;
  if (issue.expected === 'boolean') return SWITCHES.get(word) ?? value;
  return issue.expected === 'number' && /^\d+$/.test(word) ? Number(word) : value;
}

function asMeant(schema: z.ZodType, file: unknown): unknown {
  const first = schema.safeParse(file);
  if (first.success) return file;
  const root = { file: structuredClone(file) };
  for (const issue of first.error.issues) {
    const path = ['file', ...issue.path];
    const field = path.pop() ?? 'file';
    const parent = path.reduce((fields: Fields, name) => fields[name] as Fields, root);
    parent[field] = meant(parent[field], issue);
  }
  return root.file;
}

/** For a file that a person typed: `Strict`, `"4"`, `yes` and a key left blank are taken as they were meant. */
export const asTyped = <Output>(schema: z.ZodType<Output>): z.ZodType<Output> =>
  z.preprocess((file) => asMeant(schema, file), schema);

export function parseTyped<Output>(schema: z.ZodType<Output>, file: unknown): Output {
  return parseInput(asTyped(schema), file);
}
