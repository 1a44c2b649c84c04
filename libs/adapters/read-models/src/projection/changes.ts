import { isDeepStrictEqual } from 'node:util';
import type { LRUCache } from 'lru-cache';
import type { mongo } from 'mongoose';
import { known } from '#domain';
import type { Collections } from '../collections.js';
import type { CommitDocument, ListedDocuments } from '../documents.js';
import { fit } from './fit.js';

/** No document has more than seven fields that can grow, so none passes MongoDB's 16 MiB. */
const FIELD_BYTES = 2 * 1024 * 1024;

type Name = keyof ListedDocuments;
type Stored = ListedDocuments[Name];
/** Documents as this process last stored them. */
export type DocumentCache = LRUCache<string, Stored>;

interface Change {
  name: Name;
  before?: Stored;
  after: Stored;
}

const ONLY_ADDED: Name[] = ['entries', 'charges'];

function operationFor(
  { before, after }: Change,
  insert: boolean,
): mongo.AnyBulkWriteOperation<Stored> | undefined {
  const changed = Object.entries(after)
    .filter(([field, value]) => !before || !isDeepStrictEqual(value, before[field as keyof Stored]))
    .map(([field, value]): [string, unknown] => [field, fit(value, FIELD_BYTES)]);
  const fields = Object.fromEntries(changed) as unknown as Stored;
  if (insert) return { insertOne: { document: fields } };
  const filter = { _id: after._id };
  if (!before) return { replaceOne: { filter, replacement: fields, upsert: true } };
  // As in a document that is written whole, what is undefined is absent.
  const $unset = Object.fromEntries(
    changed.flatMap(([field, value]) => (value === undefined ? [[field, true] as const] : [])),
  );
  return changed.length > 0 ? { updateOne: { filter, update: { $set: fields, $unset } } } : undefined;
}

/** Collects what one batch does to the documents, so that each is written once, and only where it changed. */
export class Changes {
  private readonly changes = new Map<string, Change>();
  private readonly commits: CommitDocument[] = [];

  constructor(
    private readonly collections: Collections,
    private readonly session: mongo.ClientSession,
    private readonly cache: DocumentCache,
    /** Nothing is stored beyond the positions, so what is only ever added can be inserted, which is quicker. */
    private readonly fresh: boolean,
  ) {}

  addCommit(commit: CommitDocument): void {
    this.commits.push(commit);
  }

  add<Named extends Name>(name: Named, document: ListedDocuments[Named]): void {
    this.changes.set(`${name} ${document._id}`, { name, after: { ...document } });
  }

  async has(name: Name, id: string): Promise<boolean> {
    return this.changes.has(`${name} ${id}`) || (await this.stored(name, id)) !== undefined;
  }

  /** Resolves with the batch's own copy of the document, which later updates change. */
  async update<Named extends Name>(
    name: Named,
    id: string,
    fields: (document: ListedDocuments[Named]) => Partial<ListedDocuments[Named]>,
  ): Promise<ListedDocuments[Named]> {
    const key = `${name} ${id}`;
    const change = this.changes.get(key) ?? (await this.load(name, id));
    const document = change.after as ListedDocuments[Named];
    return Object.assign(document, fields(document));
  }

  /** The cache then counts on the transaction: if that fails, the cache must be thrown away. */
  async write(): Promise<void> {
    const { collections, fresh, commits } = this;
    const options = { session: this.session, ordered: false };
    for (const [name, changes] of Map.groupBy(this.changes.values(), (change) => change.name)) {
      const insert = fresh && ONLY_ADDED.includes(name);
      const operations = changes.flatMap((change) => operationFor(change, insert) ?? []);
      if (operations.length > 0) await collections.of(name).bulkWrite(operations, options);
    }
    const operations = commits.map((document) =>
      fresh
        ? { insertOne: { document } }
        : { replaceOne: { filter: { _id: document._id }, replacement: document, upsert: true } },
    );
    if (operations.length > 0) await collections.of('commits').bulkWrite(operations, options);
    for (const [key, { name, after }] of this.changes) {
      if (!['messages', 'results', 'entries', 'charges'].includes(name)) this.cache.set(key, after);
    }
  }

  private async stored(name: Name, id: string): Promise<Stored | undefined> {
    const cached = this.cache.get(`${name} ${id}`);
    return (
      cached ?? (await this.collections.of(name).findOne({ _id: id }, { session: this.session })) ?? undefined
    );
  }

  private async load(name: Name, id: string): Promise<Change> {
    const before = known(await this.stored(name, id), `${name} ${id}`);
    const change = { name, before, after: { ...before } };
    this.changes.set(`${name} ${id}`, change);
    return change;
  }
}
