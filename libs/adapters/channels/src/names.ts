import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

/** The service waits three seconds for our answer. */
const PATIENCE_MS = 1000;

/** For a service whose events carry only an id. That stands in for a name that is refused or slow. */
export function cachedNames(
  lookUp: (id: string) => Promise<string | undefined>,
): (id: string) => Promise<string> {
  const names = new LRUCache<string, Promise<string | undefined>>({ max: 1000, ttl: 600_000 });
  return async (id) => {
    const name = names.get(id) ?? lookUp(id).catch(() => undefined);
    if (!names.has(id)) names.set(id, name);
    return (await Promise.race([name, sleep(PATIENCE_MS, undefined, { ref: false })])) || id;
  };
}
