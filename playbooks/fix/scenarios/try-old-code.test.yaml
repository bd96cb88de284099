# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: try-old-code
defaults:
  inputs:
    verification:
      commands: &commands { build: make, tests: npm test, lint: null, typecheck: null, custom: [] }
      test_selection: {}
    since: old
    change: { code: [a.js], tests: [a.test.js], inline_tests: [], new_names: [helper] }
scenarios:
  a test passes with the fix, and fails twice on the old code, built anew:
    given:
      test.record: &shown [{ failures: [] }, { failures: [{ kind: test, message: "adds\n-1 == 3" }] }]
      test.compare: &broken { broken: [{ file: a.test.js, name: sums > adds }] }
    expect:
      rules: [git.worktree, test.record, git.apply, check.run, test.record, test.record, git.discard]
      outputs: { tests: [{ name: sums > adds }], reason: "" }

  one that only lacks a name that the fix brings proves nothing:
    given:
      test.record: [{ failures: [] }, { failures: [{ kind: test, message: "adds\nlib.helper is not a function" }] }]
    expect: { outputs: { tests: [], reason: { contains: lacks helper } } }

  the lack of another name may be the bug:
    given:
      test.record: [{ failures: [] }, { failures: [{ kind: test, message: "adds\nlist.map is not a function" }] }]
      test.compare: *broken
    expect: { outputs: { reason: "" } }

  a test file that does not load proves nothing:
    given:
      test.record: [{ failures: [] }, { failures: [{ kind: collection, message: It could not be loaded. }] }]
      test.compare: *broken
    expect: { outputs: { tests: [], reason: { contains: do not get as far as the bug } } }

  nor does a flaky test:
    given: { test.record: *shown, test.compare: { flaky: [{ name: adds }] } }
    expect: { outputs: { tests: [], reason: { contains: "passed in another: adds" } } }

  a fix that cannot be taken out is not proven:
    given: { git.apply: { applied: false } }
    expect: { outputs: { tests: [] }, rules: git.discard }

  nor is one outside a repository:
    given: { git.worktree: { error: This is no repository. } }
    expect: { outputs: { reason: { contains: This is no repository. } }, never: git.apply }

  nor one with no test command:
    inputs: { verification: { commands: { <<: *commands, tests: null }, test_selection: {} } }
    expect: { outputs: { reason: { contains: no test command } } }
