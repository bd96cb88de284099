# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-recheck
format: 1
internal: true
description: Observes the payloads again after an edit, and holds them against the contract as it now is.

inputs:
  brain: string! # The brain's folder.
  check: PayloadCheck! # Whom to observe, and what they must conform to.

templates:
  verdicts: ${{ flatten(steps.compare.map(one, one.payloads)) }}
  fitting: ${{ templates.verdicts.filter(p, p.conforms || (inputs.check.any_version && p.other_version != '')).map(p, p.name) }}
  unfit: ${{ steps.compare[0].payloads.filter(p, !(p.name in templates.fitting)) }}
  faults: { params: [p], text: "${{ p.deltas.filter(d, d.breaks).slice(0, 5).map(d, templates.delta(d)).join('; ') }}" }
  delta: { params: [d], text: "${{ d.path }} is ${{ d.kind }} (expected ${{ d.expected }}, found ${{ d.found }})" }
  misfit: { params: [p], text: "The payload of ${{ p.name }} does not conform after the edit: ${{ templates.faults(p) }}." }

start: observe
states:
  observe:
    call: dream-resolve-inline-observe
    each: ${{ inputs.check.observers }}
    until: result.outcome != 'observed'
    with:
      observer: ${{ item }}
      timeout: ${{ inputs.check.timeout }}
    next:
      all_observed: { when: "result.all(r, r.outcome == 'observed')", to: compare }
      no_payload: { to: unobserved }

  compare:
    do: contract.compare
    each: ${{ inputs.check.contracts }}
    with:
      brain: ${{ inputs.brain }}
      path: ${{ item.path }}
      text: ${{ item.text }}
      at: ${{ item.at }}
      payloads: ${{ steps.observe.map(r, r.outputs.payload) }}
    next:
      not_checked:
        when: size(templates.verdicts) == 0
        say: Observed again, but payloads cannot be checked against this contract's format.
        to: conforming
      all_conform:
        when: size(templates.unfit) == 0
        say: "Observed again, and conforming: ${{ inputs.check.observers.map(one, one.name).join(', ') }}."
        to: conforming
      some_do_not: { to: deviating }

  conforming:
    outcome: conforming
    outputs: { reason: "" }

  deviating:
    outcome: deviating
    exit: 1
    outputs:
      reason: ${{ templates.unfit.map(p, templates.misfit(p)).join(' ') }}

  unobserved:
    outcome: unobserved
    exit: 1
    outputs:
      reason: ${{ steps.observe.filter(r, r.outcome != 'observed')[0].outputs.reason }}
