# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: verify-landing
defaults:
  inputs:
    landed: [{ inputs: {}, outputs: {} }]
scenarios:
  a given command decides alone:
    inputs: { command: make check }
    expect: { outcome: passed, never: test.run, with: { shell.run: { argv: [sh, -c, make check] } } }

  and says what it printed when it fails:
    inputs: { command: make check }
    given:
      shell.run: { ok: false, stderr: It broke. }
    expect: { outcome: failed, says: It broke. }

  findings get the tests of every slice that has landed:
    inputs: &findings
      policy: { slices_file: plan.yml }
      landed: [{ outputs: { files_changed: [a.js] } }, { outputs: { files_changed: [b.js, a.js] } }]
    given:
      run_slices: { outcome: passed }
    expect: { outcome: passed, with: { run_slices: { changed: [a.js, b.js] } } }

  and no tests are no pass for them:
    inputs: *findings
    given:
      run_slices: { outcome: not_run, outputs: { details: None ran. } }
    expect: { outcome: failed, says: None ran. }

  the checks of health-fix results are run once, together:
    inputs: &errors
      landed:
        - { inputs: { error_source: [tsc] }, outputs: { remaining: 0, blockers: [] } }
        - { inputs: { error_source: [eslint] }, outputs: { remaining: 0, blockers: [] } }
    given:
      check.run: { diagnostics: 0 }
    expect: { outcome: passed, calls: { check.run: 1 }, with: { check.run: { sources: [tsc, eslint] } } }

  and an error that is back is named:
    inputs: *errors
    given:
      check.run: { diagnostics: [{ file: a.ts, code: TS2322, severity: error }] }
    expect: { outcome: failed, says: a.ts TS2322 }

  errors that the base had are not back:
    inputs: &since
      landed: [{ inputs: { error_source: [tsc], since: main }, outputs: { remaining: 0, blockers: [] } }]
    given:
      measure-base: { outcome: measured, outputs: { measurement: { all: [] } } }
      check.run: { diagnostics: [{ fingerprint: old }] }
      check.compare: { old: [old] }
    expect: { outcome: passed }

  and without the base they all count:
    inputs: *since
    given:
      measure-base: { outcome: unmeasured }
      check.run: { diagnostics: 1 }
    expect: { outcome: failed }

  bug fixes get their own verification:
    inputs: &bugs
      landed: [{ outputs: { verification: { commands: {} } } }]
    given:
      run_verifications: { outcome: passed }
    expect: { outcome: passed }

  and its errors are told:
    inputs: *bugs
    given:
      run_verifications: { outcome: failed, outputs: { errors: ["lint: unused"] } }
    expect: { outcome: failed, says: "lint: unused" }

  anything else gets the project's tests:
    given:
      test.command: { command: npm test }
    expect: { outcome: passed, calls: { test.run: 1 } }

  which may fail:
    given:
      test.command: { command: npm test }
      test.run: { passed: false, output: 1 failing }
    expect: { outcome: failed, says: 1 failing }
    safety: { outcome: { not: passed } }

  with no runner nothing is checked:
    given:
      test.command: { command: null }
    expect: { outcome: not_checked }

  but tests that do not run keep a result from landing:
    given:
      test.command: { command: npm test }
      test.run: { passed: false, ran: false, reason: vitest is missing. }
    expect: { outcome: not_run, exit: 1, says: vitest is missing. }
    safety: { outcome: { not: passed } }
