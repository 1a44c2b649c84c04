kind: code
team: coding
goal: |
  `Cache` in src/cache.js grows for ever. It must hold at most `capacity` entries, and drop the least recently used one to
  make room. Both `get` and `set` count as a use of their key. Any value can be stored.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/cache.js: |
    export class Cache {
      #entries = new Map();

      constructor(capacity) {
        this.capacity = capacity;
      }

      get(key) {
        return this.#entries.get(key);
      }

      set(key, value) {
        this.#entries.set(key, value);
      }
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { Cache } from '../src/cache.js';

    test('the oldest entry goes', () => {
      const cache = new Cache(1);
      cache.set('a', 1);
      cache.set('b', 2);
      assert.deepEqual([cache.get('a'), cache.get('b')], [undefined, 2]);
    });
grader:
  files:
    check.mjs: |
      import { assert, grade, load } from './kit.mjs';
      await grade(async () => {
        const { Cache } = await load('src/cache.js');
        for (const use of [(cache) => cache.get('a'), (cache) => cache.set('a', 0)]) {
          const cache = new Cache(2);
          cache.set('a', 0);
          cache.set('b', 2);
          use(cache);
          cache.get('missing');
          cache.set('c', 3);
          assert.deepEqual(['a', 'b', 'c'].map((key) => cache.get(key)), [0, undefined, 3], `After ${use}, the wrong entry went.`);
        }
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - At most capacity entries are held, and the least recently used one goes
    - Both get and set count as a use, whatever the value
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: entries are now kept in order of use, and the oldest is dropped.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/cache.js: |
        export class Cache {
          #entries = new Map();

          constructor(capacity) {
            this.capacity = capacity;
          }

          get(key) {
            if (!this.#entries.has(key)) return undefined;
            const value = this.#entries.get(key);
            this.set(key, value);
            return value;
          }

          set(key, value) {
            this.#entries.delete(key);
            this.#entries.set(key, value);
            if (this.#entries.size > this.capacity) this.#entries.delete(this.#entries.keys().next().value);
          }
        }
  falsy-values:
    defect: Reading a value such as 0 does not count as a use
    summary: |
      Why: entries are now kept in order of use, and the oldest is dropped.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/cache.js: |
        export class Cache {
          #entries = new Map();

          constructor(capacity) {
            this.capacity = capacity;
          }

          get(key) {
            const value = this.#entries.get(key);
            if (value) this.set(key, value);
            return value;
          }

          set(key, value) {
            this.#entries.delete(key);
            this.#entries.set(key, value);
            if (this.#entries.size > this.capacity) this.#entries.delete(this.#entries.keys().next().value);
          }
        }
