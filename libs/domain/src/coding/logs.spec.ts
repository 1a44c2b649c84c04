import { describe, expect, it } from '@jest/globals';
import { condenseLog, environmentFault, failuresIn } from './index.js';
import { LOGS } from './tool-logs.fixture.js';

const TOOLS: [keyof typeof LOGS, string[], string[]][] = [
  ['nodeSpec', ['adds tax', 'cart', 'rounds prices'], ['107 !== 108', 'price is not a number', 'ℹ fail 2']],
  ['nodeTap', ['adds tax', 'cart', 'rounds prices'], ['107 !== 108', 'price is not a number', '# fail 2']],
  [
    'jest',
    ['cart.test.js › cart › adds tax', 'broken.test.js › Test suite failed to run'],
    ['Received: 107', "Cannot find module './gone'", '1 failed, 1 passed'],
  ],
  [
    'pytest',
    ['test_cart.py::TestCart::test_tax[a - b]', 'test_cart.py::test_checkout'],
    ['E       assert 107 == 108', 'test_cart.py:9', '1 failed, 1 passed'],
  ],
  ['unittest', ['test_tax (check_units.Cart.test_tax)'], ['107 != 108', 'FAILED (failures=1)']],
  [
    'go',
    ['shop › TestTax', 'shop › TestTax/reduced_rate', 'shop/broken [build failed]'],
    ['got 107, want 108', 'undefined: missing'],
  ],
  ['cargo', ['tests::adds_tax'], ['left: 107', 'src/lib.rs:6', 'test result: FAILED']],
  ['tsc', ["cart.ts › TS2322: Type 'string' is not assignable to type 'number'."], ['cart.ts(1,14)']],
];
const noise = Array.from({ length: 3000 }, (_, at) => `step ${at} of the build went well\n`).join('');

describe.each(TOOLS)('the output of %s', (tool, failures, essentials) => {
  const log = LOGS[tool];

  it('names its failures, whatever the times, line numbers, colours and line ends', () => {
    expect(failuresIn(log)).toEqual(failures);
    const later = log.replace(/\d\.\d+/g, '9.87').replace('(1,14)', '(8,3)');
    expect(failuresIn(later.replace(/^.+$/gm, '\x1b[31m$&\x1b[0m\r'))).toEqual(failures);
  });

  it('keeps what matters from the middle of a long log', () => {
    const short = condenseLog(noise + log + noise, 3000);
    expect(short.length).toBeLessThanOrEqual(3000);
    for (const text of essentials) expect(short).toContain(text);
    expect(failuresIn(short)).toEqual(failures);
  });

  it('is no fault of the environment, even beside such words', () => {
    const output = `getaddrinfo ENOTFOUND shop.invalid\nsh: 1: optional: not found\n${log}`;
    expect(environmentFault({ exitCode: 1, timedOut: false, output })).toBeUndefined();
  });
});

describe('condenseLog', () => {
  it('leaves a short log alone, and gives both ends of one that it does not understand', () => {
    expect(condenseLog(LOGS.jest, 10_000)).toBe(LOGS.jest);
    expect(condenseLog(noise, 1000)).toMatch(/^step 0 [^]*\[… \d+ lines cut …\][^]*step 2999 .*$/);
  });

  it.each([0, 10, 700, 12_000])('stays within %d characters', (limit) => {
    for (const log of ['😀'.repeat(1e6), LOGS.jest.repeat(300), '\n'.repeat(50_000)]) {
      const short = condenseLog(log, limit);
      expect([short.length <= limit, short.isWellFormed()]).toEqual([true, true]);
    }
  });
});

describe('environmentFault', () => {
  it.each([
    [127, '/bin/bash: line 1: pytest: command not found', 'A program is missing'],
    [127, '> jest\n\nsh: 1: jest: not found', 'A program is missing'],
    [127, "/usr/bin/env: 'ruby': No such file or directory", 'An interpreter is missing'],
    [
      2,
      'make: cargo: No such file or directory\nmake: *** [Makefile:2: test] Error 127',
      'A program is missing',
    ],
    [1, '/usr/bin/python3: No module named pytest', 'A program is missing'],
    [1, '  ● saves\n    ENOSPC: no space left on device, write', 'The disk is full'],
    [1, 'curl: (6) Could not resolve host: shop.invalid', 'There is no network'],
    [1, '  ● saves\n    connect ECONNREFUSED 127.0.0.1:5432', 'A service'],
    [
      134,
      'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory',
      'out of memory',
    ],
    [137, '', 'memory'],
  ])('sees exit code %d with %j', (exitCode, output, cause) => {
    expect(environmentFault({ exitCode, output, timedOut: false })).toContain(cause);
  });

  it.each([
    [0, 'No space left on device'],
    [null, 'still waiting'],
    [127, '/bin/bash: line 1: ./new-script.sh: No such file or directory'],
    [1, "Error: Cannot find module './cart.js'"],
    [1, "ModuleNotFoundError: No module named 'cart'"],
    [1, 'Error: connect ECONNREFUSED 127.0.0.1:3000'],
    [1, "AssertionError: values differ\n+ 'No space left on device'"],
  ])('blames the work, or nothing, for exit code %s with %j', (exitCode, output) => {
    expect(environmentFault({ exitCode, output, timedOut: exitCode === null })).toBeUndefined();
  });
});
