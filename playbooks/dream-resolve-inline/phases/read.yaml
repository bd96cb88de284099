# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  brain: "" # Its folder.
  conflict: null
  observers: [] # The commands that print a service's payload.

schema:
  vars: { conflict: Conflict, observers: list<PayloadObserver> }

templates:
  repositories: ${{ distinct(['.'] + vars.conflict.services.map(s, s.repository)) }}
  eval:
    value:
      command: ${{ vars.conflict.eval }}
      timeout: ${{ policy.eval_timeout }}
      failure_line: ${{ policy.failure_line }}

  # A command can do anything, so a dry run runs only those that are said to change nothing.
  runnable: ${{ vars.observers.filter(one, !run.dry_run || one.read_only) }}
  seen: "${{ merge(steps.observe.map(r, {r.outputs.payload.name: merge(r.outputs.payload, {'has_payload': true})})) }}"
  unseen: ${{ vars.conflict.services.filter(s, !s.has_payload && vars.observers.exists(one, one.name == s.name)).map(s, s.name) }}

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
    next: find_observers

  find_observers:
    do: brain.observers
    with:
      path: ${{ inputs.conflict_file }}
    set:
      observers: ${{ result.observers }}
    next:
      some: { when: size(vars.observers) > 0, to: observe }
      none: { to: trace_to_contract }

  # What a service does now takes the place of what the conflict file says of it.
  observe:
    call: dream-resolve-inline-observe
    each: ${{ templates.runnable }}
    until: result.outcome != 'observed'
    with:
      observer: ${{ item }}
      timeout: ${{ policy.eval_timeout }}
    next:
      all_observed:
        when: result.all(r, r.outcome == 'observed')
        set:
          conflict: >-
            ${{ merge(vars.conflict, {'services': vars.conflict.services.map(s, merge(s, templates.seen[?s.name].orValue({})))}) }}
        to: check_payloads
      no_payload:
        set:
          reason: ${{ result.filter(r, r.outcome != 'observed')[0].outputs.reason }}
        to: unobservable

  check_payloads:
    next:
      left_out_of_a_dry_run: { when: size(templates.unseen) > 0, to: unobserved }
      complete: { to: trace_to_contract }
