import { isDeepStrictEqual } from 'node:util';
import type { mongo } from 'mongoose';
import type { Difference } from './documents.js';

export type Stored = Record<string, unknown> & { _id: string | number };
export type Found = Omit<Difference, 'collection'> & { owner: string };

/** As MongoDB sorts them: numbers first, and texts by their bytes. */
function compareIds(a: Stored['_id'], b: Stored['_id']): number {
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  if (typeof b === 'number') return 1;
  return a === b ? 0 : Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function found({ _id, owner }: Stored, kind: Difference['kind'], fields: string[] = []): Found {
  const id = String(_id);
  return { id, kind, fields, owner: typeof owner === 'string' ? owner : (id.split('/')[0] ?? id) };
}

/** Walks two cursors that are sorted by id, and gives for each document how the live one differs, if it does. */
export async function* compareDocuments(
  live: mongo.FindCursor<Stored>,
  rebuilt: mongo.FindCursor<Stored>,
): AsyncGenerator<Found | undefined> {
  try {
    let [ours, theirs] = await Promise.all([live.next(), rebuilt.next()]);
    while (ours ?? theirs) {
      const order = ours && theirs ? compareIds(ours._id, theirs._id) : ours ? -1 : 1;
      if (ours && order < 0) yield found(ours, 'extra');
      else if (theirs && order > 0) yield found(theirs, 'missing');
      else if (ours && theirs) {
        const [a, b] = [ours, theirs];
        const fields = Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name], b[name]));
        yield fields.length > 0 ? found(a, 'changed', fields) : undefined;
      }
      if (order <= 0) ours = await live.next();
      if (order >= 0) theirs = await rebuilt.next();
    }
  } finally {
    await Promise.all([live.close(), rebuilt.close()]);
  }
}
