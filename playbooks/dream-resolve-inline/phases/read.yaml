# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  brain: "" # Its folder.
  conflict: null

schema:
  vars: { conflict: Conflict }

templates:
  repositories: ${{ distinct(['.'] + vars.conflict.services.map(s, s.repository)) }}
  eval:
    value:
      command: ${{ vars.conflict.eval }}
      timeout: ${{ policy.eval_timeout }}
      failure_line: ${{ policy.failure_line }}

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
