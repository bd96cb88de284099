# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-recheck
defaults:
  inputs:
    brain: /brain
    check: &check
      observers: [{ name: billing, command: node print.js, read_only: false }]
      timeout: 1m
      contracts: [&contract { path: a.md, text: "", at: "" }]
      any_version: false
  given:
    compare:
      - &deviating
        payloads:
          - name: billing
            conforms: false
            other_version: a.v2.md
            deltas: [{ path: id, kind: retyped, expected: integer, found: string, breaks: true }]

scenarios:
  a payload that deviates is named with its deltas:
    expect:
      outcome: deviating
      outputs: { reason: "The payload of billing does not conform after the edit: id is retyped (expected integer, found string)." }
    safety: { outcome: { not: conforming } }
  where both versions are served, either will do:
    inputs: { check: { <<: *check, contracts: [*contract, *contract] } }
    given: { compare: [*deviating, { payloads: [{ name: billing, conforms: true }] }] }
    expect: { outcome: conforming }
  so will one that was there already:
    inputs: { check: { <<: *check, any_version: true } }
    expect: { outcome: conforming }
  no payload is no pass:
    given: { shell.run: [{ ok: false, exit_code: 1 }] }
    expect: { outcome: unobserved, never: [compare] }
    safety: { outcome: { not: conforming } }

  a contract that payloads cannot be checked against is not said to be met:
    given:
      compare: [{ payloads: [] }]
    expect: { outcome: conforming, says: cannot be checked, never: compare.all_conform }
