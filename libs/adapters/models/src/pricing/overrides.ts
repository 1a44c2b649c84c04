import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import { z } from 'zod';
import { isObject } from '../json.js';
import { describeBadName, parseModelName, PRICES_SETTING } from '../providers.js';

const LARGEST_FILE = 1024 * 1024;
const EXAMPLE = '{"compatible/my-model": {"input": 0.5, "output": 2}}';

const PRICE = 'must be a plain number of dollars per million tokens, such as 2.5';
const price = z.number(PRICE).min(0, PRICE).optional();
// The floor also catches 32.768, typed with a thousands separator.
const tokens = (least: number) => {
  const rule = `must be a whole number of tokens, at least ${least}, with no separators`;
  return z.int(rule).min(least, rule).optional();
};
const flag = z.boolean('must be true or false').optional();
const FIELDS = {
  input: price,
  output: price,
  cacheRead: price,
  cacheWrite: price,
  contextWindow: tokens(1024),
  maxOutputTokens: tokens(256),
  acceptsImages: flag,
  inflatesImageTokens: flag,
};

const overrideSchema = z
  .strictObject(FIELDS, `takes only the fields ${Object.keys(FIELDS).join(', ')}`)
  .refine(
    ({ input, output, cacheRead, cacheWrite }) =>
      (input ?? output ?? cacheRead ?? cacheWrite) === undefined ||
      (input !== undefined && output !== undefined),
    'needs both an input and an output price',
  );

export type Override = z.infer<typeof overrideSchema>;

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`no such file. Give the path of a file, or JSON such as ${EXAMPLE}`);
  if (stats.size > LARGEST_FILE) throw new Error('the file is larger than 1 MiB');
  const text = new TextDecoder().decode(readFileSync(file));
  if (text.includes('\0')) throw new Error('the file must be saved as UTF-8');
  return text;
}

function parseOverrides(text: string): Map<string, Override> {
  const yaml = createRequire(import.meta.url)('yaml') as typeof Yaml;
  // The parser does not take a lone CR for a line ending, so one comment could swallow the file.
  const document: unknown = yaml.parse(text.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' });
  if (!isObject(document)) throw new Error(`it must map model names to their figures, as in ${EXAMPLE}`);
  return new Map(
    Object.entries(document).map(([model, fields]) => {
      if (!parseModelName(model)) throw new Error(describeBadName(model));
      const { data, error } = overrideSchema.safeParse(fields);
      if (data) return [model, data];
      const faults = error.issues.map((issue) => {
        const strays = issue.code === 'unrecognized_keys' ? `, not ${JSON.stringify(issue.keys)}` : '';
        return `${[model, ...issue.path].join(': ')} ${issue.message}${strays}`;
      });
      throw new Error(faults.join('; '));
    }),
  );
}

/** Reads the setting, which is JSON or the path of a YAML or JSON file. Gives a message if it is bad. */
export function readOverrides(value: string | undefined): Map<string, Override> | string {
  if (value === undefined) return new Map();
  const inline = /^[{[]/.test(value);
  try {
    return parseOverrides(inline ? value : readText(value));
  } catch (error) {
    const [reason = ''] = (error as Error).message.split(':\n');
    return `${PRICES_SETTING}${inline ? '' : ` (${value})`}: ${reason}`;
  }
}
