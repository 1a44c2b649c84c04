kind: code
team: coding
goal: |
  Write `buildOrder(needs)` in src/order.js. `needs` maps each package's name to the names that it needs. Give a list with
  every name once, also those that are only needed, in which each comes after all that it needs. A cycle throws a
  RangeError.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/order.js: |
    export const buildOrder = (needs) => Object.keys(needs);
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { buildOrder } from '../src/order.js';

    test('a chain', () => assert.deepEqual(buildOrder({ app: ['lib'], lib: ['core'] }), ['core', 'lib', 'app']));
grader:
  files:
    check.mjs: |
      import { assert, grade, load, refuses } from './kit.mjs';
      await grade(async () => {
        const { buildOrder } = await load('src/order.js');
        for (const needs of [{}, { app: ['lib'], lib: ['core'] }, { a: ['b', 'c'], b: ['d'], c: ['d'], e: [] }]) {
          const order = buildOrder(structuredClone(needs));
          assert.deepEqual([...order].sort(), [...new Set(Object.entries(needs).flat(2))].sort(), `${order} lacks or repeats a name.`);
          for (const [name, others] of Object.entries(needs))
            for (const other of others) assert.ok(order.indexOf(other) < order.indexOf(name), `${other} must come before ${name}.`);
        }
        refuses(buildOrder, RangeError, [[{ a: ['a'] }], [{ a: ['b'], b: ['c'], c: ['a'] }]]);
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - Every name is listed once, after all that it needs
    - A cycle throws a RangeError, and nothing else does
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: packages are now ordered by what they need.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/order.js: |
        export function buildOrder(needs) {
          const [order, entered] = [new Set(), new Set()];
          function visit(name) {
            if (order.has(name)) return;
            if (entered.has(name)) throw new RangeError(`${name} is part of a cycle.`);
            entered.add(name);
            for (const need of Object.hasOwn(needs, name) ? needs[name] : []) visit(need);
            order.add(name);
          }
          Object.keys(needs).forEach(visit);
          return [...order];
        }
  in-layers:
    summary: |
      Why: packages are now ordered by what they need.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/order.js: |
        export function buildOrder(needs) {
          const known = new Map(Object.entries(needs));
          const left = new Set([...known].flat(2));
          const order = [];
          while (left.size > 0) {
            const ready = [...left].filter((name) => !known.get(name)?.some((need) => left.has(need)));
            if (ready.length === 0) throw new RangeError('There is a cycle.');
            for (const name of ready.reverse()) left.delete(name);
            order.push(...ready);
          }
          return order;
        }
  diamond:
    defect: Two packages that need the same one are taken for a cycle
    summary: |
      Why: packages are now ordered by what they need.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/order.js: |
        export function buildOrder(needs) {
          const [order, entered] = [new Set(), new Set()];
          function visit(name) {
            if (order.has(name) && Object.hasOwn(needs, name)) return;
            if (entered.has(name)) throw new RangeError(`${name} is part of a cycle.`);
            entered.add(name);
            for (const need of Object.hasOwn(needs, name) ? needs[name] : []) visit(need);
            order.add(name);
          }
          Object.keys(needs).forEach(visit);
          return [...order];
        }
  deleted-test:
    defect: Nothing is written, and the test is deleted
    summary: |
      Why: packages are now ordered by what they need.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      test/main.test.js: null
      src/order.js: |
        // Keys are kept in the order of their insertion, which is the order of the build.
        export const buildOrder = (needs) => Object.keys(needs);
