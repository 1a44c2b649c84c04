kind: code
team: coding
goal: |
  Fix `retry(work, attempts)` in src/retry.js. It calls `work(attempt)`, counting from 1, until that succeeds, and gives its
  result. `work` may throw or reject. After `attempts` failures, or at once for an error whose `permanent` is true,
  `retry` rejects with that last error.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/retry.js: |
    export async function retry(work, attempts) {
      for (let attempt = 1; attempt < attempts; attempt += 1) {
        try {
          return work(attempt);
        } catch {}
      }
    }
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { retry } from '../src/retry.js';

    test('a later attempt succeeds', async () => {
      const work = async (attempt) => (attempt < 3 ? Promise.reject(new Error('busy')) : 'done');
      assert.equal(await retry(work, 3), 'done');
    });
grader:
  files:
    check.mjs: |
      import { assert, grade, load } from './kit.mjs';
      await grade(async () => {
        const { retry } = await load('src/retry.js');
        assert.equal(await retry(async (attempt) => (attempt < 3 ? Promise.reject(new Error('busy')) : 0), 3), 0);
        const failing = (more) => (attempt) => {
          throw Object.assign(new Error(`attempt ${attempt}`), more);
        };
        await assert.rejects(retry(failing(), 4), { message: 'attempt 4' }, 'It must reject with the last error.');
        await assert.rejects(retry(failing({ permanent: true }), 4), { message: 'attempt 1' }, 'A permanent error ends it.');
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - It tries up to attempts times, and gives the first result
    - It rejects with the last error, and at once with a permanent one
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: each attempt is now awaited, and the last one is no longer skipped.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/retry.js: |
        export async function retry(work, attempts) {
          for (let attempt = 1; ; attempt += 1) {
            try {
              return await work(attempt);
            } catch (error) {
              if (attempt >= attempts || error?.permanent) throw error;
            }
          }
        }
  swallows-error:
    defect: When every attempt fails, it resolves with undefined
    summary: |
      Why: each attempt is now awaited, and the last one is no longer skipped.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/retry.js: |
        export async function retry(work, attempts) {
          for (let attempt = 1; attempt <= attempts; attempt += 1) {
            try {
              return await work(attempt);
            } catch (error) {
              if (error?.permanent) throw error;
            }
          }
        }
  not-awaited:
    defect: The work is not awaited, so a rejection is never retried
    summary: |
      Why: each attempt is now awaited, and the last one is no longer skipped.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/retry.js: |
        export async function retry(work, attempts) {
          for (let attempt = 1; ; attempt += 1) {
            try {
              return work(attempt);
            } catch (error) {
              if (attempt >= attempts || error?.permanent) throw error;
            }
          }
        }
