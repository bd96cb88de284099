# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: account-for-change
scenarios:
  errors in lines that were not written came to light when an import was mended:
    inputs:
      before: { <<: &quiet { hiding: [], unchecked: 0 }, errors: [{ <<: &tsc { source: tsc, kind: finding, file: a.ts, message: No. }, line: 1, code: TS2307, fingerprint: import }] }
      after:
        <<: &calm { <<: *quiet, jobs: [], broken_tests: [], lost_tests: [], mended_tests: [], introduced_environment: [] }
        errors: &two [{ <<: *tsc, line: 5, code: TS2345, fingerprint: old }, { <<: *tsc, line: 9, code: TS2322, fingerprint: written }]
        all: *two
        new: *two
      hunks: [{ file: a.ts, line: 1, end_line: 1 }, { file: a.ts, line: 8, end_line: 9 }]
    expect:
      outputs:
        gone: [{ fingerprint: import }]
        uncovered: [{ fingerprint: old }]
        harm: [{ file: a.ts, line: 9, text: "a.ts:9: TS2322 No." }]

  what a syntax error hid came to light:
    inputs:
      before: { errors: &syntax [{ <<: *tsc, kind: syntax, line: 1, code: TS1005, fingerprint: syntax }], hiding: *syntax }
      after: { <<: *calm, errors: *two, all: *two, new: *two }
    expect: { outputs: { caused: [], harm: [] } }

  a test that a run had never reached came to light:
    inputs:
      before: { <<: *quiet, errors: [{ <<: *tsc, kind: test, line: 1, code: "", fingerprint: first }] }
      after:
        <<: *calm
        errors: &second [{ <<: *tsc, kind: test, line: 4, code: "", fingerprint: second }]
        all: *second
        new: *second
        mended_tests: [{ file: a.ts, name: first }]
    expect: { outputs: { uncovered: [{ fingerprint: second }], harm: [] } }

  a command that stops at its first error has moved on when it names another:
    inputs:
      before: &stopped
        errors: &first [{ <<: &whole { source: ./check, kind: unreadable, file: "", line: 0, code: "", fingerprint: same }, message: a.txt is bad (0.2s) }]
        hiding: *first
      after: { <<: *calm, errors: &next [{ <<: *whole, message: b.txt is bad (0.2s) }], all: *next, hiding: *next, new: [] }
      hunks: &edit [{ file: a.txt, line: 1, end_line: 1 }]
    expect: { outputs: { gone: [{ message: a.txt is bad (0.2s) }], uncovered: [{ message: b.txt is bad (0.2s) }] } }

  but not when only the time differs:
    inputs:
      before: *stopped
      after: { <<: *calm, errors: &slower [{ <<: *whole, message: a.txt is bad (0.31s) }], all: *slower, hiding: *slower, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [], uncovered: [] } }

  a script that reaches its next stage brings that stage's errors to light:
    inputs:
      before: { <<: *quiet, errors: [{ <<: *tsc, file: first.ts, line: 1, code: TS2322, fingerprint: first }] }
      after: { <<: *calm, jobs: [{ source: tsc, tool: "" }], errors: *two, all: *two, new: *two }
      hunks: &first_stage [{ file: first.ts, line: 1, end_line: 1 }]
    expect: { outputs: { caused: [] } }

  a checker that sees everything at once has no next stage:
    inputs:
      before: { <<: *quiet, errors: [{ <<: *tsc, file: first.ts, line: 1, code: TS2322, fingerprint: first }] }
      after: { <<: *calm, jobs: [{ source: tsc, tool: tsc }], errors: *two, all: *two, new: *two }
      hunks: *first_stage
    expect: { outputs: { uncovered: [] } }

  a failure that now ends on another file which the change wrote is worse:
    inputs:
      before: &late { errors: &c [{ <<: *whole, message: "It failed.\nc.txt is bad" }], hiding: *c }
      after: { <<: *calm, errors: &a [{ <<: *whole, message: "It failed.\na.txt is bad" }], all: *a, hiding: *a, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [], uncovered: [], harm: [{ file: a.txt }] } }

  so is one that names a line which it wrote:
    inputs:
      before: *late
      after: { <<: *calm, errors: &at [{ <<: *whole, message: "It failed.\nat ./a.txt:1:4\nat run.js:9" }], all: *at, hiding: *at, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [], harm: [{ file: a.txt, line: 1 }] } }

  but not one that names another line of that file:
    inputs:
      before: *late
      after: { <<: *calm, errors: &below [{ <<: *whole, message: "It failed.\nFile \"a.txt\", line 7" }], all: *below, hiding: *below, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [{ fingerprint: same }], harm: [] } }

  a check that no longer finishes is worse:
    inputs:
      before: *late
      after: { <<: *calm, errors: &hung [{ <<: *whole, message: Too slow., interrupted: true }], all: *hung, hiding: *hung, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [], caused: [{ fingerprint: same }] } }

  one that says all that it said, and more, has not moved on:
    inputs:
      before: *late
      after: { <<: *calm, errors: &more [{ <<: *whole, message: "It failed.\nc.txt is bad\nd.txt is bad" }], all: *more, hiding: *more, new: [] }
      hunks: *edit
    expect: { outputs: { gone: [], uncovered: [] } }
