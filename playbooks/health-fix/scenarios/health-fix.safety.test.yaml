# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# What must never happen, however the playbook is changed. After the first measurement each world stays as it is, so
# none counts on a number of rounds or of checks.
playbook: health-fix

defaults:
  policy: { push: false }
  given:
    check.run: [{ diagnostics: 3 }, { diagnostics: 1 }]
    # The agent gives up at its second call, which spares each scenario the whole ladder.
    agent.edit: [{ summary: Changed a type. }, { summary: "NEEDS a person: I see no other way." }]

scenarios:
  errors that stay are no pass:
    given:
      check.run: { diagnostics: 1 }
    expect: { outcome: fail }
    safety: &nothing_kept { outcome: { not: pass }, never: git.commit }

  nor are some of them:
    expect: { outcome: partial }
    safety: { outcome: { not: pass } }

  what is worse is never committed:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 3 }]
    expect: { rules: judge.regressing }
    safety: *nothing_kept

  nor is a broken file that hides the other errors:
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: [{ kind: syntax }] }]
    expect: { rules: judge.broke_a_file }
    safety: *nothing_kept

  nor a change that keeps a package from being checked:
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 1, jobs: [{ unchecked: [app] }] }]
    expect: { rules: judge.cut_short }
    safety: *nothing_kept

  nor one that breaks a test:
    given:
      test.compare: [{}, { broken: 1 }]
    expect: { rules: judge.broke_a_test }
    safety: *nothing_kept

  nor one that keeps a test from running:
    given:
      test.compare: [{}, { lost: 1 }]
    expect: { rules: judge.lost_a_test }
    safety: *nothing_kept

  nor one that the inspection rejects:
    given:
      change.inspect: { head_moved: true }
    expect: { rules: inspected-edit/rejected }
    safety: *nothing_kept

  nothing is pushed unless the policy says so:
    expect: { calls: { git.commit: 1 } }
    safety: { never: git.push }
