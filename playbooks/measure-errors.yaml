# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: measure-errors
format: 1
internal: true
description: Runs the checks, says what each diagnostic is, and ranks the files so that two measurements can be compared.

inputs:
  sources: { type: array, items: { type: string }, required: true, description: The checks to run. }
  scope: { enum: [blocking-only, all], default: blocking-only, description: Whether warnings count too. }
  wanted: { type: array, description: Only these diagnostics count. }
  previous: { type: object, description: "The outputs of the last measurement, whose errors then keep their identity." }

policy:
  # How long each check may take.
  timeout: 10m
  # After an error of these kinds a checker has not seen everything, and most counts fall.
  hiding_kinds: [syntax, config, collection, unreadable]

vars:
  only: ${{ inputs.?previous.only }} # The fingerprints of the wanted diagnostics, or null for all.

tables:
  # Code cannot fix the environment, so such errors are reported and left.
  error_classes:
    native_module:
      when: >-
        conditions.came_from_running
        && item.message.matches('NODE_MODULE_VERSION|invalid ELF header|ERR_DLOPEN_FAILED|Could not locate the bindings file')
      then: { class: environment }
    no_connection:
      when: >-
        conditions.came_from_running
        && item.message.matches('(?i)ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connection refused|could not connect to')
      then: { class: environment }
    wrong_runtime_version:
      when: >-
        conditions.came_from_running
        && item.message.matches('(?i)unsupported engine|engine "node" is incompatible|requires (node|python)\\S* (version )?[>v0-9]')
      then: { class: environment }
    # An import that starts like a path or an alias is of the project's own code.
    package_not_installed:
      when: >-
        item.code in ['TS2307', 'TS2688', 'unresolved-import', 'reportMissingImports']
        && !item.message.matches('^[^\'"`]*[\'"`](\\.|/|@/|~|#|src/)')
      then: { class: environment }
    warning:
      when: item.severity != 'error'
      then: { class: warning }
    blocking:
      then: { class: blocking }

conditions:
  came_from_running: item.kind != 'finding' && item.kind != 'syntax'

templates:
  hiding: ${{ steps.classify.filter(d, d.kind in policy.hiding_kinds) }}
  in_scope: >-
    ${{ steps.classify.filter(d, vars.only != null ? d.fingerprint in vars.only : d.class != 'warning' || inputs.scope == 'all') }}
  errors: ${{ templates.in_scope.filter(d, d.class != 'environment') }}
  new:
    params: [list, earlier]
    text: ${{ cel.bind(known, earlier.orValue([]).map(d, d.fingerprint), list.filter(d, !(d.fingerprint in known))) }}
  all_environment: { params: [list], text: "${{ list.orValue([]).filter(d, d.class == 'environment') }}" }

start: run_checks
states:
  run_checks:
    do: check.run
    with:
      sources: ${{ inputs.sources }}
      baseline: ${{ inputs.?previous.all }}
      timeout: ${{ policy.timeout }}
    next: classify

  classify:
    table: error_classes
    each: ${{ steps.run_checks.diagnostics }}
    next:
      pick:
        when: has(inputs.wanted) && (!has(inputs.previous) || size(templates.hiding) < size(inputs.previous.hiding))
        to: pick_wanted
      as_they_are: { to: measured }

  pick_wanted:
    do: check.select
    with:
      diagnostics: ${{ steps.run_checks.diagnostics }}
      wanted: ${{ inputs.wanted }}
    next:
      # What was asked for may be there still, behind an error that hides it.
      some_unseen:
        when: size(result.absent) > 0
        set:
          only: ${{ result.selected + templates.hiding.map(d, d.fingerprint) }}
        to: measured
      all_seen:
        set:
          only: ${{ result.selected }}
        to: measured

  measured:
    outcome: measured
    outputs:
      sources: ${{ steps.run_checks.checks.map(check, check.source).distinct() }}
      only: ${{ vars.only }}
      all: ${{ steps.classify }}
      errors: ${{ templates.errors }}
      environment: ${{ templates.all_environment(templates.in_scope) }}
      hiding: ${{ templates.hiding }}
      introduced: ${{ templates.new(steps.classify, inputs.?previous.all) }}
      introduced_environment: ${{ templates.new(templates.all_environment(steps.classify), templates.all_environment(inputs.?previous.all)) }}
      # Lower is better: first by the errors that hide others, then by blocking errors, then by all that count.
      rank: ${{ [size(templates.hiding), size(templates.errors.filter(d, d.class == 'blocking')), size(templates.errors)] }}
