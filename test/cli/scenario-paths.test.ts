import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const shelved = (files) =>
  folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`.fixbook/playbooks/${name}.yaml`, text])));

const STEPS = `
policy: { lint: false }
start: verify
states:
  verify:
    steps:
      - { name: build, do: shell.run, with: { script: make } }
      - { if: "!steps.build.ok", outcome: fail }
      - { do: file.exists, with: { path: out } }
    on_error: { say: It broke., to: done }
    next:
      made: { when: result.exists, to: lint }
      missing: { to: done }
  lint: { if: policy.lint, call: part, next: done }
  done: { outcome: pass }
after:
  verify: [{ do: shell.run, with: { script: date } }]
`;
const PART = 'start: a\nstates:\n  a: { call: choose-checks, next: done }\n  done: { outcome: pass }\n';

test('scenarios name the states that were written, and coverage speaks of steps and called playbooks', async () => {
  const project = shelved({
    main: STEPS,
    part: PART,
    'main.test': `playbook: main
scenarios:
  a state begins with its first step, and has the result of its last:
    given: { verify: { exists: true } }
    expect: { rules: [verify, build, file.exists, verify.made, done], calls: { verify: 1 }, never: lint, with: { verify: { path: out } } }
  until stops before the steps: { until: verify, expect: { never: shell.run } }
`,
    'main.failing.test': `playbook: main
scenarios:
  a state that is left early was reached:
    given: { build: { ok: false } }
    expect: { outcome: { not: [pass, error] }, calls: { verify: 1, build: 1 } }
`,
  });
  const { stdout, exit } = await fixbook(project, ['test', 'main', '--min-coverage', '100']);
  expect(stdout).toContain('3 passed, 0 failed');
  expect(stdout.match(/^\w.*(?= fired \()|(?<=never fired: ).*(?= \.fixbook)/gm)).toEqual([
    'main: 7 of 11 rules',
    'the `on_error` of verify',
    'verify.missing',
    'the `if` of lint being true',
    'lint.default',
    'part: 0 of 1 rule',
    'a.default',
  ]);
  expect(exit).toBe(1);
});

test('a failure in a loop shows the visit that went elsewhere for good, and names the others', async () => {
  const project = shelved({
    main: `
vars: { n: 0 }
start: loop
states:
  loop:
    do: shell.run
    with: { argv: [echo, "n\${{ vars.n }}"] }
    set: { n: "\${{ vars.n + 1 }}" }
    next:
      again: { when: vars.n < 3, to: loop }
      wanted: { when: vars.n == 4, to: done }
      gave_up: { to: done }
  done: { outcome: pass }
`,
    'main.test': `playbook: main
scenarios:
  rule: { expect: { rules: loop.wanted } }
  input: { expect: { with: { loop: [{}, { argv: [echo, other] }] } } }
  safety: { safety: { outcome: { not: pass } } }
`,
  });
  const { stdout, exit } = await fixbook(project, ['test', 'main']);
  expect(stdout).toMatch(/did not fire\.\n.*\n.*expected path here:\n\s+3 {2}loop .*gave_up → done/);
  expect(stdout).toContain('That was visit 3. Before, it took again at step 1, again at step 2.');
  expect(stdout).toMatch(/it was called here:\n\s+2 {2}loop/);
  expect(stdout).toMatch(/✗ safety \(safety\)\n.*It ended in "pass", which it must not\./);
  expect(exit).toBe(1);
});

test('a state that has steps and work of its own is reached once', async () => {
  const project = shelved({
    main: `start: verify
states:
  verify:
    steps: [{ if: "true", say: First. }]
    each: [a, b]
    do: file.exists
    with: { path: "\${{ item }}" }
    next: done
  done: { outcome: pass }
`,
    'main.test': `playbook: main
scenarios:
  once: { expect: { calls: { verify: 1, file.exists: 2 } } }
  twice: { expect: { rules: [verify, verify] } }
`,
  });
  const { stdout } = await fixbook(project, ['test', 'main']);
  expect(stdout).toMatch(/verify did not fire after verify.*1 passed, 1 failed/s);
});
