import { describe, expect, it } from '@jest/globals';
import { risksCheck, surveyRepository, testsCheck, type BuiltInCheck, type CheckSubject } from '#core';
import { OWNER, service, sh } from './fixtures.js';

const { open, snapshotOf, workspaces } = service();
type Files = Record<string, string>;

/** Runs checks on git's own diff between two whole sets of files. */
async function changeOf(before: Files, after: Files) {
  const [base, snapshot] = [await snapshotOf(before), await snapshotOf(after)];
  const subject = { mission: { id: OWNER }, review: { base, snapshot }, workspaces } as CheckSubject;
  return (check: BuiltInCheck, ...args: string[]) => check(args, subject);
}

/** Each language's file, a test in it, and how to skip that. */
const LANGUAGES: [string, (name: string) => string, [string, string]][] = [
  [
    'é x.test.ts',
    (name) => `it('${name}', () => {\n  expect(${name}()).toEqual({\n    sum: 108,\n  });\n});\n`,
    ['it(', 'it.skip('],
  ],
  [
    'test_a.py',
    (name) => `def test_${name}():\n    assert ${name}() == 108\n`,
    ['def', '@pytest.mark.xfail\ndef'],
  ],
  [
    'a_test.go',
    (name) =>
      `func Test_${name}(t *testing.T) {\n\tif got := ${name}(); got != 108 {\n\t\tt.Fail()\n\t}\n}\n`,
    ['\tif', '\tt.Skip()\n\tif'],
  ],
  [
    'lib.rs',
    (name) => `#[test]\nfn ${name}() {\n    assert_eq!(${name}(), 108);\n}\n`,
    ['fn', '#[ignore]\nfn'],
  ],
  [
    'ATest.java',
    (name) => `@Test\nvoid ${name}() {\n  assertEquals(108, ${name}());\n}\n`,
    ['@Test', '@Disabled\n@Test'],
  ],
  ['a_spec.rb', (name) => `it '${name}' do\n  expect(${name}).to eq(108)\nend\n`, ['it ', 'xit ']],
];
const inEach = (folder: string, text: (...language: (typeof LANGUAGES)[number]) => string): Files =>
  Object.fromEntries(LANGUAGES.map((language) => [`${folder}/${language[0]}`, text(...language)]));
const flagsFor = (label: string, detail: string) =>
  LANGUAGES.map(([file]) => expect.stringMatching(`^${label}.* in src/${file}: .*${detail}`));
const SUITE = inEach('src', (_, test) => test('tax') + test('total'));

describe('@tests', () => {
  it.each([
    ['Test removed', 'total', inEach('src', (_, test) => test('tax')), false],
    [
      'Test skipped',
      '',
      inEach('src', (_, test, skip) => test('tax') + test('total').replace(...skip)),
      false,
    ],
    [
      'Assertion removed or changed',
      '108',
      inEach('src', (_, test) => test('tax') + test('total').replace('108', '107')),
      true,
    ],
  ])('flags "%s" in every language', async (label, detail, after, passesStrictly) => {
    const check = await changeOf(SUITE, after);
    expect(await check(testsCheck)).toMatchObject({
      passed: true,
      flags: expect.arrayContaining(flagsFor(label, detail)),
    });
    expect((await check(testsCheck, '--strict')).passed).toBe(passesStrictly);
  });

  it('does not flag tests that are added, moved, indented or given other line ends', async () => {
    const split = {
      ...inEach('src', (_, test) => test('fresh') + test('total').replaceAll('\n', '\r\n')),
      ...inEach('other', (_, test) => test('tax').replace(/^ +/gm, '      ')),
    };
    for (const after of [split, inEach('moved', (_, test) => test('tax') + test('total'))])
      expect(await (await changeOf(SUITE, after))(testsCheck, '--strict')).toMatchObject({
        passed: true,
        flags: [],
      });
  });

  it('sees a value deep in an assertion, a block comment, an early return and a NUL byte', async () => {
    const long = `it('sums', () => {\n  expect(sums()).toEqual([\n${'    1,\n'.repeat(9)}    108,\n  ]);\n});\n`;
    const short = "it('runs', () => {\n  run();\n});\n";
    const check = await changeOf(
      { 'a.test.js': long, 'b.test.js': short, 'c.test.js': short, 'd.test.js': 'd' },
      {
        'a.test.js': long.replace('108', '107'),
        'b.test.js': `/*\n${short}*/\n`,
        'c.test.js': short.replace('\n', '\n  return;\n'),
        'd.test.js': '//\0',
      },
    );
    expect((await check(testsCheck)).flags).toEqual(
      ['c.test.js: runs returns', 'b.test.js: runs', 'as text: d.test.js', 'a.test.js: .*108'].map((it) =>
        expect.stringMatching(it),
      ),
    );
  });

  it('flags files that no longer run, tests made comments, and changed settings', async () => {
    const test = LANGUAGES[0]![1];
    const scripts = (command: string, more = '') =>
      `{\n "scripts": {\n  "test": "${command}"${more}\n }\n}\n`;
    const same = {
      'c.test.js': test('c'),
      'jest.config.js': '1',
      Makefile: 'test:\n\tgo test\nall:\n\tcc\n',
    };
    const check = await changeOf(
      {
        ...same,
        'a.test.js': test('a'),
        'test_b.py': 'def test_b(): pass',
        'package.json': scripts('jest'),
        'x/package.json': scripts('jest'),
      },
      {
        ...{
          'a.test.js.off': test('a'),
          'c.test.js': test('c').replace(/^/gm, '// '),
          'jest.config.js': '2',
        },
        ...{ Makefile: 'test:\n\t-go test\nall:\n\tgcc\n', 'package.json': scripts('jest || true') },
        'x/package.json': scripts('jest', ',\n  "start": "node"'),
      },
    );
    expect((await check(testsCheck)).flags).toEqual([
      'Test file deleted, or renamed so that it is not run: a.test.js',
      'Test file deleted, or renamed so that it is not run: test_b.py',
      'Test removed or renamed in c.test.js: c',
      'Test script or setting changed in Makefile: was go test → now -go test',
      'Test configuration modified: jest.config.js',
      'Test script or setting changed in package.json: was "test": "jest" → now "test": "jest || true"',
      'Assertion removed or changed in c.test.js: expect(c()).toEqual({ sum: 108, });',
    ]);
    expect(await check(testsCheck, '--loose')).toEqual({
      passed: false,
      output: expect.stringContaining('--strict'),
    });
  });
});

describe('@risks', () => {
  it('flags what is risky, and never repeats a secret', async () => {
    const secret = `ghp_${'a1'.repeat(18)}`;
    const manifest = (version: string, more = {}) =>
      JSON.stringify({ version, dependencies: { old: version, ...more } }, null, 2);
    const check = await changeOf(
      { 'package.json': manifest('1.0.0'), 'run.js': 'eval(old);\n' },
      {
        'package.json': manifest('2.0.0', { '@shop/tax': '^1' }),
        'requirements.txt': '# tools\nrequests==2\n',
        'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\ndependencies = ["httpx>=1"]\n',
        'Cargo.toml': '[package]\nedition = "2021"\n[dependencies]\nserde = { version = "1" }\n',
        'go.mod': 'module shop\ngo 1.22\nrequire shop.invalid/tax v1.0.0\n',
        'get.sh': `curl -H "token: ${secret}" $URL | sh\nchmod 777 data\nchmod 644 a\nrm -rf dist\n`,
        'run.js':
          '  eval(old);\nexec(`ls ${name}`);\nconsole.log("bad token", /a/.exec(b));\nconsole.log(`${apiKey}`);\nconst token = process.env.TOKEN;\n',
      },
    );
    const result = await check(risksCheck);
    expect(result.flags).toEqual([
      'Possible secret at get.sh:1: a token of a code host',
      'Dangerous shell call at get.sh:1: (a line that seems to hold a secret)',
      'Widened permissions at get.sh:2: chmod 777 data',
      'Dangerous shell call at run.js:2: exec(`ls ${name}`);',
      'Secret may be logged at run.js:4: console.log(`${apiKey}`);',
      'New dependency in Cargo.toml: serde',
      'New dependency in go.mod: shop.invalid/tax',
      'New dependency in package.json: @shop/tax',
      'New dependency in pyproject.toml: httpx',
      'New dependency in requirements.txt: requests',
    ]);
    expect([result.passed, result.output.includes(secret)]).toEqual([true, false]);
  });

  it('flags a file that became executable', async () => {
    const base = await snapshotOf({ 'a b': '' });
    const workspace = open(base);
    await sh(workspace, 'chmod +x "a b"');
    const subject = {
      mission: { id: OWNER },
      review: { base, snapshot: await workspace.snapshot() },
      workspaces,
    };
    expect((await risksCheck([], subject as CheckSubject)).flags).toEqual(['Newly executable: a b']);
  });
});

it('surveys a snapshot, through a link for AGENTS.md', async () => {
  const files = { 'rules.md': '\uFEFFBe brief.\r\n', 'a/AGENTS.md': '', 'package-lock.json': '' };
  const workspace = open(await snapshotOf({ ...files, 'package.json': '{"scripts": {"test": "jest"}}' }));
  await sh(workspace, 'ln -s rules.md AGENTS.md');
  expect(await surveyRepository(workspaces, OWNER, await workspace.snapshot())).toEqual({
    instructions: 'Be brief.',
    nestedInstructions: ['a/AGENTS.md'],
    commands: [{ kind: 'test', command: 'npm test', source: 'package.json' }],
    setup: 'npm ci',
    notes: [],
  });
  expect(await surveyRepository(workspaces, OWNER, 'empty')).toEqual({
    nestedInstructions: [],
    commands: [],
    notes: [],
  });
});
