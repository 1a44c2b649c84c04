import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';

const CACHE_BYTES = 1024 ** 3;

type Load<Value> = () => Promise<Value>;

/** What is built from blobs, by `OWNER/HASH`. Requests for one key share one load. */
export class IndexCache<Value> {
  private readonly cache: LRUCache<string, { value: Value; load: Load<Value> }, Load<Value>>;

  constructor(sizeOf: (value: Value) => number) {
    this.cache = new LRUCache({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ value }) => Math.min(CACHE_BYTES, sizeOf(value) + 1),
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _stale, { context: load }) => ({ value: await load(), load }),
    });
  }

  async get(owner: string, blob: string, load: Load<Value>): Promise<Value> {
    return (await this.cache.forceFetch(`${owner}/${blob}`, { context: load })).value;
  }

  forget(owner: string): void {
    for (const key of [...this.cache.keys()]) if (key.startsWith(`${owner}/`)) this.cache.delete(key);
  }

  /** Builds each entry again while the old one goes on answering, and tells which come out differently. */
  async rebuild(replace: boolean): Promise<{ count: number; differing: string[] }> {
    const keys = [...this.cache.keys()];
    const differing: string[] = [];
    for (const key of keys) {
      const old = this.cache.peek(key);
      const value = await old?.load();
      if (!old || value === undefined || !this.cache.has(key)) continue;
      if (!isDeepStrictEqual(value, old.value)) differing.push(key);
      if (replace) this.cache.set(key, { ...old, value });
    }
    return { count: keys.length, differing };
  }
}
