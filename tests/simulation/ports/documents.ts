const present = (document) =>
  Object.fromEntries(Object.entries(document).filter(([, value]) => value !== undefined));

function fits(value, wanted) {
  if (wanted?.$in) return wanted.$in.includes(value);
  return wanted?.$exists === undefined ? value === wanted : wanted.$exists === (value !== undefined);
}

/** As much of MongoDB as the projection's writer uses. A transaction's writes land together, or not at all. */
export class Documents {
  /** By collection, then by id. */
  all = new Map();

  #named(name) {
    return this.all.get(name) ?? this.all.set(name, new Map()).get(name);
  }

  #find(name, filter) {
    const documents = this.#named(name);
    const ids = filter._id === undefined ? [...documents.keys()] : (filter._id.$in ?? [filter._id]);
    return ids
      .flatMap((id) => documents.get(id) ?? [])
      .filter((document) => Object.entries(filter).every(([field, wanted]) => fits(document[field], wanted)));
  }

  #apply(name, { insertOne, replaceOne, updateOne }) {
    const documents = this.#named(name);
    if (insertOne && documents.has(insertOne.document._id)) throw new Error(`A duplicate key in ${name}`);
    if (insertOne) return documents.set(insertOne.document._id, present(insertOne.document));
    const { filter, replacement, update, upsert } = replaceOne ?? updateOne;
    const [found] = this.#find(name, filter);
    if (!found && !upsert) return documents;
    const next = replacement ?? { ...(found ?? update.$setOnInsert), ...update.$set };
    for (const field of Object.keys(update?.$unset ?? {})) next[field] = undefined;
    return documents.set(filter._id, present({ _id: filter._id, ...next }));
  }

  of(name) {
    return {
      findOne: async (filter) => this.#find(name, filter)[0] ?? null,
      find: (filter) => ({ toArray: async () => this.#find(name, filter) }),
      updateOne: async (filter, update, options) =>
        this.#apply(name, { updateOne: { filter, update, ...options } }),
      bulkWrite: async (operations, { session }) => {
        const filters = operations.flatMap(
          ({ replaceOne, updateOne }) => (replaceOne ?? updateOne)?.filter ?? [],
        );
        session.reads.push(...(name === 'positions' ? filters : []));
        session.writes.push(...operations.map((operation) => [name, operation]));
        return { matchedCount: filters.filter((filter) => this.#find(name, filter).length > 0).length };
      },
    };
  }

  /** `send` carries a commit to the server. One whose position has been moved meanwhile is dropped, as in a write conflict. */
  session(send) {
    const session = {
      startTransaction: () => Object.assign(session, { reads: [], writes: [] }),
      inTransaction: () => false,
      commitTransaction: () => {
        const { reads, writes } = session;
        return send(() => {
          if (reads.some((filter) => this.#find('positions', filter).length === 0)) return false;
          for (const [name, operation] of writes) this.#apply(name, operation);
          return true;
        });
      },
    };
    return session;
  }
}
