# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: prove-fix
defaults:
  inputs:
    verification:
      commands: { build: null, tests: npm test, lint: null, typecheck: null, custom: [] }
      test_selection: {}
    bug: Token expiry comes at once
    since: old
    edited: [a.js]
    before: &green [&passed { slot: tests, command: npm test, verdict: passed, errors: [], tags: [] }]
    after: *green
scenarios:
  a fix without a test is kept, and is not called proven:
    expect: { outcome: sufficient, outputs: { proof: { kind: none } } }

  unless the policy requires proof:
    policy: { required: true }
    expect: { outcome: insufficient, outputs: { tags: [unproven] } }

  an edit of tests alone is no fix:
    given: { change.behaviour: { code: [], tests: [a.test.js] } }
    expect: { outcome: insufficient, never: git.worktree }
    safety: { outcome: { not: sufficient } }

  a new test that fails on the old code is proof:
    given:
      change.behaviour: &tested { tests: [a.test.js] }
      try-old-code: &proves { outcome: done, outputs: { tests: [&adds { file: a.test.js, name: adds }] } }
    expect: { outputs: { proof: { kind: test, evidence: ["a.test.js: adds"] } } }

  one that does not is none:
    given: { change.behaviour: *tested }
    expect: { outputs: { proof: { kind: none, reason: { contains: pass on the old code too } } } }

  a test that failed before and passes now is proof:
    inputs: &red { before: [&failed { <<: *passed, verdict: failed }] }
    given: { test.compare: &mended { broken: [*adds] } }
    expect: { outputs: { proof: { kind: test } }, never: git.worktree }

  not if it fails when it is run again:
    inputs: *red
    given: { test.compare: [*mended, { broken: [] }] }
    expect: { outputs: { proof: { kind: none } } }

  nor if it was rewritten, until it has been run on the old code:
    inputs: *red
    given: { test.compare: *mended, change.behaviour: *tested }
    expect: { outputs: { proof: { kind: none } }, rules: git.worktree }

  an acceptance command that was mended is proof:
    inputs:
      before: [{ <<: *failed, slot: acceptance, command: ./accept }]
      after: [{ <<: *passed, slot: acceptance, command: ./accept }]
    expect: { outputs: { proof: { kind: check, evidence: [./accept] } } }

  one that still fails is no fix, whatever a test shows:
    inputs:
      after: [{ <<: *failed, old: [{ slot: acceptance, error: Refused., file: "", test: "", is_same: true }] }]
    given: { change.behaviour: *tested, try-old-code: *proves }
    expect: { outcome: insufficient, outputs: { tags: [acceptance, not_mended] } }

  an old lint error may stay:
    inputs:
      after: [*passed, { <<: *failed, slot: lint, old: [{ slot: lint, error: Old., file: b.js, test: "", is_same: true }] }]
    expect: { outcome: sufficient }

  an old failing test may be the bug:
    inputs: &other
      <<: *red
      after: [{ <<: *failed, old: [&old { slot: tests, error: Old., file: b.test.js, test: renews, is_same: true }] }]
    expect: { outcome: insufficient, rules: judge.perhaps_not_mended }

  so it may stay only when another test proves the fix:
    inputs: *other
    given: { test.compare: *mended }
    expect: { outcome: sufficient }

  and not if it is beside the one that was mended:
    inputs: { <<: *red, after: [{ <<: *failed, old: [{ <<: *old, file: a.test.js }] }] }
    given: { test.compare: *mended }
    expect: { outcome: insufficient, rules: judge.not_mended }

  nor if the description speaks of it:
    inputs: { <<: *red, after: [{ <<: *failed, old: [{ <<: *old, file: token.test.js, test: expiry is late }] }] }
    given: { test.compare: *mended }
    expect: { outcome: insufficient, rules: judge.not_mended }

  with no proof it may stay when the edit is far from it:
    inputs:
      before: &said_so [{ <<: *failed, diagnostics: [{ message: Old. }] }]
      after: [&partly { <<: *failed, some_passed: true, old: [*old] }]
    given: { change.distant_tests: { tests: [{ file: b.test.js, name: renews }] } }
    expect: { outcome: sufficient, outputs: { proof: { kind: none } } }

  but not when it has a word of the description:
    inputs: { before: *said_so, after: [{ <<: *partly, old: [{ <<: *old, test: isExpired }] }] }
    expect: { rules: judge.perhaps_not_mended, never: change.distant_tests }

  or fails in other words now:
    inputs: { before: *said_so, after: [{ <<: *partly, old: [{ <<: *old, error: New. }] }] }
    expect: { rules: judge.perhaps_not_mended, never: change.distant_tests }

  or when nothing passes:
    inputs: { before: *said_so, after: [{ <<: *partly, some_passed: false }] }
    expect: { rules: judge.perhaps_not_mended, never: change.distant_tests }
