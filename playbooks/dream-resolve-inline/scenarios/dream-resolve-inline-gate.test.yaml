# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-gate
defaults:
  inputs:
    brain: /brain
    eval_passed: true
    services: [{ name: a, path: a, logs: a.log }]
    truth: { locked: true, status: Locked, conforming_service: A, standings: [{ consumer: false, side: 1 }] }
    decision: &decision
      id: D001
      conflict_id: CR-t-1
      path: decisions/D001.md
      record:
        analysis: { counterfactuals: [{ strategy: REVERT }, { strategy: ADAPT }] }
        resolution:
          chosen_strategy: REVERT
          justification: The contract says so.
          affected_services: [a]
          evidence: [{ type: eval-output, reference: eval }, { type: service-log, reference: a.log }, { type: commit-history, reference: a@1f }]

scenarios:
  all nine are met:
    expect: { outcome: met }
  each of the nine can fail:
    inputs:
      eval_passed: false
      truth: { locked: false, status: Draft, conforming_service: A, standings: [{ consumer: false, side: 0 }] }
      decision:
        <<: *decision
        record:
          analysis: { counterfactuals: [{ strategy: REVERT }, { strategy: REVERT }] }
          resolution: { chosen_strategy: REVERT, justification: " ", affected_services: [], evidence: [] }
    given: { read_record: [{ committed: false, faults: [It has no block.] }] }
    expect:
      outcome: unmet
      outputs:
        reason: >-
          The hard gate is not met: Ground truth established; Both services compared with it; Evidence collected;
          Counterfactuals for at least two strategies; Strategy justified; All affected services identified;
          Resolution written in the structured format; Brain record committed; Eval passes.
  the history of one service is not that of another whose name begins its own:
    inputs:
      services: [{ name: order, path: order, logs: "" }]
      decision:
        <<: *decision
        record:
          analysis: { counterfactuals: [{ strategy: REVERT }, { strategy: ADAPT }] }
          resolution:
            chosen_strategy: REVERT
            justification: The contract says so.
            affected_services: [order]
            evidence: [{ type: eval-output, reference: eval }, { type: commit-history, reference: orders@1f }]
    expect: { outputs: { reason: "The hard gate is not met: Evidence collected." } }
