import { isDeepStrictEqual } from 'node:util';

/** A JSON Merge Patch (RFC 7396): what is left out stays, null removes, objects merge, and lists replace. */
export type Patch = object;

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const fieldsOf = (value: unknown): Map<string, unknown> =>
  new Map(isObject(value) ? Object.entries(value).filter(([, field]) => field !== undefined) : []);

/** Unlike the RFC, null also means absent in a list's objects, since that is how GraphQL clients write it. */
function merged(old: unknown, change: unknown): unknown {
  if (Array.isArray(change)) return change.map((item) => merged(undefined, item));
  return isObject(change) ? patched(old, change) : change;
}

/** The result is only as well typed as the patch, so a patch from outside is followed by a schema. */
export function patched<Value>(value: Value, patch: Patch): Value {
  const fields = fieldsOf(value);
  for (const [name, change] of fieldsOf(patch)) {
    if (change === null) fields.delete(name);
    else fields.set(name, merged(fields.get(name), change));
  }
  return Object.fromEntries(fields) as Value;
}

/** The least patch from one to the other, or undefined where they are alike. Null counts as absent. */
export function difference(before: object, after: object): Patch | undefined {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  const changes = [...new Set([...old.keys(), ...next.keys()])].flatMap((name): [string, unknown][] => {
    const [from, to] = [old.get(name) ?? null, next.get(name) ?? null];
    if (isObject(from) && isObject(to)) {
      const inner = difference(from, to);
      return inner ? [[name, inner]] : [];
    }
    // By way of JSON, as the log stores them: a field that is undefined is no difference.
    const stored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
    return isDeepStrictEqual(stored(from), stored(to)) ? [] : [[name, to]];
  });
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
