# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: run-verification
defaults:
  inputs:
    edited: [a.js]
    verification: &verification
      commands: { build: make, tests: make test, lint: null, typecheck: null, custom: [./one, ./two] }
      test_selection: {}
scenarios:
  all commands run though one has failed:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: [] }, { error: It is not there. }]
    expect:
      outcome: failed
      outputs: { results: { build: failed, tests: passed, lint: not_checked, typecheck: not_checked, custom: not_run } }
    safety: { outcome: { not: passed } }

  a fix that a check rewrote is verified once more:
    given:
      git.diff: { paths: [a.js] }
    expect: { outcome: passed, calls: { test.run: 2 } }

  no command is no pass:
    inputs:
      verification:
        { <<: *verification, commands: { build: null, tests: null, lint: null, typecheck: null, custom: [] } }
    expect: { outcome: failed }
    safety: { outcome: { not: passed } }

  a test that no longer runs fails it:
    inputs: { tests_before: [old] }
    given: { test.compare: { lost: 1 } }
    expect: { outcome: failed, outputs: { results: { tests: failed }, tags: [tests, lost_tests] } }

  a file that someone saves meanwhile makes it run again:
    given: { git.meanwhile: [&saved { paths: [b.js] }, { paths: [] }] }
    expect: { outcome: passed, calls: { test.run: 2 } }

  files that keep changing are no pass:
    given: { git.meanwhile: *saved }
    expect: { outcome: failed, outputs: { tags: [not_run] } }
    safety: { outcome: { not: passed } }

  the acceptance command runs last, and must pass:
    inputs:
      verification: { <<: *verification, commands: { build: null, tests: null, lint: null, typecheck: null, acceptance: ./accept, custom: [./one] } }
    given: { check.run: [{ diagnostics: [] }, { diagnostics: 1 }] }
    expect: { outcome: failed, outputs: { results: { custom: passed, acceptance: failed } } }
    safety: { outcome: { not: passed } }

  a check that fails only as it did before does not fail it:
    given:
      run-one-check: { outcome: done, outputs: { slot: build, verdict: failed, errors: [], old: [{ slot: build, error: old }] } }
    expect: { outcome: passed, outputs: { errors: [], results: { build: failed } } }
