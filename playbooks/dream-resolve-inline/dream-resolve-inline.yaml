# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: dream-resolve-inline
format: 1
description: Settles a conflict between services by the locked contract, records the decision, and then applies it.

# The brain is the git repository that holds a team's contracts and decisions. The eval is the command that showed the
# conflict. Rules choose the strategy, from the contract alone. The agent explains, drafts and edits.

inputs:
  conflict_file: { type: string, required: true, positional: true, description: The YAML file that describes the conflict. }
  brain: { type: string, description: "The brain's folder. Else FORGE_BRAIN or FORGE_BRAIN_PATH, ./brain, or ~/forge/brain." }

start: find_brain
phases:
  read:
    description: Find the brain, read the conflict file, and observe the payloads for which it gives a command.
    file: phases/read.yaml
  analyse:
    description: Hold each service against the locked contract, gather evidence, and choose REVERT, ADAPT, VERSION or MEDIATE.
    file: phases/analyse.yaml
  decide:
    description: Have the agent justify the strategy and a person approve any change to the contract, then commit the decision.
    file: phases/decide.yaml
  apply:
    description: Have the agent change the code until the eval passes, check the hard gate, and update the contract's status.
    file: phases/apply.yaml
  withdraw:
    description: If that fails, restore the code and supersede the decision. The first failed edit widens the analysis.
    file: phases/withdraw.yaml
  escalate:
    description: If it cannot be settled, leave a blocker in the brain for a person.
    file: phases/escalate.yaml

policy:
  # How often the agent may try each step of a resolution.
  max_attempts: 3
  # How long one run of the eval, or of a service's `observe`, may take.
  eval_timeout: 10m
  # A regular expression for the lines of the eval's output that report a failure.
  failure_line: '(?i)\b(?:fail(?:ed|ure|s|ing)?|not ok|error|broken|mismatch)\b|[✗✖✘×]'
  # Whether commits to the brain skip its pre-commit and commit-msg hooks.
  no_verify: false
  # How much is read of the end of each log that the conflict file names.
  log_tail_bytes: 6000
  brain:
    # Without --brain, the first of these environment variables that is set names it.
    variables: [FORGE_BRAIN, FORGE_BRAIN_PATH]
    # Else it is the first of these folders that exists.
    places: [brain, ~/forge/brain]
    # Where its contracts are, for listing them when the one that is named is missing.
    contracts: [contracts/**, prds/*/contracts/**, products/*/contracts/**]
    # The folders of its decision records. New ones go in the first.
    decisions: [decisions, archived]

templates:
  # The outputs of every ending. What the run did not get to is null or empty.
  report:
    value:
      strategy: ${{ vars.?plan.strategy }}
      edge_cases: ${{ vars.?plan.edge_cases.orValue([]) }}
      conforming_service: ${{ vars.?truth.conforming_service }}
      deltas: ${{ vars.?truth.deltas.orValue([]) }}
      decision_id: ${{ vars.?decision.id }}
      superseded: ${{ vars.withdrawn }}
      files: ${{ vars.files }}
      reason: ${{ vars.reason }}
      blocker: ${{ vars.blocker_path }}

# How it can end.
states:
  resolved:
    outcome: resolved
    say:
      - |-
        ${{ steps.hard_gate.outputs.checklist }}

        Resolved ${{ vars.decision.conflict_id }} by ${{ vars.plan.strategy }}. The decision is ${{ templates.decision_file }}.
      - { if: size(vars.files) == 0, text: No code changed. }
      - { if: size(vars.files) > 0, text: "Changed, and not committed: ${{ vars.files.join(', ') }}" }
    outputs: ${{ templates.report }}

  blocked:
    outcome: blocked
    exit: 1
    say: BLOCKED — ${{ vars.reason }}
    outputs: ${{ templates.report }}

  # A dry run stops at the strategy, or before it.
  planned:
    outcome: planned
    say: |-
      ${{ vars.truth.summary }}
      ${{ vars.plan.summary }}
    outputs: ${{ templates.report }}

  unplanned:
    outcome: planned
    say: The conflict is given in words, so the strategy waits on the agent's assessment, which a dry run does not ask for.
    outputs: ${{ templates.report }}

  unobserved:
    outcome: planned
    say: >-
      The strategy waits on the payload of ${{ templates.unseen.join(', ') }}, since a dry run does not run `observe`.
      If the command changes nothing, add `observe_read_only: true` beside it. Or give `observed` too.
    outputs: ${{ templates.report }}

  # A mistake in the conflict file, so no blocker is written.
  unobservable:
    outcome: error
    say: |-
      ${{ vars.reason }}
      It runs in the project's folder, and must print one JSON value. Mend it in ${{ inputs.conflict_file }}, and run again.
    outputs: ${{ templates.report }}

invariants:
  # Before a decision is recorded.
  traced-to-the-contract-first: { before: choose_strategy, require: trace_to_contract.established }
  red-flags-are-checked:
    before: record
    require: [justify.contract_stands, justify.contract_must_change]
    since: choose_strategy
  a-locked-contract-changes-by-approval:
    before: record
    require: [justify.contract_stands, amend_contract.approved]
    since: choose_strategy
  only-revert-needs-no-amendment: { before: record, assert: (vars.plan.strategy == 'REVERT') == (vars.amendment == null) }

  # Before code changes, and before it is called resolved.
  the-record-comes-before-the-code:
    before: agent.edit
    require: dream-resolve-inline-record/commit
    since: [choose_strategy, supersede]
  resolved-only-when-eval-passes:
    before: resolved
    require: dream-resolve-inline-apply/run_eval.passed
    since: [agent.edit, restore_code]
  resolved-only-through-the-gate: { before: [update_status, resolved], require: hard_gate.all_met, since: apply_step }
  resolved-only-with-status-updated: { before: resolved, require: update_status }

  # When it does not work.
  a-failed-decision-is-superseded: { after: record.default, require: [update_status, supersede, not_superseded] }
  code-is-restored-before-superseding: { before: supersede, require: restore_code.default, since: apply_step }
  widen-only-once: { before: choose_strategy, assert: size(vars.withdrawn) <= 1 }
  never-blocked-in-silence: { before: blocked, require: [write_blocker, no_blocker] }
