# yaml-language-server: $schema=../../../../schemas/phase.schema.json
# The checks run in the private tree, so that the user's never holds a merge that fails.
states:
  check_merged:
    steps:
      - do: git.worktree_preview
        with:
          path: ${{ inputs.path }}
        on_error: cannot_merge
      - &check
        call: check-merged
        in: ${{ inputs.path }}
        with:
          inputs: ${{ inputs.inputs }}
          outputs: ${{ inputs.outputs }}
          policy: ${{ inputs.policy }}
          command: ${{ policy.command }}
    next:
      holds: { when: result.outcome == 'passed', set: { checked: true }, to: land }
      no_checks:
        when: result.outcome == 'not_checked'
        append:
          caveats: It is unverified together with your changes, since there are no checks to run.
        to: land
      fails: { to: check_alone }

  # Did they fail without the user's changes too?
  check_alone:
    steps:
      - do: git.worktree_preview
        with:
          path: ${{ inputs.path }}
          alone: true
        on_error: cannot_merge
      - *check
    next:
      merge_broke_it:
        when: size(templates.new_problems) > 0
        set:
          reason: |-
            Together with your changes, the checks fail:
              ${{ templates.new_problems.map(one, one.text.split('\n')).flatten().slice(0, 8).join('\n  ') }}
        to: keep
      same_errors:
        when: steps.check_merged.outputs.problems.all(one, one.id != '')
        set: { checked: true }
        to: land
      failed_anyway:
        append:
          caveats: It is unverified together with your changes, since the checks fail without those too.
        to: land

templates:
  new_problems: >-
    ${{ cel.bind(known, steps.check_alone.outputs.problems.countBy(one, one.id),
        steps.check_merged.outputs.problems.filter(one, !(one.id in known))) }}
