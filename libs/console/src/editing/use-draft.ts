import { useState } from 'react';

/** For plain data whose keys come in a fixed order. */
export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

export const pick = <Value extends object>(value: Value, fields: readonly PropertyKey[]): Partial<Value> =>
  Object.fromEntries(Object.entries(value).filter(([field]) => fields.includes(field))) as Partial<Value>;

export interface Draft<Value> {
  value: Value;
  changed: (keyof Value)[];
  /** Changed here, and since then by someone else too. */
  contested: (keyof Value)[];
  set: (changes: Partial<Value>) => void;
  discard: () => void;
  /** This render's value has been saved, and came out as `stored`. What was typed since then stays. */
  settle: (stored: Value) => void;
}

/** Edits laid over live data: a field that was edited keeps its edit, and every other field follows `saved`. */
export function useDraft<Value extends object>(saved: Value): Draft<Value> {
  type Field = keyof Value;
  const [edits, setEdits] = useState(new Map<Field, { from: unknown; to: unknown }>());
  const open = [...edits].filter(([field, { to }]) => !isSame(to, saved[field]));

  return {
    value: { ...saved, ...Object.fromEntries(open.map(([field, { to }]) => [field, to])) },
    changed: open.map(([field]) => field),
    contested: open.filter(([field, { from }]) => !isSame(from, saved[field])).map(([field]) => field),
    set: (changes) =>
      setEdits((before) => {
        const after = new Map(before);
        for (const [field, to] of Object.entries(changes) as [Field, unknown][]) {
          const { from } = before.get(field) ?? { from: saved[field] };
          if (isSame(to, saved[field])) after.delete(field);
          else after.set(field, { from, to });
        }
        return after;
      }),
    discard: () => setEdits(new Map()),
    settle: (stored) =>
      setEdits((now) => {
        const later = [...now].filter(([field, edit]) => edit !== edits.get(field));
        return new Map(later.map(([field, { to }]) => [field, { from: stored[field], to }]));
      }),
  };
}

/**
 * The newest of what a live query and the receipts have said of an entry, so that a save shows at once.
 * Once the query gives null the entry is `gone`, and stays here as it last was.
 */
export function useNewest<Entry extends { updatedAt: string }>(live: Entry | null | undefined) {
  const [kept, accept] = useState(live ?? undefined);
  const isNewer = live && (!kept || live.updatedAt >= kept.updatedAt);
  if (isNewer && live !== kept) accept(live);
  return { entry: isNewer ? live : kept, gone: live === null, accept };
}
