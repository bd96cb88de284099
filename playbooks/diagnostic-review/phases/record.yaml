# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  measured: "" # A snapshot from before the checkers ran.

states:
  note_files:
    do: git.snapshot
    set:
      measured: ${{ result.id }}
    next: measure

  # The check phase runs in between.
  confirm:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ steps.?confirm.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: write_baseline }
      outdated: { when: result.outcome == 'changed', to: note_files }
      never_settles: { to: not_recorded }

  write_baseline:
    do: toolkit.write_baseline
    with:
      path: ${{ policy.baseline }}
      diagnostics: >-
        ${{ cel.bind(others, templates.that_are('elsewhere').countBy(d, d.fingerprint),
            steps.measure.diagnostics.filter(d, !(d.fingerprint in others))) }}
      paths: ${{ inputs.path }}
      type_checkers: ${{ templates.type_checkers }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    set:
      result: { baseline: { path: "${{ policy.baseline }}", count: "${{ result.count }}", written: true } }
    next: baseline_recorded

  not_recorded:
    outcome: error
    say: No baseline was recorded. ${{ steps.confirm.message }}
