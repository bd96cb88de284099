# yaml-language-server: $schema=../../../schemas/phase.schema.json
conditions:
  loop_is_ours: vars.earlier != null && steps.read_loop.feature == vars.id

templates:
  # The most frequent first.
  usual_files: >-
    ${{ cel.bind(counts, (vars.feature.related_files + templates.remembered_files).countBy(path, path),
        counts.keys().sortBy(path, -counts[path]).slice(0, 10)) }}
  remembered_files: ${{ (steps.recall.successes + steps.recall.failures).map(entry, entry.files).flatten() }}

  # ── A fix that is taken up ──
  in_history: "${{ conditions.loop_is_ours ? steps.read_loop.history.filter(a, a.result != 'passed') : [] }}"
  # Another loop may have replaced the history since, and the memory still has the failures.
  only_in_memory: >-
    ${{ steps.recall.failures.filter(f, f.feature == vars.id && !templates.in_history.exists(a, a.attempt == f.attempt)) }}
  attempts_made: ${{ max([vars.earlier.attempts, size(vars.failed)] + vars.failed.map(a, a.attempt)) }}
  limit: "${{ inputs.?max_attempts.orValue(vars.earlier.max_attempts > 0 ? vars.earlier.max_attempts : policy.max_attempts) }}"
  another_round: ${{ vars.attempt + inputs.?max_attempts.orValue(min(templates.limit, policy.max_attempts)) }}

states:
  # Both are read before any write, so that a broken file stops the run with nothing changed.
  recall:
    do: harness.recall
    with:
      # Bugs that have no feature have nothing to teach each other.
      id: ${{ if conditions.has_feature }}${{ vars.feature.id }}${{ else }}${{ vars.id }}${{ end }}
    next: read_loop

  read_loop:
    do: harness.loop
    with:
      id: ${{ vars.id }}
    next:
      new_fix: { when: conditions.is_new, to: inherit_commands }
      taken_up:
        set:
          failed: ${{ (templates.only_in_memory + templates.in_history).sortBy(a, a.attempt) }}
        to: count_attempts

  count_attempts:
    set:
      attempt: ${{ templates.attempts_made }}
    next:
      some_left:
        when: templates.limit > vars.attempt
        set:
          max_attempts: ${{ templates.limit }}
        to: inherit_commands
      used_up:
        set:
          max_attempts: ${{ templates.another_round }}
        to: inherit_commands
