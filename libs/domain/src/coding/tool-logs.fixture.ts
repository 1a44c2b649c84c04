/** What real tools printed for small projects with planted failures. Only the folders' names are changed. */
export const LOGS = {
  nodeSpec: `▶ cart
  ✔ starts empty (1.006351ms)
  ✖ adds tax (1.634424ms)
✖ cart (4.479556ms)
✖ rounds prices (0.217627ms)
⚠ later (0.367352ms) # TODO
ℹ tests 4
ℹ suites 1
ℹ pass 1
ℹ fail 2
ℹ cancelled 0
ℹ skipped 0
ℹ todo 1
ℹ duration_ms 200.882811

✖ failing tests:

test at cart.test.js:5:3
✖ adds tax (1.634424ms)
  AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  107 !== 108
  
      at TestContext.<anonymous> (/workspace/cart.test.js:5:31)
      at Test.runInAsyncScope (node:async_hooks:227:14)
      at Test.run (node:internal/test_runner/test:1306:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
      at Test.postRun (node:internal/test_runner/test:1447:19)
      at Test.run (node:internal/test_runner/test:1372:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1771:7)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 107,
    expected: 108,
    operator: 'strictEqual',
    diff: 'simple'
  }

test at cart.test.js:7:1
✖ rounds prices (0.217627ms)
  TypeError: price is not a number
      at TestContext.<anonymous> (/workspace/cart.test.js:7:37)
      at Test.runInAsyncScope (node:async_hooks:227:14)
      at Test.run (node:internal/test_runner/test:1306:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:897:18)
      at Suite.postRun (node:internal/test_runner/test:1447:19)
      at Suite.run (node:internal/test_runner/test:1786:10)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3)

test at cart.test.js:8:1
⚠ later (0.367352ms) # TODO
  AssertionError [ERR_ASSERTION]: not yet
      at TestContext.<anonymous> (/workspace/cart.test.js:8:44)
      at Test.runInAsyncScope (node:async_hooks:227:14)
      at Test.run (node:internal/test_runner/test:1306:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:897:18)
      at Test.postRun (node:internal/test_runner/test:1447:19)
      at Test.run (node:internal/test_runner/test:1372:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:897:7) {
    generatedMessage: false,
    code: 'ERR_ASSERTION',
    actual: undefined,
    expected: undefined,
    operator: 'fail',
    diff: 'simple'
  }
`,
  nodeTap: `TAP version 13
# Subtest: cart
    # Subtest: starts empty
    ok 1 - starts empty
      ---
      duration_ms: 1.155635
      type: 'test'
      ...
    # Subtest: adds tax
    not ok 2 - adds tax
      ---
      duration_ms: 1.661776
      type: 'test'
      location: '/workspace/cart.test.js:5:3'
      failureType: 'testCodeFailure'
      error: |-
        Expected values to be strictly equal:
        
        107 !== 108
        
      code: 'ERR_ASSERTION'
      name: 'AssertionError'
      expected: 108
      actual: 107
      operator: 'strictEqual'
      stack: |-
        TestContext.<anonymous> (/workspace/cart.test.js:5:31)
        Test.runInAsyncScope (node:async_hooks:227:14)
        Test.run (node:internal/test_runner/test:1306:25)
        Suite.processPendingSubtests (node:internal/test_runner/test:897:18)
        Test.postRun (node:internal/test_runner/test:1447:19)
        Test.run (node:internal/test_runner/test:1372:12)
        async Promise.all (index 0)
        async Suite.run (node:internal/test_runner/test:1771:7)
        async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3)
      ...
    1..2
not ok 1 - cart
  ---
  duration_ms: 4.48913
  type: 'suite'
  location: '/workspace/cart.test.js:3:1'
  failureType: 'subtestsFailed'
  error: '1 subtest failed'
  code: 'ERR_TEST_FAILURE'
  ...
# Subtest: rounds prices
not ok 2 - rounds prices
  ---
  duration_ms: 0.170516
  type: 'test'
  location: '/workspace/cart.test.js:7:1'
  failureType: 'testCodeFailure'
  error: 'price is not a number'
  code: 'ERR_TEST_FAILURE'
  name: 'TypeError'
  stack: |-
    TestContext.<anonymous> (/workspace/cart.test.js:7:37)
    Test.runInAsyncScope (node:async_hooks:227:14)
    Test.run (node:internal/test_runner/test:1306:25)
    Test.processPendingSubtests (node:internal/test_runner/test:897:18)
    Suite.postRun (node:internal/test_runner/test:1447:19)
    Suite.run (node:internal/test_runner/test:1786:10)
    async startSubtestAfterBootstrap (node:internal/test_runner/harness:385:3)
  ...
# Subtest: later
not ok 3 - later # TODO
  ---
  duration_ms: 0.23953
  type: 'test'
  location: '/workspace/cart.test.js:8:1'
  failureType: 'testCodeFailure'
  error: 'not yet'
  code: 'ERR_ASSERTION'
  name: 'AssertionError'
  operator: 'fail'
  stack: |-
    TestContext.<anonymous> (/workspace/cart.test.js:8:44)
    Test.runInAsyncScope (node:async_hooks:227:14)
    Test.run (node:internal/test_runner/test:1306:25)
    Test.processPendingSubtests (node:internal/test_runner/test:897:18)
    Test.postRun (node:internal/test_runner/test:1447:19)
    Test.run (node:internal/test_runner/test:1372:12)
    async Test.processPendingSubtests (node:internal/test_runner/test:897:7)
  ...
1..3
# tests 4
# suites 1
# pass 1
# fail 2
# cancelled 0
# skipped 0
# todo 1
# duration_ms 205.136228
`,
  jest: `  console.log
    a note

      at Object.log (cart.test.js:2:36)

FAIL ./cart.test.js
  cart
    ✓ starts empty (19 ms)
    ✕ adds tax (4 ms)

  ● cart › adds tax

    expect(received).toBe(expected) // Object.is equality

    Expected: 108
    Received: 107

      1 | describe('cart', () => {
      2 |   it('starts empty', () => console.log('a note'));
    > 3 |   it('adds tax', () => expect(107).toBe(108));
        |                                    ^
      4 | });
      5 |

      at Object.toBe (cart.test.js:3:36)

FAIL ./broken.test.js
  ● Test suite failed to run

    Cannot find module './gone' from 'broken.test.js'

    > 1 | require('./gone');
        | ^
      2 |

      at Resolver._throwModNotFoundError (node_modules/jest-resolve/build/index.js:1031:11)
      at Object.require (broken.test.js:1:1)

Test Suites: 2 failed, 2 total
Tests:       1 failed, 1 passed, 2 total
Snapshots:   0 total
Time:        0.66 s
Ran all test suites.
`,
  pytest: `============================= test session starts ==============================
platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
rootdir: /workspace
collected 3 items

test_cart.py .FE                                                         [100%]

==================================== ERRORS ====================================
_______________________ ERROR at setup of test_checkout ________________________

    @pytest.fixture
    def shop():
>       raise RuntimeError("no shop")
E       RuntimeError: no shop

test_cart.py:13: RuntimeError
=================================== FAILURES ===================================
___________________________ TestCart.test_tax[a - b] ___________________________

self = <test_cart.TestCart object at 0x7f571c79c490>, label = 'a - b'

    @pytest.mark.parametrize("label", ["a - b"])
    def test_tax(self, label):
>       assert 107 == 108
E       assert 107 == 108

test_cart.py:9: AssertionError
=========================== short test summary info ============================
FAILED test_cart.py::TestCart::test_tax[a - b] - assert 107 == 108
ERROR test_cart.py::test_checkout - RuntimeError: no shop
===================== 1 failed, 1 passed, 1 error in 0.04s =====================
`,
  unittest: `F
======================================================================
FAIL: test_tax (check_units.Cart.test_tax)
----------------------------------------------------------------------
Traceback (most recent call last):
  File "/workspace/check_units.py", line 4, in test_tax
    self.assertEqual(107, 108)
AssertionError: 107 != 108

----------------------------------------------------------------------
Ran 1 test in 0.001s

FAILED (failures=1)
`,
  go: `# shop/broken [shop/broken.test]
broken/b.go:2:23: undefined: missing
--- FAIL: TestTax (0.00s)
    --- FAIL: TestTax/reduced_rate (0.00s)
        cart_test.go:5: got 107, want 108
FAIL
FAIL	shop	0.003s
FAIL	shop/broken [build failed]
FAIL
`,
  cargo: `    Finished \`test\` profile [unoptimized + debuginfo] target(s) in 0.06s
     Running unittests src/lib.rs (target/debug/deps/shop-507999230d6984fa)

running 2 tests
test tests::adds_tax ... FAILED
test tests::empty ... ok

failures:

---- tests::adds_tax stdout ----

thread 'tests::adds_tax' (18067) panicked at src/lib.rs:6:21:
assertion \`left == right\` failed
  left: 107
 right: 108
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace


failures:
    tests::adds_tax

test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s

error: test failed, to rerun pass \`--lib\`
`,
  tsc: `cart.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.
`,
};
