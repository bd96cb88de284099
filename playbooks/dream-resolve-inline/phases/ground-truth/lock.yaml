# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  status: "" # The contract's own, or else that of the task's spec.

templates:
  contract: ${{ inputs.conflict.contract }}
  spec: prds/${{ inputs.conflict.task_id }}/shared-dev-spec.md

states:
  read_contract:
    do: brain.read
    with:
      brain: ${{ inputs.brain }}
      path: ${{ templates.contract }}
    set:
      status: ${{ result.status }}
    next:
      missing: { when: "!result.exists", to: list_contracts }
      no_status_of_its_own: { when: result.status == '', to: read_spec }
      has_status: { to: check_lock }

  list_contracts:
    do: brain.contracts
    with:
      brain: ${{ inputs.brain }}
      globs: ${{ inputs.contracts }}
    set:
      reason: >-
        There is no locked contract: the brain has no ${{ templates.contract }}.
        It has ${{ if size(result.paths) > 0 }}${{ result.paths.join(', ').truncate(1000) }}${{ else }}no contracts${{ end }}.
    next: unknown

  read_spec:
    do: brain.read
    with:
      brain: ${{ inputs.brain }}
      path: ${{ templates.spec }}
    set:
      status: ${{ result.status }}
    next: check_lock

  check_lock:
    next:
      locked: { when: vars.status.matches(policy.locked), to: compare }
      spec_not_locked:
        when: has(steps.read_spec)
        set:
          reason: >-
            There is no locked contract: ${{ templates.contract }} has no status, and there is no locked ${{ templates.spec }}.
        to: unknown
      not_locked:
        set:
          reason: 'There is no locked contract: the status of ${{ templates.contract }} is "${{ vars.status }}".'
        to: unknown
