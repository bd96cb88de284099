# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  tries: 0

states:
  merge:
    do: git.worktree_merge
    with:
      path: ${{ inputs.path }}
      dropped: ${{ policy.never_merge }}
    set:
      tries: ${{ vars.tries + 1 }}
      checked: false
      caveats: []
    on_error: cannot_merge
    next:
      nothing_done: { when: result.is_empty, to: discard_unchanged }

      # It is not merged.
      unfinished:
        when: inputs.failed
        set: { reason: The playbook did not finish. }
        to: keep
      not_wanted:
        when: "!policy.merge"
        set: { reason: The policy land-worktree.merge is false. }
        to: keep
      git_is_busy:
        when: result.meanwhile.operation != null
        set:
          reason: A ${{ result.meanwhile.operation }} is in progress there.
        to: keep
      other_branch:
        when: result.meanwhile.switched && (result.new_branch != null || !(result.meanwhile.has_start || policy.any_branch))
        set:
          reason: You have switched to ${{ result.meanwhile.branch.orValue('another commit') }}.
        to: keep
      in_conflict:
        when: size(result.conflicts) > 0
        set:
          reason: It conflicts with what has changed in ${{ templates.some(result.conflicts) }}.
        to: keep
      obstructed:
        when: result.obstacle != null
        set:
          reason: ${{ templates.obstacles[result.obstacle] }}
        to: keep

      # It fits. Does it need another check?
      same_files:
        when: size(result.meanwhile.files) == 0
        set: { checked: true }
        to: land
      nothing_to_uphold: { when: "!conditions.claims_success", to: land }
      check_not_wanted:
        when: "!policy.check"
        append:
          caveats: It was not checked together with your changes, since the policy land-worktree.check is false.
        to: land
      changed_meanwhile: { to: check_merged }

  discard_unchanged:
    do: git.discard
    with:
      path: ${{ inputs.path }}
    next: unchanged

templates:
  obstacles:
    value:
      pushed: Its commit has been pushed, and your branch has moved since.
      rewritten: It rebased or merged commits, which cannot be done again on your branch.
      branch_taken: The branch that it worked on has changed, or is checked out elsewhere.
