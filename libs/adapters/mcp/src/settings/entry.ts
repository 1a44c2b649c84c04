// One server's entry in the file, as people write it for any MCP client.
import { z } from 'zod';
import { clip, fieldsOf, isJson } from '../json.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be text').transform(String);
const text = z.string('must be text').trim().min(1, 'cannot be empty').optional();
const flag = z.boolean('must be true or false, without quotes').optional();
const names = z.array(z.string('must be text'), 'must be a list of tool names').optional();
const table = z.record(z.string(), scalar, 'must map names to values').default({});
const risk = z.enum(['low', 'medium', 'high', 'critical'], 'must be low, medium, high or critical');

const FIELDS = {
  type: text,
  command: text,
  args: z.array(scalar, 'must be a list, such as ["-y", "PACKAGE"]').default([]),
  env: table,
  cwd: text,
  url: text,
  headers: table,
  disabled: flag,
  trusted: flag,
  tools: names,
  disabledTools: names,
  risks: z.record(z.string(), risk, 'must map tool names to risks').default({}),
};
const entrySchema = z.object(FIELDS);
export type Entry = z.infer<typeof entrySchema>;

const ALIASES = new Map([
  ['serverUrl', 'url'],
  ['httpUrl', 'url'],
  ['transport', 'type'],
  ['transportType', 'type'],
  ['includeTools', 'tools'],
  ['excludeTools', 'disabledTools'],
]);
/** Other clients' fields that are safe to pass over. Any other may be a restriction with a typing mistake. */
const IGNORED = new Set(
  'name description version gallery dev timeout autoApprove alwaysAllow trust enabled'.split(' '),
);

export function isDisabled(raw: unknown): boolean {
  const { disabled, enabled } = fieldsOf(raw);
  return disabled === true || enabled === false;
}

function knownFields(raw: unknown): Record<string, unknown> {
  if (!isJson(raw)) throw new Error('it must be an object with a "command" or a "url"');
  const fields: Record<string, unknown> = {};
  for (const [written, value] of Object.entries(raw)) {
    const key = ALIASES.get(written) ?? written;
    if (value === null || IGNORED.has(key)) continue;
    if (!Object.hasOwn(FIELDS, key))
      throw new Error(`"${clip(key, 60)}" is not one of its fields: ${Object.keys(FIELDS).join(', ')}`);
    if (key in fields) throw new Error(`it gives "${key}" twice, under two names`);
    fields[key] = value;
  }
  return fields;
}

/** Throws what is wrong with it, and quotes no value. */
export function readEntry(raw: unknown): Entry {
  const { data, error } = entrySchema.safeParse(knownFields(raw));
  if (!data)
    throw new Error(error.issues.map(({ path, message }) => `${path.join('.')} ${message}`).join('; '));
  if ((data.command === undefined) === (data.url === undefined))
    throw new Error('it needs either a "command" or a "url"');
  if (data.type && /^sse$/i.test(data.type))
    throw new Error('the older SSE transport is not supported. Give its Streamable HTTP address, often /mcp');
  if (data.type && !(data.url ? /^(streamable[-_]?)?http$|^remote$/i : /^(stdio|local)$/i).test(data.type))
    throw new Error('"type" must be "stdio" with a "command", or "http" with a "url"');
  return data;
}
