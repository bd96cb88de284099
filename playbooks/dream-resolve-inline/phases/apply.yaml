# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  snapshots: [] # What each repository was like before any code changed.
  step: 0 # Which of the plan's steps comes next. Only a shim needs more than one.
  files: []
  broken: [] # The services beyond the conflict that a step broke.

schema:
  vars: { snapshots: list<string>, files: list<string>, broken: list<string> }

templates:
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

  # The contract as it now is, and the old one too where a new version stands beside it.
  locked: { value: { path: "${{ vars.conflict.contract }}", text: "${{ vars.truth.text }}", at: "${{ vars.conflict.at }}" } }
  amended:
    value:
      path: ${{ vars.amendment.path }}
      text: ${{ vars.amendment.content }}
      at: ${{ steps.?amend_contract.outputs.?at.orValue(vars.conflict.at) }}
  # Under VERSION nobody has to change, so a payload that neither version is meant for stays as it is.
  outsiders: ${{ vars.truth.services.filter(s, s.has_payload && !s.conforms && s.other_version == '').map(s, s.name) }}
  newcomer: ${{ templates.outsiders.slice(0, 1).filter(name, vars.?amendment.expect == '') }}
  unbound: ${{ templates.outsiders.filter(name, vars.plan.strategy == 'VERSION' && !(name in templates.newcomer)) }}
  payload_check:
    value:
      # A shim is meant to deviate, so only the last step is held to the contract.
      observers: ${{ vars.observers.filter(one, vars.step == size(vars.plan.steps) - 1 && !(one.name in templates.unbound)) }}
      timeout: ${{ policy.eval_timeout }}
      contracts: >-
        ${{ [vars.amendment].filter(one, one != null).map(one, templates.amended)
        + [templates.locked].filter(one, one.path != vars.?amendment.path) }}
      any_version: ${{ vars.plan.strategy == 'VERSION' }}

states:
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
      observers: ${{ vars.observers }}
      payload_check: ${{ templates.payload_check }}
      corrects_tests: ${{ vars.plan.strategy == 'REVERT' }}
      output_before: ${{ steps.gather_evidence.outputs.output }}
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
