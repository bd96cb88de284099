# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  baseline: { build: not_checked, errors: [] } # The build, before any attempt.

schema:
  vars:
    baseline: { build: CheckVerdict, errors: list<string> }

templates:
  history_entry:
    params: [a, verdict]
    value:
      attempt: ${{ a.attempt }}
      timestamp: ${{ a.timestamp }}
      approach: ${{ a.approach }}
      filesModified: ${{ a.files.filter(path, !(path in a.?created.orValue([]))) }}
      filesCreated: ${{ a.?created.orValue([]) }}
      result: ${{ verdict }}
      errors: ${{ a.errors }}

states:
  keep_other_loop:
    do: file.attach
    with:
      name: loop-state.json
      content: ${{ toJson(steps.read_loop.record) }}
    say: The unfinished loop of ${{ steps.read_loop.feature }} is replaced. Its state is kept in ${{ result.path }}
    next: start_loop

  start_loop:
    do: harness.save_loop
    with:
      fields:
        version: 3
        feature: ${{ vars.id }}
        featureName: ${{ vars.name }}
        type: fix
        linkedTo: { featureId: "${{ vars.feature.id }}", featureName: "${{ vars.feature.name }}" }
        status: in_progress
        attempt: ${{ vars.attempt + 1 }}
        maxAttempts: ${{ vars.max_attempts }}
        startedAt: ${{ run.now }}
        lastAttemptAt: null
        verification: ${{ vars.verification.commands }}
        history: ${{ vars.failed.map(a, templates.history_entry(a, 'failed')) }}
        lastCheckpoint: null
        escalationRequested: false
      remove: &endings [healthCheck, finalCommit, escalationReason, escalatedAt]
    next: check_health

  continue_loop:
    do: harness.save_loop
    with:
      fields:
        feature: ${{ vars.id }}
        status: in_progress
        attempt: ${{ vars.attempt + 1 }}
        maxAttempts: ${{ vars.max_attempts }}
        verification: ${{ vars.verification.commands }}
        escalationRequested: false
      remove: *endings
    next: check_health

  check_health:
    next:
      has_build: { when: vars.verification.commands.build != null, to: build_first }
      has_none: { to: attempt }

  build_first:
    call: run-one-check
    with:
      slot: build
      command: ${{ vars.verification.commands.build }}
    set:
      baseline: { build: "${{ result.outputs.verdict }}", errors: "${{ result.outputs.errors }}" }
    next:
      sound: { when: result.outputs.verdict == 'passed', to: record_health }
      broken:
        say: The build fails before any attempt. ${{ templates.short(result.outputs.errors[0]) }}
        to: record_health

  record_health:
    do: harness.save_loop
    with:
      fields: { healthCheck: "${{ vars.baseline }}" }
    next: attempt
