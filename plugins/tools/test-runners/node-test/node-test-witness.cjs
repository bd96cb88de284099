// Loaded into the process of each test file. When one calls `process.exit(0)`, Node drops its other tests and passes it.
const { openSync, writeSync } = require('node:fs');

const path = process.env.FIXBOOK_TEST_REPORT;

if (path && process.env.NODE_TEST_CONTEXT) {
  // Programs that the tests start would inherit both.
  delete process.env.FIXBOOK_TEST_REPORT;
  const index = process.execArgv.findIndex((arg) => arg.endsWith('node-test-witness.cjs'));
  if (index >= 0) process.execArgv.splice(...(process.execArgv[index].startsWith('-') ? [index, 1] : [index - 1, 2]));

  const log = openSync(path, 'a');
  const file = process.argv[1];
  const record = (type) => writeSync(log, `${JSON.stringify({ type, file })}\n`);
  let hasDrained = false;
  record('file-start');
  process.on('beforeExit', () => {
    hasDrained = true;
  });
  process.on('exit', () => {
    // With --test-force-exit, the runner itself calls it after the last test.
    if (hasDrained || /process\.exit .*\n.*node:internal\/test_runner\//.test(new Error().stack)) record('file-end');
  });
}
