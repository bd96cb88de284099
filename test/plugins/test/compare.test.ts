import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testPlugin } from '../../../plugins/check/test/index.js';
import { runPlaybook } from '../../../runtime/index.js';
import { act } from '../../support/act.js';
import { folder, repository } from '../../support/project.js';
import { needs } from '../../support/tools.js';

const JUNIT = { checks: { test: { run: 'cat report.xml', format: 'junit' } } };
const ENDINGS = { '+': '', '-': '<failure message="no"/>', '?': '<skipped/>' };
const NOTHING = { broken: [], mended: [], lost: [], flaky: [] };

/** `+a.js:adds` passed, `-` failed and `?` was skipped. */
function junit(tests) {
  const cases = tests.map((one) => {
    const [, ending, file, name] = /^(.)([^:]*):(.*)/.exec(one);
    return `<testcase file="${file}" name="${name}">${ENDINGS[ending]}</testcase>`;
  });
  return `<testsuite>${cases.join('')}</testsuite>`;
}

/** Runs the tests on each state of the files in turn, and gives what the last comparison found. */
async function changesOver(states, config) {
  const { root, write } = folder();
  let result = { records: [] };
  for (const files of states) {
    write(files);
    const { records: after } = await act(testPlugin, 'record', {}, { root, config });
    result = await act(testPlugin, 'compare', { before: result.records, after }, { root });
  }
  const short = ({ file, name }) => `${file}:${name}`;
  return Object.fromEntries(Object.keys(NOTHING).map((key) => [key, result[key].map(short)]));
}

test.each([
  ['flips', ['+a:x, -a:y, -a:z', '-a:x, +a:y, -a:z'], { broken: ['a:x'], mended: ['a:y'] }],
  ['a skip', ['-a:x, +a:y, +a:z', '?a:x, ?a:y, +a:z'], { lost: ['a:x', 'a:y'] }],
  ['a skip beside a new test', ['-a:x', '?a:x, +a:y'], { lost: ['a:x'] }],
  ['a new test, and one that was never run', ['?a:x, ?a:y, +a:z', '-a:x, -b:new, +a:z'], {}],
  ['a deletion', ['-a:x, +b:y', '+b:y, +c:other'], { lost: ['a:x'] }],
  ['a new name', ['+a:x, -a:y, +a:z', '-a:x2, +a:y2, +a:z'], { broken: ['a:x2'], mended: ['a:y2'] }],
  ['a new file', ['+a:x, +a:sum > y, +a:m.T.test_z', '+b:x, +b:add > y, +b:n.T.test_z'], {}],
  ['two for one', ['-a:x, +a:y', '+a:z'], { lost: ['a:x'] }],
  ['one of two namesakes', ['-a:x, +a:x', '+a:x'], { lost: ['a:x'] }],
  ['a file as one test', ['-a.js:x', '+a.js:a.js'], { lost: ['a.js:x'] }],
  ['a stop at the first failure', ['+a:x, +a:y, -b:z', '-a:x'], { broken: ['a:x'] }],
  ['a run that gets further', ['-a:x', '+a:x, -b:y'], { mended: ['a:x'] }],
  [
    'what was not reached is remembered',
    ['+a:x, +b:y, +c:z', '-a:x', '+a:x, -b:y'],
    { mended: ['a:x'], broken: ['b:y'] },
  ],
  ['a deletion before the failure', ['+a:x, +b:y, -c:z', '+b:y, -c:z'], { lost: ['a:x'] }],
  ['a parent that fails', ['+a:T/sub, +a:T, +b:y', '-a:T, +b:y'], { broken: ['a:T'] }],
])('%s', async (_, runs, expected) => {
  const states = runs.map((tests) => ({ 'report.xml': junit(tests.split(', ')) }));
  expect(await changesOver(states, JUNIT)).toEqual({ ...NOTHING, ...expected });
});

const FAILING = 'FAILED test_a.py::test_a - assert 0\n1 failed, 1 passed in 0.1s';
const fewer = (count) => ({ lost: [`:${count} of the 2 that \`cat out; exit $(cat code)\` ran`] });

test.each([
  ['fails', ['2 passed in 0.1s', FAILING], { broken: ['test_a.py:test_a'] }],
  ['passes', [FAILING, '2 passed in 0.1s'], { mended: ['test_a.py:test_a'] }],
  ['skips one', [FAILING, '1 passed, 1 skipped in 0.1s'], fewer(1)],
  ['falls silent', [FAILING, ''], fewer(2)],
  ['counts a file', ['ok 1 - x\nok 2 - y\n# pass 2', 'ok 1 - /p/a.test.js\n# pass 1'], fewer(2)],
])('a runner that cannot list its tests %s', async (_, outputs, expected) => {
  const states = outputs.map((out) => ({ out: `${out}\n`, code: out === FAILING ? '1' : '0' }));
  const config = { checks: { test: 'cat out; exit $(cat code)' } };
  expect(await changesOver(states, config)).toEqual({ ...NOTHING, ...expected });
});

test.each(['==== test session starts ====\ncollected 2 items\n\ntest_a.py .', 'running 2 tests\ntest a ... ok'])(
  'a whole command that begins its tests and exits 0 with no summary is no pass',
  async (out) => {
    const { root } = folder({ out });
    const { passed, failures } = await act(testPlugin, 'run', { command: 'cat out' }, { root });
    expect(passed).toBe(false);
    expect(failures[0].message).toContain('ended before all of its tests had run');
  },
);

needs('pytest')('code that ends the process as it is imported loses the tests, once', async () => {
  const tests = { 'test_a.py': 'import calc\ndef test_a(): assert 0\n' };
  const [sound, exits] = [{ ...tests, 'calc.py': '' }, { 'calc.py': 'import os\nos._exit(0)\n' }];
  const config = { checks: { test: 'pytest' } };
  expect(await changesOver([sound, exits], config)).toEqual({ ...NOTHING, lost: ['test_a.py:test_a'] });
  expect(await changesOver([sound, exits, exits], config)).toEqual(NOTHING);
});

test('an id that is no record is refused', async () => {
  await expect(act(testPlugin, 'compare', { before: ['../x'], after: [] }, folder())).rejects.toMatchObject({
    code: 'unknown-test-record',
  });
});

/** Measures, runs each script as an edit and measures again, and gives the last measurement. */
async function measured(project, edits) {
  const checks = `sources: [lint, test], plan: "\${{ steps.plan.outputs.plan }}"`;
  const states = edits.map(
    (script, index) => `
  edit${index}: { do: shell.run, with: { script: ${JSON.stringify(script)} }, next: measure${index} }
  measure${index}:
    call: measure-errors
    with: { ${checks}, changed: [any], previous: "\${{ vars.now }}", with_tests: ${index > 0} }
    set: { now: "\${{ result.outputs }}" }
    next: ${index + 1 < edits.length ? `edit${index + 1}` : 'done'}`,
  );
  project.write({
    '.fixbook/playbooks/main.yaml': `vars: { now: null }
start: plan
states:
  plan: { call: choose-checks, with: { discover: true }, next: first }
  first: { call: measure-errors, with: { ${checks} }, set: { now: "\${{ result.outputs }}" }, next: edit0 }${states.join('')}
  done: { outcome: pass, outputs: { now: "\${{ vars.now }}" } }`,
  });
  const { run, outputs, message } = await runPlaybook('main', { cwd: project.root });
  expect(outputs.now, message).toBeDefined();
  return { ...outputs.now, journal: project.path(`.git/fixbook/runs/${run}/journal.jsonl`) };
}

test('measure-errors runs only the job that flipped again, and tells flaky from broken', async () => {
  // The first measurement has a failure, so it runs the tests twice.
  const project = repository({
    '.fixbook/config.yaml': 'checks: { lint: printf x >> linted, test: node --test a.test.js }',
    'a.test.js': `const { test } = require('node:test'), fs = require('node:fs');
      fs.appendFileSync('runs', 'x');
      const run = fs.readFileSync('runs').length;
      test('sometimes', () => { if (run === 3) throw new Error('late'); });
      test('breaks', () => { if (run > 2) throw new Error('no'); });
      test('skips', { skip: run > 2 }, () => { throw new Error('no'); });`,
  });
  expect(await measured(project, ['true'])).toMatchObject({
    flaky_tests: [{ file: 'a.test.js', name: 'sometimes' }],
    broken_tests: [{ name: 'breaks' }],
    lost_tests: [{ name: 'skips' }],
    mended_tests: [],
    errors: [{ message: expect.stringMatching(/^breaks/) }],
    tests_run: true,
    partial: false,
  });
  expect([project.read('linted'), project.read('runs')]).toEqual(['xx', 'xxxx']);
});

test('20,000 tests outlast a measurement that puts them off, and stay out of the journal', async () => {
  const tests = Array.from({ length: 20_000 }, (_, index) => `+f${index % 500}.js:case ${index}`);
  const project = repository({
    '.fixbook/config.yaml': JSON.stringify({ checks: { lint: '! cat complaint', ...JUNIT.checks } }),
    'report.xml': junit(tests),
    'later.xml': junit(['-f0.js:case 0', ...tests.slice(1)]),
  });
  const now = await measured(project, ['echo a.js:1: bad > complaint', 'cp later.xml report.xml']);
  expect(now).toMatchObject({ broken_tests: [{ file: 'f0.js', name: 'case 0' }], lost_tests: [] });
  expect(readFileSync(now.journal, 'utf8').match(/"deferred":true/)).not.toBeNull();
  expect(statSync(now.journal).size).toBeLessThan(100_000);
});
