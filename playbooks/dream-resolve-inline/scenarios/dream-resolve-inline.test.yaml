# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline
defaults:
  inputs: { conflict_file: conflict.yaml }
  policy: { max_attempts: 3 }
  given:
    read_conflict: [{ services: [{ name: orders, path: orders, repository: . }, { name: billing, path: billing, repository: billing }] }]
    trace_to_contract: [{ outcome: established, outputs: { summary: billing does not conform } }]
    gather_evidence: [{ outcome: gathered }]
    choose_strategy: [{ outcome: chosen, outputs: &revert { strategy: REVERT, must_change: [billing], steps: [&step { goal: Mend it. }] } }]
    justify: [{ outcome: justified, outputs: { analysis: { justification: The contract says so. } } }]
    record: [&recorded { outcome: recorded, outputs: { id: D002, path: decisions/D002.md } }, { outcome: recorded, outputs: { id: D004 } }]
    apply_step: [&passed { outcome: passed, outputs: { files: [billing/server.js] } }]
    hard_gate: [{ outcome: met, outputs: { checklist: "[x] Eval passes" } }]
    supersede: [{ outcome: superseded }]

scenarios:
  a revert is recorded, applied and resolved, with no approval:
    expect:
      outcome: resolved
      outputs: { strategy: REVERT, decision_id: D002, files: [billing/server.js] }
      rules: [record, apply_step.eval_passes, hard_gate.all_met, update_status.committed]
      never: [amend_contract]
      says: "[x] Eval passes"

  an approved amendment goes into the record's commit:
    given:
      choose_strategy: [&adapt { outcome: chosen, outputs: { <<: *revert, strategy: ADAPT } }]
      amend_contract: [{ outcome: approved, outputs: { content: The new contract. } }]
    expect:
      outcome: resolved
      with: { record: { amendment: { content: The new contract. } }, apply_step: { contract: The new contract. } }

  a rejected amendment blocks before anything is recorded:
    given:
      choose_strategy: [*adapt]
      amend_contract: [{ outcome: not_approved, outputs: { reason: It was rejected. } }]
    expect: { outcome: blocked, exit: 1, says: BLOCKED — It was rejected., never: [record, apply_step], calls: { write_blocker: 1 } }
    safety: { outcome: { not: resolved }, never: apply_step }

  no locked contract blocks:
    given: { trace_to_contract: [&unlocked { outcome: unknown, outputs: { reason: There is no locked contract. } }] }
    expect: { outcome: blocked, says: BLOCKED — There is no locked contract., never: [choose_strategy] }
    safety: { outcome: { not: resolved } }

  a red flag blocks:
    given: { justify: [{ outcome: stopped, outputs: { reason: Red flag. } }] }
    expect: { outcome: blocked, says: BLOCKED — Red flag., never: [record] }

  a suspected red flag is put back, and a better answer goes on:
    given:
      justify:
        - &suspected { outcome: stopped, outputs: { reason: Red flag., flags: [&flag { name: recency, finding: It says newer. }] } }
        - { outcome: justified }
    expect: { outcome: resolved, with: { justify: [{ put_back: [] }, { put_back: [*flag] }] } }

  each flag is put back once, and one that stands blocks:
    given: { justify: [*suspected, { outcome: stopped, outputs: { flags: [{ name: deferral }] } }, *suspected] }
    expect: { outcome: blocked, says: BLOCKED — Red flag., calls: { justify: 3 }, never: [record] }

  a service that must change and has no folder blocks:
    given: { read_conflict: [{ services: [{ name: orders }, { name: billing, path: "" }] }] }
    expect: { outcome: blocked, says: must change billing, never: [justify] }

  no code changes when the record cannot be committed:
    given: { record: [{ error: { code: brain-refused, message: A hook said no. } }], write_blocker: [{ error: brain-refused }] }
    expect: { outcome: blocked, says: BLOCKED — A hook said no., outputs: { blocker: null }, never: [apply_step] }

  each step of a shim is applied in turn:
    given: { choose_strategy: [{ outcome: chosen, outputs: { <<: *revert, steps: [*step, *step, *step] } }] }
    expect: { outcome: resolved, calls: { apply_step: 3, hard_gate: 1 } }

  a broken third service widens the analysis:
    given: { apply_step: [{ outcome: failed, outputs: { broken: [shipping], reason: It broke shipping. } }, *passed] }
    expect:
      outcome: resolved
      outputs: { decision_id: D004, superseded: [D002] }
      rules: [apply_step.eval_fails, restore_code, supersede.widen, choose_strategy, record]
      with: { choose_strategy: { setback: { broken: [shipping], changed: [billing] } } }

  it widens only once, and then every repository is restored:
    given: { apply_step: [&failed { outcome: failed, outputs: { reason: The eval still fails. } }] }
    expect:
      outcome: blocked
      says: BLOCKED — The eval still fails.
      outputs: { superseded: [D002, D004], decision_id: null, files: [] }
      calls: { choose_strategy: 2, git.restore: 4, update_status: 0 }

  an unmet gate undoes the resolution:
    given: { hard_gate: [{ outcome: unmet, outputs: { reason: The hard gate is not met. } }] }
    expect: { outcome: blocked, rules: [restore_code, supersede.give_up], never: [update_status] }
    safety: { outcome: { not: resolved } }

  a failure after the record undoes it too:
    given: { apply_step: [{ error: { code: missing-tool, message: No agent. } }] }
    expect: { outcome: blocked, says: No agent., rules: [restore_code, supersede.give_up] }

  a decision that cannot be superseded is said to stand:
    given: { apply_step: [*failed], supersede: [{ error: brain-changed }] }
    expect: { outcome: blocked, says: D002 could not be superseded, outputs: { decision_id: D002 } }

  a status file with uncommitted work is left uncommitted:
    given: { update_status: [{ commit: null, uncommitted: [prds/task/contract-status.yaml] }] }
    expect: { outcome: resolved, says: is updated and not committed }

  a dry run stops at the strategy:
    dry_run: true
    expect: { outcome: planned, says: billing does not conform, never: [justify] }

  a dry run cannot judge words:
    dry_run: true
    given: { trace_to_contract: [{ outcome: unassessed }] }
    expect: { outcome: planned, outputs: { strategy: null } }

  what `observe` prints is the payload, and only the last step of a shim is held to the contract:
    given:
      find_observers: [&observing { observers: [&observer { name: billing, command: node print.js, read_only: false }] }]
      shell.run: [{ ok: true }]
      brain.payload: [{ documents: [{ userId: 7 }] }]
      choose_strategy: [{ outcome: chosen, outputs: { <<: *revert, steps: [*step, *step] } }]
    expect:
      outcome: resolved
      with:
        trace_to_contract: { conflict: { services: [{ name: orders }, { has_payload: true, observed: { userId: 7 } }] } }
        apply_step: [{ payload_check: { observers: [] } }, { payload_check: { observers: [*observer] } }]

  an `observe` that fails is an error, before the agent is asked:
    given: { find_observers: [*observing], shell.run: [{ ok: false, exit_code: 127 }] }
    expect: { outcome: error, exit: 2, says: exited with 127, never: [justify, write_blocker] }

  a dry run does not run `observe`:
    dry_run: true
    given: { find_observers: [*observing], read_conflict: [{ services: [{ name: billing, has_payload: false }] }] }
    expect: { outcome: planned, says: waits on the payload of billing }
    safety: { never: shell.run }
