import type { EnvironmentEdit, StateChange } from '#client';
import { UsageError } from '../failures.js';
import { invalid } from './values.js';
import { readYamlFile } from './yaml-file.js';

/** The file that `run --environment` takes, of which any part may be left out or blank. */
export async function readEnvironmentFile(
  file: string,
): Promise<{ edit: EnvironmentEdit; hasEvents: boolean }> {
  const { mapping } = await readYamlFile(file, 'environment', '`state:`');
  const { description, state, schema, events, ...others } = mapping as Record<string, unknown>;
  const bad = (problem: string) => new UsageError(`The environment file ${file} ${problem}`);
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw bad(
      `has the unknown key "${unknown}". It may have description, state, schema and events; the state's own keys go under \`state:\`.`,
    );
  if ((description ?? state ?? schema ?? null) === null) throw bad('has no description, state or schema.');
  return {
    edit: { description, state, schema } as EnvironmentEdit,
    hasEvents: Array.isArray(events) && events.length > 0,
  };
}

/** JSON, or else plain text. What looks like JSON but is broken is not taken for text. */
function valueOf(typed: string): unknown {
  const text = typed.trim();
  if (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)))
    invalid('That number is too long to keep exactly. Put it in double quotes, as text.');
  try {
    return JSON.parse(text);
  } catch (error) {
    return /^[[{"]/.test(text) ? invalid(`Its value is not valid JSON: ${(error as Error).message}.`) : text;
  }
}

/** Such as `/open=false`, `add /stock=5` or `remove /orders/0`. */
export function stateChange(typed: string): StateChange {
  const [, op = 'set', path, value] =
    /^\s*(?:(set|remove|add|append|expect)\s+)?(\/[^=]*)(?:=([^]*))?$/.exec(typed) ?? [];
  if (path === undefined || (op === 'remove') !== (value === undefined))
    invalid(
      'Write "/PATH=VALUE", with add, append or expect before it where you need one, or "remove /PATH".',
    );
  return {
    op: op as StateChange['op'],
    path: path.trim(),
    ...(value !== undefined && { value: valueOf(value) }),
  };
}
