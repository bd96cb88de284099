# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: gate
defaults:
  inputs: { error_source: [tsc] }
  given:
    measure-base:
      outcome: measured
      outputs:
        measurement: &nothing { sources: [tsc], all: [], errors: [], hiding: [], jobs: [], tests: [], unchecked: 0, rank: [0, 0, 0] }
        terms: terms
    check.run: { diagnostics: [] }
    git.base: { files: [src/a.ts] }
scenarios:
  nothing is run when nothing has changed:
    given:
      git.base: { files: [] }
    expect: { outcome: pass, says: Nothing has changed, never: [check.run, change.inspect] }

  a clean change passes, and its measurement serves as the next base:
    expect: { outcome: pass, exit: 0, outputs: { findings: [], checked: [tsc] }, calls: { check.remember: 1 } }

  a measurement that cannot be kept changes no verdict:
    given:
      check.remember: { error: No room. }
    expect: { outcome: pass, says: No room. }

  a new error fails, and an old one does not count:
    given:
      check.run: { diagnostics: [{ fingerprint: old }, { fingerprint: new, file: src/b.ts, line: 3, suggestion: "" }] }
      check.compare: { old: [old] }
    expect:
      outputs:
        old_errors: 1
        findings: [{ rule: new_error, level: fail, file: src/b.ts, line: 3, remedy: { contains: did not touch } }]
    safety: { outcome: { not: pass } }

  a test that fails now fails the change:
    given:
      check.run: { diagnostics: [{ kind: test }] }
    expect: { outcome: fail, exit: 1, outputs: { findings: [{ rule: failing_test }] } }

  a test that no longer runs fails the change:
    given:
      test.compare: { lost: [{ file: test/a.test.ts, name: adds }] }
    expect: { outcome: fail, outputs: { findings: [{ rule: lost_test, message: { contains: adds } }] } }

  a skip that is allowed covers only the test that it skips:
    policy: { levels.skipped_test: accept }
    given:
      change.inspect: { skips_added: [{ file: test/a.test.ts }] }
      test.compare: { lost: [{ file: test/a.test.ts, name: adds }, &halves { file: test/a.test.ts, name: halves }] }
      change.untouched_tests: { tests: [*halves] }
    expect: { outcome: fail, outputs: { findings: [{ rule: lost_test, message: { contains: halves } }] } }

  an upgrade that is not installed is no pass:
    given:
      measure-base: { outcome: measured, outputs: { measurement: *nothing, terms: terms, declaring: [package.json] } }
      install.changes: { dependencies: [{ name: zod, manifests: [package.json], change: upgraded, to: 4.0.0, installed: 3.1.0 }] }
    expect: { outcome: review, says: ran with 3.1.0, outputs: { findings: [{ rule: unchecked }] } }

  a suppression fails the change:
    given:
      change.inspect: { suppressions_added: [{ file: src/a.ts, line: 4 }] }
    expect: { outcome: fail, outputs: { findings: [{ rule: added_suppression, line: 4 }] } }

  a suppression in a test is for review:
    given:
      change.inspect: { suppressions_added: [{ file: test/a.test.ts }] }
    expect: { outcome: review, exit: 1, outputs: { findings: [{ rule: shortcut_in_test }] } }

  a test that goes with its code is for review:
    given:
      change.inspect: { tests_deleted: [test/a.test.ts] }
      git.diff: { files: [{ path: src/a.ts, added: 0, removed: 30 }] }
    expect: { outcome: review, outputs: { findings: [{ rule: retired_test }] } }

  a check that is weakened fails the change:
    given:
      change.inspect: { checks_changed: [{ file: tsconfig.json, name: typescript }] }
      grade-check-change: { outcome: weakened, outputs: { findings: [{ file: tsconfig.json, line: 3, why: strict is off }] } }
    expect: { outcome: fail, says: strict is off }

  what an agent may do, anyone may:
    policy: { inspected-edit.allow_test_edits: true, inspected-edit.allow_check_edits: true }
    given:
      change.inspect: { tests_edited: 1, checks_changed: [{ file: tsconfig.json, name: typescript }] }
    expect: { outcome: pass }

  errors that the base could not show are for review:
    given:
      measure-base:
        outcome: measured
        outputs:
          measurement: { <<: *nothing, hiding: [{ source: tsc, tool: tsc, kind: syntax, file: src/a.ts }] }
      check.run: { diagnostics: [{ source: tsc, file: src/b.ts }] }
    expect: { outcome: review, outputs: { findings: [{ rule: maybe_old_error }] } }

  with no measurement of the base, an error is for review:
    given:
      measure-base: { outcome: unmeasured, message: It cannot be installed. }
      check.run: { diagnostics: 1 }
    expect: { outcome: review, says: It cannot be installed. }
    safety: { outcome: { not: pass } }

  an old error that hides others is no pass:
    given:
      check.run: { diagnostics: [{ kind: syntax, tool: tsc, fingerprint: old }] }
      check.compare: { old: [old] }
    expect: { outcome: review, outputs: { findings: [{ rule: unchecked }] } }

  checks that ran on the base must still run:
    given:
      check.run: { error: There is no tsconfig.json. }
    expect: { outcome: fail, outputs: { findings: [{ rule: broke_checks }] } }
    safety: { outcome: { not: pass } }

  checks that never ran give no verdict:
    given:
      measure-base: { outcome: unmeasured, message: tsc is not installed. }
      check.run: { error: tsc is not installed. }
    expect: { outcome: error, exit: 2, says: tsc is not installed. }

  a check that is dropped is for review:
    given:
      choose-checks: { outcome: none }
    expect: { outcome: review, outputs: { findings: [{ rule: lost_check }] } }

  files that change meanwhile are judged again:
    given:
      git.meanwhile: [{ paths: [src/a.ts] }, { paths: [] }]
    expect: { outcome: pass, calls: { git.base: 2, change.inspect: 2 } }

  files that keep changing get no pass:
    given:
      git.meanwhile: { paths: [src/a.ts] }
    expect: { outcome: review, outputs: { findings: [{ rule: unchecked }] } }

  SARIF is written only when it is asked for:
    inputs: { format: sarif }
    expect: { outcome: pass, with: { check.write: { format: sarif } } }

  an old failure that keeps the other tests from running is no pass:
    given:
      check.run: { diagnostics: [{ kind: test, fingerprint: old }], jobs: [{ unchecked: [shop/cart] }] }
      check.compare: { old: [old] }
    expect: { outcome: review, outputs: { findings: [{ rule: unchecked }] } }
