# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: dream-resolve-inline
format: 1
description: Settles a conflict between services by the locked contract, records the decision, and then applies it.

inputs:
  conflict_file: { type: string, required: true, positional: true, description: The YAML file that describes the conflict. }
  brain: { type: string, description: "The brain's folder. Else FORGE_BRAIN or FORGE_BRAIN_PATH, ./brain, or ~/forge/brain." }

policy:
  # How often the agent may try each step of a resolution.
  max_attempts: 3
  # How long one run of the eval may take.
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

vars:
  brain: ""
  conflict: null
  # What the contract says, and how each service stands to it.
  truth: null
  plan: null
  amendment: null
  decision: null
  # The failed first resolution, once the analysis has been widened.
  setback: null
  # What each repository was like before any code changed.
  snapshots: []
  step: 0
  files: []
  broken: []
  reason: ""
  withdrawn: []

templates:
  repositories: ${{ distinct(['.'] + vars.conflict.services.map(s, s.repository)) }}
  eval:
    value:
      command: ${{ vars.conflict.eval }}
      timeout: ${{ policy.eval_timeout }}
      failure_line: ${{ policy.failure_line }}
  status_file: prds/${{ vars.conflict.task_id }}/contract-status.yaml
  status:
    params: [service]
    value:
      contract: ${{ vars.conflict.contract }}
      status: resolved
      strategy: ${{ vars.plan.strategy }}
      changed: ${{ service.name in vars.plan.must_change }}
      decision_id: ${{ vars.decision.id }}
      updated: ${{ run.now }}
  blocker_file: prds/${{ vars.conflict.task_id }}/blockers/contract-conflict-${{ run.id }}.md
  blocker: { file: prompts/conflict-blocker.md }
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
      blocker: "${{ has(steps.write_blocker) ? vars.brain + '/' + templates.blocker_file : null }}"

start: find_brain
states:
  find_brain:
    do: brain.locate
    with:
      path: ${{ inputs.?brain }}
      variables: ${{ policy.brain.variables }}
      places: ${{ policy.brain.places }}
      must_track: ["${{ policy.brain.decisions[0] }}/D0.md"]
    set:
      brain: ${{ result.path }}
    next: read_conflict

  read_conflict:
    do: contract.conflict
    with:
      path: ${{ inputs.conflict_file }}
      brain: ${{ vars.brain }}
      tail_bytes: ${{ policy.log_tail_bytes }}
    set:
      conflict: ${{ result }}
    next: check_status_file

  # It is written last, so a broken one must be found first.
  check_status_file:
    do: brain.read
    with:
      brain: ${{ vars.brain }}
      path: ${{ templates.status_file }}
      merge: { services: {} }
    next: trace_to_contract

  # ── Analysis ──
  trace_to_contract:
    call: dream-resolve-inline-ground-truth
    with:
      brain: ${{ vars.brain }}
      contracts: ${{ policy.brain.contracts }}
      conflict: ${{ vars.conflict }}
    next:
      established:
        when: result.outcome == 'established'
        set:
          truth: ${{ result.outputs }}
        to: gather_evidence
      needs_the_agent: { when: result.outcome == 'unassessed', to: unplanned }
      no_ground_truth: &blocked
        set:
          reason: ${{ result.outputs.reason }}
        to: write_blocker

  gather_evidence:
    call: dream-resolve-inline-evidence
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      eval: ${{ templates.eval }}
    next: choose_strategy

  choose_strategy:
    call: dream-resolve-inline-strategy
    with:
      type: ${{ vars.conflict.type }}
      services: ${{ vars.truth.standings }}
      setback: ${{ vars.setback }}
    set:
      plan: ${{ result.outputs }}
      amendment: null
    say: "${{ vars.plan.strategy }}: ${{ vars.plan.why }}"
    next:
      only_a_dry_run: { when: run.dry_run, to: planned }
      service_out_of_reach:
        when: vars.conflict.services.exists(s, s.path == '' && s.name in vars.plan.must_change)
        set:
          reason: >-
            ${{ vars.plan.strategy }} must change
            ${{ vars.conflict.services.map(s, s.path == '' && s.name in vars.plan.must_change, s.name).join(', ') }},
            for which the conflict file gives no path.
        to: write_blocker
      chosen: { to: justify }

  justify:
    call: dream-resolve-inline-justify
    with:
      brain: ${{ vars.brain }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      evidence: ${{ steps.gather_evidence.outputs }}
      plan: ${{ vars.plan }}
      setback: ${{ vars.?setback.reason.orValue('') }}
    next:
      contract_stands: { when: result.outcome == 'justified' && vars.plan.strategy == 'REVERT', to: record }
      contract_must_change: { when: result.outcome == 'justified', to: amend_contract }
      red_flag: *blocked

  amend_contract:
    call: dream-resolve-inline-amend
    with:
      brain: ${{ vars.brain }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      plan: ${{ vars.plan }}
      justification: ${{ steps.justify.outputs.analysis.justification }}
    next:
      approved:
        when: result.outcome == 'approved'
        set:
          amendment: ${{ result.outputs }}
        to: record
      not_approved: *blocked

  # ── The record comes first ──
  record:
    call: dream-resolve-inline-record
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      conflict: ${{ vars.conflict }}
      truth: ${{ vars.truth }}
      evidence: ${{ steps.gather_evidence.outputs }}
      plan: ${{ vars.plan }}
      analysis: ${{ steps.justify.outputs.analysis }}
      amendment: ${{ vars.amendment }}
      earlier: ${{ vars.withdrawn }}
      no_verify: ${{ policy.no_verify }}
    on_error: not_recorded
    set:
      decision: ${{ result.outputs }}
      step: 0
    say: Committed ${{ vars.decision.path }} to the brain.
    next: note_code

  not_recorded:
    set:
      reason: ${{ error.message }} ${{ error.hint }}
    next: write_blocker

  # ── The code ──
  note_code:
    call: dream-resolve-inline-tree
    each: ${{ templates.repositories }}
    in: ${{ item }}
    with: { operation: snapshot }
    on_error: cannot_go_on
    set:
      snapshots: ${{ result.map(r, r.outputs.snapshot) }}
    next: apply_step

  apply_step:
    call: dream-resolve-inline-apply
    with:
      brain: ${{ vars.brain }}
      services: ${{ vars.conflict.services }}
      step: ${{ vars.plan.steps[vars.step] }}
      record: ${{ vars.decision.block }}
      contract: ${{ vars.?amendment.content.orValue(vars.truth.text) }}
      eval: ${{ templates.eval }}
      failed_before: ${{ steps.gather_evidence.outputs.failures }}
      max_attempts: ${{ policy.max_attempts }}
    on_error: cannot_go_on
    set:
      files: ${{ distinct(vars.files + result.outputs.files) }}
      broken: ${{ result.outputs.broken }}
      reason: ${{ result.outputs.reason }}
      step: ${{ vars.step + 1 }}
    next:
      more_steps: { when: result.outcome == 'passed' && vars.step < size(vars.plan.steps), to: apply_step }
      eval_passes: { when: result.outcome == 'passed', to: hard_gate }
      eval_fails: { to: restore_code }

  hard_gate:
    call: dream-resolve-inline-gate
    with:
      brain: ${{ vars.brain }}
      services: ${{ vars.conflict.services }}
      truth: ${{ vars.truth }}
      decision: ${{ vars.decision }}
      eval_passed: ${{ steps.apply_step.outcome == 'passed' }}
    on_error: cannot_go_on
    next:
      all_met: { when: result.outcome == 'met', to: update_status }
      unmet:
        set:
          reason: ${{ result.outputs.reason }}
        to: restore_code

  update_status:
    do: brain.commit
    with:
      brain: ${{ vars.brain }}
      message: "status: ${{ vars.decision.conflict_id }} is resolved by ${{ vars.decision.id }}"
      files:
        - path: ${{ templates.status_file }}
          merge:
            services: "${{ merge(vars.conflict.services.map(s, {s.name: templates.status(s)})) }}"
      no_verify: ${{ policy.no_verify }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    on_error: cannot_go_on
    next:
      shared_with_owner:
        when: size(result.uncommitted) > 0
        say: ${{ templates.status_file }} is updated and not committed, since it already held uncommitted work.
        to: resolved
      committed: { to: resolved }

  # ── When it does not work ──
  cannot_go_on:
    set:
      reason: ${{ error.message }} ${{ error.hint }}
    next: restore_code

  restore_code:
    call: dream-resolve-inline-tree
    each: ${{ indices(vars.snapshots) }}
    in: ${{ templates.repositories[item] }}
    with:
      operation: restore
      snapshot: ${{ vars.snapshots[item] }}
    set: { files: [], snapshots: [] }
    next: supersede

  supersede:
    call: dream-resolve-inline-supersede
    with:
      brain: ${{ vars.brain }}
      folders: ${{ policy.brain.decisions }}
      decision: ${{ vars.decision }}
      amendment: ${{ vars.amendment }}
      reason: ${{ vars.reason }}
      no_verify: ${{ policy.no_verify }}
    on_error: not_superseded
    set:
      withdrawn: ${{ vars.withdrawn + [vars.decision.id] }}
      decision: null
    next:
      widen:
        when: vars.setback == null && has(steps.apply_step) && steps.apply_step.outcome != 'passed'
        set:
          setback:
            reason: ${{ vars.reason }}
            broken: ${{ vars.broken }}
            changed: ${{ vars.plan.must_change }}
          reason: ""
        say: ${{ vars.setback.reason }} Widening the analysis.
        to: choose_strategy
      give_up: { to: write_blocker }

  not_superseded:
    set:
      reason: ${{ vars.reason }} ${{ vars.decision.id }} could not be superseded, and still stands. ${{ error.message }}
    next: write_blocker

  write_blocker:
    do: brain.commit
    with:
      brain: ${{ vars.brain }}
      message: "blocker: a conflict over ${{ vars.conflict.contract }} needs a person"
      files:
        - path: ${{ templates.blocker_file }}
          content: ${{ templates.blocker }}
          redact: true
      no_verify: ${{ policy.no_verify }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    on_error: no_blocker
    say: "${{ run.dry_run ? 'The blocker would be' : 'The blocker is' }} ${{ vars.brain }}/${{ templates.blocker_file }}."
    next: blocked

  no_blocker:
    say: No blocker file could be written. ${{ error.message }}
    next: blocked

  resolved:
    outcome: resolved
    say: |-
      ${{ steps.hard_gate.outputs.checklist }}

      Resolved ${{ vars.decision.conflict_id }} by ${{ vars.plan.strategy }}. The decision is ${{ vars.brain }}/${{ vars.decision.path }}.
      ${{ size(vars.files) == 0 ? 'No code changed.' : 'Changed, and not committed: ' + vars.files.join(', ') }}
    outputs: ${{ templates.report }}
  blocked:
    outcome: blocked
    exit: 1
    say: BLOCKED — ${{ vars.reason }}
    outputs: ${{ templates.report }}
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

invariants:
  traced-to-the-contract-first: { before: choose_strategy, require: trace_to_contract.established }
  red-flags-are-checked: { before: record, require: [justify.contract_stands, justify.contract_must_change], since: choose_strategy }
  a-locked-contract-changes-by-approval: { before: record, require: [justify.contract_stands, amend_contract.approved], since: choose_strategy }
  only-revert-needs-no-amendment: { before: record, assert: (vars.plan.strategy == 'REVERT') == (vars.amendment == null) }
  the-record-comes-before-the-code: { before: agent.edit, require: dream-resolve-inline-record/commit, since: [choose_strategy, supersede] }
  resolved-only-when-eval-passes: { before: resolved, require: dream-resolve-inline-apply/run_eval.passed, since: [agent.edit, restore_code] }
  resolved-only-through-the-gate: { before: [update_status, resolved], require: hard_gate.all_met, since: apply_step }
  resolved-only-with-status-updated: { before: resolved, require: update_status }
  a-failed-decision-is-superseded: { after: record.default, require: [update_status, supersede, not_superseded] }
  code-is-restored-before-superseding: { before: supersede, require: restore_code.default, since: apply_step }
  widen-only-once: { before: choose_strategy, assert: size(vars.withdrawn) <= 1 }
  never-blocked-in-silence: { before: blocked, require: [write_blocker, no_blocker] }
