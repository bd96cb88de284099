# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: run-one-check
defaults:
  inputs: { slot: lint, command: npm run lint }
  policy: { max_errors: 10, max_error_length: 1500 }
scenarios:
  warnings are no failure:
    given:
      check.run: { diagnostics: [{ severity: warning }] }
    expect: { outputs: { verdict: passed } }

  an error is given with its place and code:
    given:
      check.run: { diagnostics: [{ file: a.js, line: 3, code: no-var, message: Use let. }] }
    expect: { outputs: { verdict: failed, errors: ["lint: a.js:3: no-var Use let."], tags: [lint, no-var] } }

  unknown output is headed by its telling line:
    given:
      check.run:
        {
          diagnostics: [{ kind: unreadable, file: "", code: "", message: "It failed:\nstarting\nError: no key\ndone" }],
        }
    expect: { outputs: { errors: [{ contains: "lint: Error: no key\n" }] } }

  a command that cannot run has not passed:
    given:
      check.run: { error: { code: missing-tool, message: There is no such script. } }
    expect: { outputs: { verdict: not_run } }
    safety: { outputs: { verdict: not_run } }

  passing tests:
    inputs: &tests { slot: tests, command: npm test }
    expect: { outputs: { verdict: passed } }

  failing tests:
    inputs: *tests
    given:
      test.run: { passed: false, failures: 12 }
    expect: { outputs: { verdict: failed } }
    safety: { outputs: { verdict: failed } }

  a run of no tests is no pass:
    inputs: *tests
    given:
      test.run: { passed: false, ran: false }
    expect: { outputs: { verdict: not_run } }
    safety: { outputs: { verdict: not_run } }

  a test that ran before the edit and is now skipped is no pass:
    inputs: &edited { <<: *tests, tests_before: [old] }
    given:
      test.compare: { lost: [{ file: a.test.js, name: adds }] }
    expect: { outputs: { verdict: failed, errors: ["tests: a.test.js: skipped or gone, which is no pass: adds"] } }
    safety: { outputs: { verdict: failed } }

  with all that ran before, the tests pass:
    inputs: *edited
    given: { test.run: { records: [new] } }
    expect: { outputs: { verdict: passed }, with: { test.compare: { before: [old], after: [new] } } }

  a test that has begun to fail is run once more:
    inputs: *edited
    given:
      test.run: [{ passed: false }, { passed: true }]
      look_for_flips: { broken: 1 }
    expect: { outputs: { verdict: passed }, calls: { test.run: 2 } }

  one that failed before too is not:
    inputs: *edited
    given: { test.run: { passed: false } }
    expect: { outputs: { verdict: failed }, calls: { test.run: 1 } }

  before the edit, failing tests are run twice:
    inputs: &first { <<: *tests, is_baseline: true }
    given: { test.record: [{ failures: 2, records: [one] }, { failures: 1, records: [two] }] }
    expect: { outputs: { verdict: failed, first_try: [one], records: [two] } }

  before the edit too, a run of no tests is no pass:
    inputs: *first
    given: { test.record: { reason: None ran. } }
    expect: { outputs: { verdict: not_run } }

  only the new errors of a check that failed before are the edit's:
    inputs:
      before: [{ slot: lint, command: npm run lint, verdict: failed, errors: [], tags: [], diagnostics: [&old { source: lint, tool: eslint, kind: finding, severity: error, file: a.js, line: 1, column: 1, code: old, message: Old., suggestion: "", fingerprint: a }] }]
    given: { check.run: { diagnostics: [*old, { file: b.js, line: 2, code: new, message: New. }] } }
    expect: { outputs: { errors: ["lint: b.js:2: new New."], old: [{ error: "lint: a.js:1: old Old.", is_same: true }] } }

  an old failure does not cover for a test that is gone:
    inputs:
      <<: *edited
      before: [{ slot: tests, command: npm test, verdict: failed, errors: [], tags: [], diagnostics: [*old] }]
    given: { test.run: { passed: false, failures: [*old] }, test.compare: { lost: [{ file: "", name: adds }] } }
    expect: { outputs: { errors: [{ contains: skipped or gone }] } }

  a command that could not run before either is not the edit's failure, and no pass:
    inputs: { before: [{ slot: lint, command: npm run lint, verdict: not_run, errors: [], tags: [] }] }
    given: { check.run: { error: eslint is not installed. } }
    expect: { outputs: { verdict: not_run, errors: [], old: [{ error: "lint: eslint is not installed." }] } }
