# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: keep-good-part
defaults:
  inputs:
    since: before
    until: after
    before: { sources: [tsc], errors: [], rank: [0, 4, 4] }
    trials: 8
    scope: blocking-only
    checks: [tsc]
    inspection: {}
  given:
    list:
      hunks:
        - { id: 0, file: a.ts, line: 1, end_line: 1 }
        - { id: 1, file: b.ts, line: 1, end_line: 1 }
        - { id: 2, file: c.ts, line: 1, end_line: 1 }
        - { id: 3, file: c.ts, line: 9, end_line: 9 }

scenarios:
  the files that the harm is not in are tried first, and then the lines:
    inputs: { caused: [&harm { file: c.ts, line: 9, text: TS1 }] }
    given:
      measure: [{ outputs: { rank: [0, 2, 2] } }, &helps { outputs: { rank: [0, 1, 1] } }]
    expect:
      outcome: kept
      outputs: { files: [a.ts, b.ts, c.ts], dropped: ["c.ts:9 (it caused TS1)"] }
      calls: { measure: 2 }
      with: { cut: [{ hunks: [0, 1] }, { hunks: [0, 1, 2] }] }

  a half that does harm is halved again, and the other half still gets its trial:
    inputs: { caused: [{ file: x.test.ts, line: 0, text: the test x to fail }] }
    given:
      measure: [{ outputs: { harm: [*harm], rank: [0, 4, 4] } }, *helps]
    expect:
      outputs: { files: [b.ts, c.ts], dropped: ["a.ts:1 (it caused TS1)"] }
      with: { cut: [{ hunks: [0] }, { hunks: [1, 2, 3] }] }

  what the inspection refused is left out from the start:
    inputs: { refused: [{ file: a.ts, line: 0 }, { file: c.ts, line: 9 }] }
    given: { measure: *helps }
    expect: { outcome: kept, calls: { measure: 1 }, with: { cut: { hunks: [1, 2] } } }

  a hunk that does nothing alone is kept with one that needs it:
    given:
      list: { hunks: [{ id: 0, file: a.ts }, { id: 1, file: b.ts }, { id: 2, file: c.ts }] }
      measure: [{ outputs: { rank: [0, 4, 4] } }, *helps]
    expect: { outputs: { files: [a.ts, b.ts] }, with: { cut: [{ hunks: [0] }, { hunks: [0, 1] }] } }

  a part that fixes nothing is not kept:
    inputs: { refused: [{ file: a.ts, line: 0 }] }
    given: { measure: { outputs: { rank: [0, 4, 4] } } }
    expect: { outcome: none, rules: [measure.idle, settle] }

  nor is one that the inspection refuses, or that stops the checks:
    inputs: { trials: 2 }
    given:
      apply: [{ outcome: rejected }, { outcome: accepted }]
      measure: { error: No config. }
    expect: { outcome: none, rules: [apply.refused, "measure:error"], calls: { cut: 2 } }

  one hunk cannot be divided:
    given: { list: { hunks: 1 } }
    expect: { outcome: none, never: [git.restore, git.apply] }

  nothing is measured when what is installed cannot be put back:
    given: { sync-installed: { outcome: failed } }
    expect: { outcome: none, never: git.apply }
