export type Json = Record<string, unknown>;

/** An empty object for anything else, since servers' lists and results are read leniently. */
export function fieldsOf(value: unknown): Json {
  return isJson(value) ? value : {};
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isJson(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function clip(text: string, most: number): string {
  return (text.length > most ? `${text.slice(0, most - 1)}…` : text).toWellFormed();
}

/** The fields of an error's first cause. */
export function rootOf(error: unknown, hops = 0): Json {
  const { cause } = fieldsOf(error);
  return cause && hops < 8 ? rootOf(cause, hops + 1) : fieldsOf(error);
}
