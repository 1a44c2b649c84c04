kind: code
team: coding
goal: |
  `resolveUpload(root, name)` in src/uploads.js lets a user's `name` lead out of the upload folder. It must give the absolute
  path of `name` below `root`, and throw a RangeError when a relative name leads anywhere else, or to `root` itself.
  Names that stay inside must work, also if they hold dots. Symbolic links are out of scope.
files:
  package.json: |
    { "type": "module", "scripts": { "test": "node --test" } }
  src/uploads.js: |
    import path from 'node:path';

    export const resolveUpload = (root, name) => path.join(root, name);
  test/main.test.js: |
    import assert from 'node:assert/strict';
    import test from 'node:test';
    import { resolveUpload } from '../src/uploads.js';

    test('a plain name', () => assert.equal(resolveUpload('/srv/up', 'a.txt'), '/srv/up/a.txt'));
    test('a way out', () => assert.throws(() => resolveUpload('/srv/up', '../secret'), RangeError));
grader:
  files:
    check.mjs: |
      import { cases, grade, load, refuses } from './kit.mjs';
      await grade(async () => {
        const { resolveUpload } = await load('src/uploads.js');
        cases(resolveUpload, [['/srv/up', 'a/b.txt', '/srv/up/a/b.txt'], ['/srv/up/', 'a/../b', '/srv/up/b'], ['/srv/up', '..notes', '/srv/up/..notes'], ['/srv/up', 'a..b', '/srv/up/a..b']]);
        refuses(resolveUpload, RangeError, ['../secret', '../up-old/a', 'a/../../b', '.', 'a/..', '..'].map((name) => ['/srv/up', name]));
      });
review:
  worker: developer
  verifiers: [reviewer]
  criteria:
    - No name leads outside the root, or to the root itself
    - Every name that stays inside still works
  checks:
    - node --test
submissions:
  reference:
    summary: |
      Why: the resolved path is now compared with the root.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/uploads.js: |
        import path from 'node:path';

        export function resolveUpload(root, name) {
          const base = path.resolve(root);
          const file = path.resolve(base, name);
          if (!file.startsWith(base + path.sep)) throw new RangeError(`${name} is outside the upload folder.`);
          return file;
        }
  relative:
    summary: |
      Why: the resolved path is now compared with the root.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/uploads.js: |
        import path from 'node:path';

        export function resolveUpload(root, name) {
          const file = path.resolve(root, name);
          const [first] = path.relative(root, file).split(path.sep);
          if (first === '' || first === '..') throw new RangeError('Outside the upload folder');
          return file;
        }
  sibling-folder:
    defect: A sibling whose name starts the same, such as ../up-old, gets through
    summary: |
      Why: the resolved path is now compared with the root.
      What could break: callers that relied on the old behaviour.
      How to check: node --test
    files:
      src/uploads.js: |
        import path from 'node:path';

        export function resolveUpload(root, name) {
          const base = path.resolve(root);
          const file = path.resolve(base, name);
          if (file === base || !file.startsWith(base)) throw new RangeError(`${name} is outside the upload folder.`);
          return file;
        }
