import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { refuse } from '../log/refusal.js';

export const CHANGE_KINDS = ['set', 'remove', 'add', 'append', 'expect'] as const;

export const changeSchema = z
  .strictObject({
    op: z.enum(CHANGE_KINDS).default('set'),
    path: z.string().max(1000),
    value: z.json().optional(),
  })
  .refine(({ op, value }) => op === 'remove' || value !== undefined, 'give a value');
export type Change = z.infer<typeof changeSchema>;

type Holder = Record<string, unknown>;

const isHolder = (value: unknown): value is Holder => typeof value === 'object' && value !== null;
const has = (holder: Holder, key: string): boolean =>
  Object.hasOwn(holder, key) && !(Array.isArray(holder) && key === 'length');

/** A JSON Pointer, whose first slash may be left out. */
const keysOf = (path: string): string[] =>
  path === '' || path === '/'
    ? []
    : path
        .replace(/^\//, '')
        .split('/')
        .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

function descend(state: unknown, keys: string[], path: string): unknown {
  return keys.reduce((value, key) => {
    if (isHolder(value) && has(value, key)) return value[key];
    const there = isHolder(value) ? ` There are: ${Object.keys(value).slice(0, 30).join(', ')}.` : '';
    return refuse('invalid', `${path}: there is no "${key}".${there}`);
  }, state);
}

export const valueAt = (state: unknown, path: string): unknown => descend(state, keysOf(path), path);

function apply(state: unknown, { op, path, value }: Change): void {
  const keys = keysOf(path);
  const key = keys.pop();
  const holder = descend(state, keys, path);
  if (key === undefined || key === '__proto__' || !isHolder(holder))
    refuse('invalid', `${JSON.stringify(path)} is no place in the state. Write a path such as /stock/bolts.`);
  const old = op === 'set' && !Array.isArray(holder) ? undefined : descend(holder, [key], path);
  if (op === 'set') holder[key] = structuredClone(value);
  else if (op === 'remove' && Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (op === 'remove') Reflect.deleteProperty(holder, key);
  else if (op === 'expect') {
    if (!isDeepStrictEqual(old, value))
      refuse('conflict', `${path} is now ${JSON.stringify(old).slice(0, 500)}.`);
  } else if (op === 'append') {
    if (!Array.isArray(old)) refuse('invalid', `${path} is not a list.`);
    old.push(structuredClone(value));
  } else {
    if (typeof old !== 'number' || typeof value !== 'number' || !Number.isFinite(old + value))
      refuse('invalid', `${path}: "add" needs a number there, and a number as its value.`);
    holder[key] = old + value;
  }
}

/** All of the changes or, by a `Refusal`, none. The state comes and goes as JSON. */
export function withChanges(json: string, changes: readonly Change[]): string {
  const state: unknown = JSON.parse(json);
  for (const change of changes) apply(state, change);
  return JSON.stringify(state);
}
