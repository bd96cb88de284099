# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: measure-errors
defaults:
  inputs: { sources: [npm test] }
scenarios:
  what code cannot fix is the environment's:
    given:
      check.run:
        diagnostics:
          - { kind: collection, message: "better_sqlite3.node: invalid ELF header" }
          - { kind: test, message: "connect ECONNREFUSED 127.0.0.1:5432" }
          - { kind: unreadable, message: 'The engine "node" is incompatible with this module.' }
          - { code: TS2307, message: "Cannot find module 'zod' or its corresponding type declarations." }
    expect:
      outputs: { errors: [], rank: [2, 0, 0] }
      rules: [error_classes.native_module, error_classes.no_connection, error_classes.wrong_runtime_version, error_classes.package_not_installed]

  so are crates that cannot be fetched, and features that only nightly Rust has:
    given:
      check.run:
        diagnostics: [{ kind: config, message: "no matching package\nAs a reminder, you're using offline mode" }, { code: E0554 }]
    expect: { outputs: { errors: [] }, rules: [error_classes.not_downloaded, error_classes.needs_nightly_rust] }

  errors that only look like the environment's are blocking:
    given:
      check.run:
        diagnostics:
          - { code: TS2307, message: "Cannot find module './money' or its corresponding type declarations." }
          - { code: TS2322, message: "Type '\"ECONNREFUSED\"' is not assignable to type 'number'." }
    expect: { outputs: { environment: [], rank: [0, 2, 2] } }

  a wanted error that cannot be seen makes the error that hides it wanted:
    inputs:
      wanted:
        - { source: tsc, tool: tsc, kind: finding, severity: error, file: a.ts, line: 1, column: 1, code: TS1, message: Bad., suggestion: "", fingerprint: a }
    given:
      check.run: { diagnostics: [{ kind: syntax }, {}] }
      check.select: { selected: [], absent: 1 }
    expect: { outputs: { only: [fingerprint-1], rank: [1, 1, 1] } }

  a test's name and its assertions are no evidence of the environment:
    given:
      check.run:
        diagnostics:
          - { kind: test, message: "retries after connect ECONNREFUSED\nError: gave up at once" }
          - { kind: test, message: "retries\nAssertionError: values differ\n+ 'connect ECONNREFUSED 127.0.0.1:1'" }
          - { kind: test, message: "saves\nError: connect ECONNREFUSED 127.0.0.1:5432" }
    expect: { outputs: { rank: [0, 2, 2] }, rules: error_classes.no_connection }

  the manifests say whose fault an import is, and what is not installed is one diagnosis:
    given:
      check.run:
        diagnostics:
          - { code: TS2307, message: "Cannot find module '@app/monye'.", unresolved: { name: "@app/monye", cause: code } }
          - { code: TS2307, message: "Cannot find module 'lodahs'.", unresolved: { name: lodahs, cause: undeclared } }
          - { code: TS2307, unresolved: { name: zod, cause: not_installed } }
          - { code: TS2307, unresolved: { name: zod, cause: not_installed } }
          - { kind: collection, unresolved: { name: react, cause: not_installed } }
    expect:
      outputs:
        rank: [1, 2, 2]
        environment: [{ message: "3 imports fail because these are not installed: zod, react" }]

  a check that was found and cannot run is the environment's:
    given:
      check.run: { diagnostics: [{ kind: unreadable, code: missing-tool }] }
    expect: { outputs: { errors: [] }, rules: error_classes.cannot_run }

  a warning counts when it fails its check:
    given:
      check.run: { diagnostics: [{ severity: warning, fails_check: true }, { severity: warning }] }
    expect: { outputs: { rank: [0, 0, 1] } }

  the tests wait for the other checks:
    inputs: &again { sources: [tsc, test], previous: { all: [], hiding: [], rank: [0, 2, 2] } }
    given:
      check.run: [{ diagnostics: 1, jobs: [{}, { deferred: true }] }, { diagnostics: 1, jobs: 2 }]
    expect:
      outputs: { partial: false }
      with:
        check.run: [{}, { earlier: { changed: [], defer_tests: false } }]

  they are not run for a change that is already worse:
    inputs: *again
    given:
      check.run: { diagnostics: 3, jobs: [{}, { deferred: true }] }
    expect: { calls: { check.run: 1 }, rules: weigh.already_worse, outputs: { tests_run: false } }

  when only they are left, everything is run:
    inputs: *again
    given:
      check.run: [{ diagnostics: [{ kind: test }], jobs: [{ reused: true }, { deferred: true }] }, { diagnostics: 0, jobs: 2 }]
    expect: { outputs: { partial: false }, rules: weigh.only_tests_left }

  with_tests runs them for a change that is already worse:
    inputs: { <<: *again, with_tests: true }
    given:
      check.run: [{ diagnostics: 3, jobs: [{}, { deferred: true }] }, { diagnostics: 3, jobs: 2 }]
    expect: { outputs: { tests_run: true }, rules: weigh.tests_next }

  the job of a test that flipped is run once more, and no more than that:
    inputs: &flipped { sources: [tsc, test], previous: { all: [], hiding: [], rank: [0, 1, 1], tests: [old] } }
    given:
      check.run: [{ jobs: [{}, { test_record: first }] }, { jobs: [{}, { test_record: second }] }]
      test.compare: &broken { broken: [{ file: a.test.js, name: adds }], flipped_jobs: [id-2] }
    expect:
      calls: { check.run: 2 }
      with:
        check.run: [{}, { earlier: { changed: [], again: [id-2] } }]
        test.compare: [{ before: [old], after: [first] }, { before: [old], after: [second], first_try: [first] }]
      outputs: { broken_tests: [{ file: a.test.js, name: adds }], tests: [second] }

  unless the policy believes one run:
    inputs: *flipped
    policy: { rerun_flips: false }
    given: { test.compare: *broken }
    expect: { calls: { check.run: 1 }, outputs: { broken_tests: [{ name: adds }] } }

  so is the job of a test that fails for the first time:
    given:
      check.run: [{ diagnostics: [{ kind: test, source: test }], jobs: [{ id: tests, source: test, passed: false, test_record: first }] }, { diagnostics: 0 }]
      test.compare: [{}, { flaky: [{ name: adds }] }]
    expect:
      with: { check.run: [{}, { earlier: { again: [tests] } }] }
      outputs: { errors: [], flaky_tests: [{ name: adds }] }
