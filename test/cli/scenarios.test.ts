import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { retryProject } from './retry-playbook.ts';

const withScenarios = (scenarios, more = {}) =>
  folder({ ...retryProject, 's.test.yaml': `playbook: retry\nscenarios:\n${scenarios}`, ...more });

/** The first failure of each scenario, by its name. */
async function failuresOf(scenarios) {
  const { json } = await fixbook(withScenarios(scenarios), ['test', 's.test.yaml', '--json']);
  return Object.fromEntries(json.scenarios.map(({ name, failures }) => [name, failures[0]]));
}

const GIVES_UP = `  gives up:
    given:
      verify: [{ ok: false }]
    expect: { outcome: fail, exit: 1, says: Gave up, calls: { shell.run: 4 }, rules: [verify.again, verify.spent] }
`;

test('a scenario runs the real rules and touches nothing', async () => {
  const project = withScenarios(GIVES_UP);
  const before = project.contents();
  const { stdout, exit } = await fixbook(project, ['test', 's.test.yaml']);
  expect(stdout).toContain('1 passed, 0 failed');
  expect(exit).toBe(0);
  expect(project.contents()).toEqual(before);
});

test('a failure shows where the path left the expected one, with the facts', async () => {
  const project = withScenarios(
    '  wrong:\n    given:\n      shell.run: [{ ok: false }, { ok: true }]\n    expect:\n      rules: [verify.again, verify.spent]\n',
  );
  const { stdout, exit } = await fixbook(project, ['test', 's.test.yaml']);
  expect(stdout).toContain('s.test.yaml:7:29 verify.spent did not fire after verify.again.');
  expect(stdout).toMatch(
    /it left the expected path here:\n\s+2 {2}verify {2}shell.run {2}passed → done\n.*\n\s+✓ passed: result.ok is true/,
  );
  expect(exit).toBe(1);
});

test('every kind of expectation can fail', async () => {
  const failures = await failuresOf(`  outcome: { expect: { outcome: fail } }
  exit: { expect: { exit: 1 } }
  outputs: { expect: { outputs: { attempts: 2 } } }
  says: { expect: { says: Hello } }
  calls: { expect: { calls: { shell.run: 2 } } }
  never: { expect: { never: done } }
  with: { expect: { with: { shell.run: { script: { contains: rm } } } } }
  until: { until: gave_up }
  error: { given: { verify: { error: No disk. } }, expect: { outcome: pass } }
`);
  expect(Object.values(failures).map(({ message }) => message)).toEqual([
    'It ended in "pass", not in "fail".',
    'exit is 0, not 1.',
    'outputs.attempts is 0, not 2.',
    'It never said "Hello". It said:\n(nothing)',
    'shell.run was reached once, and not 2 times.',
    'done was reached once, and not 0 times.',
    'shell.run was not given this: script does not hold "rm".',
    'It ended in "pass" without reaching gave_up.',
    'No disk.',
  ]);
});

test('a scenario that could not have failed does fail', async () => {
  const failures = await failuresOf(`  empty: { given: { verify: { ok: true } } }
  unused: { given: { git.commit: { status: refused } }, expect: { outcome: pass } }
  left over: { given: { verify: [{ ok: true }, { ok: false }] }, expect: { outcome: pass } }
  misspelt: { expect: { never: verify.spnet } }
  wrong field: { given: { verify: { okay: false } }, expect: { outcome: pass } }
  wrong type: { given: { verify: { ok: "no" } }, expect: { outcome: pass } }
  wrong policy: { policy: { max_attempt: 1 }, expect: { outcome: pass } }
`);
  expect(failures).toMatchObject({
    empty: { code: 'no-expectation', line: 3 },
    unused: { code: 'unused-given', line: 4 },
    'left over': { message: 'Only 1 of the 2 results given for verify were used.' },
    misspelt: { code: 'unknown-name', hint: 'Did you mean "verify.spent"?' },
    'wrong field': { code: 'unknown-key', line: 7, column: 37 },
    'wrong type': { code: 'wrong-type', line: 8 },
    'wrong policy': { hint: 'Did you mean "max_attempts"?' },
  });
});

test('until stops early, and a scripted failure can be expected', async () => {
  const failures = await failuresOf(`  stops: { until: done, expect: { calls: { shell.run: 1 } } }
  fails: { given: { verify: { error: { code: no-disk } } }, expect: { outcome: error, error: no-disk } }
`);
  expect(failures).toEqual({ stops: undefined, fails: undefined });
});

test('a loop that nothing can end is stopped', async () => {
  const spin =
    'start: wait\nstates:\n  wait:\n    do: file.exists\n    with: { path: a }\n    next:\n      there: { when: result.exists, to: done }\n      again: { to: wait }\n  done: { outcome: pass }\n';
  const project = folder({
    'spin.yaml': spin,
    's.test.yaml':
      'playbook: ./spin.yaml\nscenarios:\n  spins: { given: { wait: { exists: false } }, expect: { outcome: pass } }\n',
  });
  expect((await fixbook(project, ['test', '.'])).stdout).toContain('spin goes round for ever, through "wait".');
});

test('coverage names each rule that never fired', async () => {
  const project = withScenarios(GIVES_UP);
  const { stdout, exit } = await fixbook(project, ['test', 's.test.yaml', '--coverage']);
  expect(stdout).toContain(
    'retry: 2 of 3 rules fired (66%)\n  never fired: verify.passed .fixbook/playbooks/retry.yaml:15:7',
  );
  expect(exit).toBe(0);
  expect((await fixbook(project, ['test', 's.test.yaml', '--min-coverage', '100'])).exit).toBe(1);
});

test("built-in scenarios run against the project's override, which can replace one that it means to change", async () => {
  const project = folder({
    '.fixbook/playbooks/choose-checks.yaml':
      'extends: choose-checks\nstates:\n  detect:\n    next:\n      scripts: null\n',
  });
  const calm = await fixbook(project, ['test', 'choose-checks']);
  expect(calm.stdout).toMatch(
    /✓ choose-checks \(built-in\) \d+ scenarios, 1 changed\n {2}~ with no checker, the usual/,
  );
  expect(calm.stdout).toMatch(/\d+ passed, 0 failed, 1 changed\n$/);
  expect(calm.exit).toBe(0);
  const before = await fixbook(project, ['test', 'choose-checks', '--strict']);
  expect(before.stdout).toContain('✗ with no checker, the usual scripts are run');
  expect(before.exit).toBe(1);

  project.write({
    '.fixbook/playbooks/choose-checks.test.yaml':
      'playbook: choose-checks\nscenarios:\n  with no checker, the usual scripts are run: null\n',
  });
  expect((await fixbook(project, ['test', 'choose-checks', '--strict'])).exit).toBe(0);
});

test('a BOM, CRLF, anchors and a .yml name change nothing', async () => {
  const text = `playbook: retry\nscenarios:\n${GIVES_UP.replace('gives up:', 'gives up: &base')}  again: { <<: *base }\n`;
  const project = folder({ ...retryProject, '.fixbook/s.test.yml': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  expect((await fixbook(project, ['test', '.fixbook', '--json'])).json).toMatchObject({ passed: 2, failed: 0 });
});

test.each([
  ['a tab', '\tone: { expect: { outcome: pass } }\n', 'yaml-tab', 3],
  ['a duplicate', '  one: { expect: { outcome: pass } }\n  one: { expect: { outcome: fail } }\n', 'duplicate-key', 4],
  ['an unknown key', '  one: { expects: { outcome: pass } }\n', 'unknown-key', 3],
])('%s in a scenario file is an error with its line', async (_, scenarios, code, line) => {
  const { json, exit } = await fixbook(withScenarios(scenarios), ['test', 's.test.yaml', '--json']);
  expect(json.error.problems[0]).toMatchObject({ code, line });
  expect(exit).toBe(2);
});

test('simulate shows each step with its facts, under the policy that it is given', async () => {
  const project = withScenarios(GIVES_UP);
  const { stdout, exit } = await fixbook(project, [
    'simulate',
    'retry',
    '--scenario',
    's.test.yaml',
    '--set',
    'max_attempts=1',
    '--steps',
  ]);
  expect(stdout).toContain('✓ spent: vars.attempt (1) >= policy.max_attempts (1) is true');
  expect(stdout).toContain('It ends in fail (exit 1) after 3 steps.');
  expect(stdout).toContain('shell.run was reached 2 times, and not 4 times.');
  expect(exit).toBe(1);
});

test("the manual's scenario passes", async () => {
  const manual = await import('node:fs').then(({ readFileSync }) =>
    readFileSync(new URL('../../docs/workbench.md', import.meta.url), 'utf8'),
  );
  const project = folder({ 's.test.yaml': /```yaml\n(.*?)```/s.exec(manual)[1] });
  expect((await fixbook(project, ['test', 's.test.yaml', '--json'])).json).toMatchObject({ passed: 1, failed: 0 });
});
