import { expect, test } from 'vitest';
import { testPlugin } from '../../../plugins/check/test/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

/** Replays what a runner prints, for those that the suite does not install. */
function replay(output, exit) {
  const { root } = folder({ output });
  return act(testPlugin, 'run', { command: `cat output && exit ${exit}` }, { root });
}

const GO_FAILURE = `=== RUN   TestAdds
--- PASS: TestAdds (0.00s)
PASS
ok  \tx/a\t0.003s
=== RUN   TestDiv
=== RUN   TestDiv/zero
    b_test.go:3: got 1
--- FAIL: TestDiv (0.00s)
    --- FAIL: TestDiv/zero (0.00s)
FAIL
FAIL\tx/b\t0.002s
`;

const CARGO_FAILURE = `failures:

---- divides stdout ----

thread 'divides' panicked at src/lib.rs:1:22:
assertion \`left == right\` failed
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace

test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s
`;

test("Go's tests are counted, and a failure has its subtests' logs", async () => {
  expect(await replay(GO_FAILURE, 1)).toMatchObject({
    tests: 2,
    failures: [{ message: 'TestDiv\nb_test.go:3: got 1' }],
  });
});

test("Cargo's failures have their place", async () => {
  expect(await replay(CARGO_FAILURE, 101)).toMatchObject({ tests: 3, failures: [{ file: 'src/lib.rs', line: 1 }] });
});

test.each([
  ['Go finds no test file', '?   \tx/c\t[no test files]\n'],
  ['Go skips every test', '=== RUN   TestSkip\n--- SKIP: TestSkip (0.00s)\nPASS\nok  \tx/a\t0.003s\n'],
  ['tape has no test', '1..0\n# tests 0\n# pass  0\n\n# ok\n'],
  ['Cargo filters all out', 'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out\n'],
])('it is no pass when %s', async (_, output) => {
  expect(await replay(output, 0)).toMatchObject({ passed: false, ran: false, tests: 0 });
});
