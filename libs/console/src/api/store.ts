import { useSyncExternalStore } from 'react';

/** A value that lives outside React. */
export function createStore<Value>(value: Value) {
  const listeners = new Set<() => void>();
  const get = () => value;
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  return {
    get,
    subscribe,
    set(next: Value) {
      value = next;
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, get),
  };
}

/** A store that outlasts a reload of its tab, as far as the browser has room for it. */
export function createKeptStore<Value>(name: string, initial: Value, revive = (value: Value) => value) {
  const key = `musterlog.${name}`;
  const kept = sessionStorage.getItem(key);
  const store = createStore(kept === null ? initial : revive(JSON.parse(kept) as Value));
  store.subscribe(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(store.get()));
    } catch {
      sessionStorage.removeItem(key);
    }
  });
  return store;
}
