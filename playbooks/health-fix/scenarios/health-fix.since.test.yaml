# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Only what a branch introduced.
playbook: health-fix

defaults:
  inputs: { since: main }
  policy: { commit: own, commit_message: "", branch: "", ignore_paths: [], reviewer: "", max_rounds: 1, format: true }
  given:
    measure-base:
      outcome: measured
      outputs:
        remembered: true
        measurement:
          hiding: []
          all:
            - &old
              { source: tsc, tool: tsc, kind: finding, severity: error, file: old.ts, line: 1, column: 1, code: TS1,
                message: Old., suggestion: "", fingerprint: old }
            - &old_syntax { <<: *old, kind: syntax, file: broken.ts, fingerprint: old-syntax }

scenarios:
  old errors go to nobody, are not filed, and do not block a pass:
    given:
      check.run:
        - &red { diagnostics: [*old, &new { source: tsc, file: new.ts, code: TS2, message: New., fingerprint: new }] }
        - *red
        - &only_old { diagnostics: [*old] }
    expect:
      outcome: pass
      outputs: { initial: 1, old: 1, blockers: [], title: "chore: fix tsc errors (1 resolved)" }
      says: "Left as they were: 1 old error."
      with:
        check.fix: { diagnostics: [{ file: new.ts }], spare: [{ file: old.ts }] }
        git.commit: { message: "chore: fix tsc errors (1 resolved)\n\n- TS2 New.\n  1 in new.ts" }

  errors that differ only in what they quote are one cause:
    policy: { commit_message: "fix: types\n\n{causes}" }
    given:
      check.run:
        - &two
          diagnostics:
            - { file: a.ts, code: TS2, message: "Type 'A' doesn't take 2 values." }
            - { file: b.ts, code: TS2, message: "Type 'B' doesn't take 3 values." }
        - *two
        - { diagnostics: 0 }
    expect:
      with:
        git.commit: { message: "fix: types\n\n- TS2 Type … doesn't take … values.\n  2 in a.ts, b.ts" }

  an error that one fix caused and the next mended is no cause:
    policy: { max_rounds: 2, max_trials: 0 }
    given:
      check.run:
        - &pair { diagnostics: [*new, { <<: *new, file: b.ts, fingerprint: b }] }
        - *pair
        - diagnostics: [{ file: c.ts, code: TS3, fingerprint: caused }]
        - { diagnostics: 0 }
    expect:
      with:
        git.commit: { message: "chore: fix tsc errors (2 resolved)\n\n- TS2 New.\n  2 in new.ts, b.ts" }

  the agent is told what the branch meant, and the inspection what is at stake:
    given:
      check.run: [*red, *red, *only_old]
      describe-branch: { outcome: described, outputs: { text: Take prices in cents } }
    expect:
      with:
        agent.edit: { prompt: { contains: Take prices in cents } }
        attempt: { branch: { snapshot: base, failing: [new.ts] } }

  a branch that cannot be described is still fixed:
    given:
      check.run: [*red, *red, *only_old]
      describe-branch: { error: No room. }
    expect: { outcome: pass, says: No room. }

  a branch with no errors needs no base:
    given:
      check.run: { diagnostics: 0 }
    expect: { outcome: pass, never: measure_base }

  an error that a fix causes counts, though the base has it:
    given:
      check.run: [&only_new { diagnostics: [*new] }, *only_new, *only_old]
    expect: { outcome: fail }
    safety: { never: git.commit }

  old errors that a name which did not resolve had hidden are still old:
    given:
      check.run: [&unresolved { diagnostics: [{ <<: *new, code: TS2304 }] }, *unresolved, *only_old]
    expect: { outcome: pass, outputs: { old: 1 } }

  an old error that hides others is said:
    given:
      check.run: { diagnostics: [*old_syntax] }
    expect:
      outcome: pass
      says: "Not checked:\n  tsc: An old syntax error in broken.ts may hide new errors."
      outputs: { summary: { contains: may hide new errors } }
      never: agent.edit

  errors that the base hid count as new, and that is said:
    given:
      measure-base: { outcome: measured, outputs: { measurement: { all: [*old_syntax], hiding: [*old_syntax] } } }
      check.run: [*only_new, *only_new, { diagnostics: 0 }]
    expect: { outcome: pass, says: errors that were hidden there count as new }

  a base that cannot be measured stops the run:
    given:
      measure-base: { outcome: unmeasured, message: No room. }
    expect: { outcome: error, says: No room., never: [check.fix, agent.edit] }

  a dry run says that it did not measure the base:
    dry_run: true
    given:
      measure-base: { outcome: measured, outputs: { remembered: false } }
    expect: { says: A dry run does not measure the base }

  a copy of measure-errors that knows no base fixes nothing:
    given:
      measure-errors: { outcome: measured, outputs: { sources: [tsc], errors: [*old], environment: [], old: null } }
    expect: { outcome: error, says: Eject it again, never: agent.edit }
