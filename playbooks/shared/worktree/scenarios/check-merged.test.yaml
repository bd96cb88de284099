# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: check-merged
defaults:
  inputs: { inputs: {}, outputs: {} }
scenarios:
  a whole result is verified like a landing:
    given:
      verify: { outcome: failed, message: It broke. }
    expect: { outcome: failed, outputs: { problems: [{ id: "", text: It broke. }] } }

  and passes when that does:
    given:
      verify: { outcome: passed }
    expect: { outcome: passed }

  no tests are no pass:
    given:
      verify: { outcome: not_checked }
    expect: { outcome: not_checked }

  checks that cannot run are a problem:
    given:
      test.command: { error: No runner. }
    expect: { outcome: failed, outputs: { problems: [{ text: No runner. }] } }

  a partial fix has its errors listed:
    inputs: &partial { outputs: { blockers: [b], remaining: 2 } }
    given:
      check.run: { diagnostics: 2 }
    expect: { outcome: failed, rules: [measure.not_clean], never: verify }

  and may have none left:
    inputs: *partial
    given:
      check.run: { diagnostics: 0 }
    expect: { outcome: passed }

  or no checks any more:
    inputs: *partial
    given:
      choose_checks: { outcome: none }
    expect: { outcome: not_checked }
