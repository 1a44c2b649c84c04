import type { World } from './documents';

export const OPERATIONS = ['set', 'add', 'append', 'remove', 'expect'] as const;

export interface Change<Value = string> {
  op: (typeof OPERATIONS)[number];
  path: string;
  value: Value;
}

export interface EventDraft {
  name: string;
  data: string;
  when: 'now' | 'after' | 'at';
  minutes: number | string;
  /** In the browser's time zone. */
  at: string;
  changes: Change[];
}

/** The state and the schema are JSON, as it was typed. */
export type WorldTexts = Record<'description' | 'state' | 'schema', string>;
export type WorldDraft = WorldTexts & { events: EventDraft[] };

export const BLANK_CHANGE: Change = { op: 'set', path: '', value: '' };
export const BLANK_EVENT: EventDraft = { name: '', data: '', when: 'now', minutes: 10, at: '', changes: [] };
export const BLANK_WORLD: WorldDraft = { description: '', state: '{}', schema: '', events: [] };

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

export const textsOf = ({ description, state, schema }: World): WorldTexts => ({
  description,
  state: asJson(state),
  schema: schema ? asJson(schema) : '',
});

/** What is not JSON is a text. */
function valueIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function faultIn(text: string): string | undefined {
  try {
    JSON.parse(text);
    return text.trim().startsWith('{') ? undefined : 'Give an object, such as {"stock": 12}.';
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}`;
  }
}

export const faultsIn = ({ state, schema }: WorldTexts) => ({
  state: faultIn(state),
  schema: schema.trim() === '' ? undefined : faultIn(schema),
});

export const isComplete = ({ name, when, minutes, at, changes }: EventDraft): boolean =>
  name.trim() !== '' &&
  { now: true, after: minutes !== '', at: at !== '' }[when] &&
  changes.every(({ path }) => path.trim() !== '');

export const eventOf = ({ name, data, when, minutes, at, changes }: EventDraft) => ({
  name,
  data: data.trim() || undefined,
  changes: changes.map(({ op, path, value }) => ({
    op,
    path: path.trim(),
    value: op === 'remove' ? undefined : valueIn(value),
  })),
  afterSeconds: when === 'after' ? Number(minutes) * 60 : undefined,
  at: when === 'at' ? at && new Date(at).toISOString() : undefined,
});

export const worldOf = ({ description, state, schema, events }: WorldDraft) => ({
  description,
  state: valueIn(state),
  schema: schema.trim() === '' ? undefined : valueIn(schema),
  events: events.map(eventOf),
});
