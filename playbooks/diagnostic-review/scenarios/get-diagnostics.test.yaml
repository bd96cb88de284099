# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: get-diagnostics
scenarios:
  errors come first, within the limit and the room for source:
    inputs: { limit: 2 }
    policy: { max_source: 5 }
    given:
      review:
        outcome: fail
        outputs:
          totals: { error: 2 }
          findings:
            - { severity: info, scope: { source: a } }
            - { severity: error, scope: { source: far too long } }
            - { severity: error, scope: { source: short } }
    expect:
      outcome: fail
      with: { review: { dispatch: false } }
      outputs: { omitted: 1, findings: [{ scope: { source: null } }, { scope: { source: short } }] }

  a clean project passes:
    given:
      review: { outcome: pass, outputs: { totals: { error: 0 }, findings: [] } }
    expect: { outcome: pass }

  a skipped file is no pass:
    given:
      review: { outcome: incomplete, outputs: { totals: { error: 0 }, findings: [] } }
    expect: { outcome: incomplete }

  a checker that failed is an error, and never no findings:
    given:
      review: { outcome: error, message: ruff could not check the project. }
    expect: { outcome: error }
