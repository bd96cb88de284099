# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # Skip the commit hooks when errors remain, since a hook that runs the checks would refuse the commit.
  partial_no_verify: false

states:
  decide_commit:
    set: { settled: true }
    next:
      nothing_fixed: { when: "!vars.improved", to: conclude }
      tried_already: { when: has(steps.commit), to: conclude }
      not_wanted:
        when: policy.commit == 'none' || !vars.verified || conditions.off_the_branch
        append:
          notes: The changes are in the work tree, uncommitted.
        to: conclude
      wanted: { to: commit }

  commit:
    call: commit-fix
    with:
      message: ${{ templates.message_in_force }}
      since: ${{ steps.note_start.id }}
      edited: ${{ vars.edited }}
      measurement: ${{ vars.now }}
      scope: ${{ inputs.scope }}
      mode: ${{ policy.commit }}
      no_verify: ${{ policy.partial_no_verify && !conditions.green }}
      push: ${{ policy.push }}
    set:
      commit: ${{ result.outputs.commit }}
      now: ${{ merge(vars.now, result.outputs.measurement) }}
      verified: ${{ result.outcome == 'done' }}
    append:
      notes: ${{ result.outputs.notes }}
    next: confirm_again

  # Hooks, a rebase and a push take long enough for someone else to change a file.
  confirm_again:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: conclude }
      outdated: { when: result.outcome == 'changed', to: note_anew }
      never_settles: { set: { verified: false }, append: { notes: "${{ result.message }}" }, to: update_blockers }

  conclude:
    next:
      tracked: { when: vars.issue != null, to: close_issue }
      untracked: { to: choose_outcome }

  close_issue:
    do: tracker.close
    with:
      id: ${{ vars.issue }}
      reason: |-
        ${{ if !vars.verified }}
        The result is unverified.
        ${{ else if conditions.green }}
        All errors fixed in ${{ plural(vars.round, 'round') }}
        ${{ else if vars.improved }}
        Partial fix. ${{ plural(size(vars.now.errors), 'error') }} filed as P0 blockers.
        ${{ else }}
        No fix. ${{ plural(size(vars.now.errors), 'error') }} filed as P0 blockers.
        ${{ end }}
    on_error: issue_left_open
    next: choose_outcome

  issue_left_open:
    say: The tracking issue ${{ vars.issue }} could not be closed. ${{ error.message }}
    next: choose_outcome

# With the policies `branch` and `pull_request`. Inserted, these are also on the ways that an override adds.
before:
  choose_checks:
    # A branch that exists has other files, so it comes before anything is measured.
    - name: enter_branch
      if: conditions.off_the_branch
      call: work-on-branch
      with: { name: "${{ templates.branch }}", create: false }
      set: { branch: "${{ result.outputs.branch }}" }
      append: { notes: "${{ result.outputs.notes }}" }
    - if: steps.?enter_branch.outcome == 'blocked'
      outcome: error
      say: ${{ vars.notes.slice(-1).join() }}

    # What stands in the way of a pull request is said before the work, and not after it.
    - if: policy.pull_request && !conditions.may_push
      append: { notes: "${{ templates.will_not_push }}" }
      say: ${{ templates.will_not_push }}
    - name: plan_pull_request
      if: policy.pull_request && conditions.may_push
      call: plan-pull-request
      with: { branch: "${{ templates.named_branch }}", since: "${{ inputs.?since.orValue('') }}" }
      set: { proposal: "${{ result.outputs }}" }
      say: { if: result.outcome == 'planned', text: "${{ result.message }}" }
    - if: steps.?plan_pull_request.outcome == 'impossible'
      outcome: error
      say: ["${{ steps.?plan_pull_request.message }}", "${{ vars.notes.join('\\n') }}"]
    - name: reach_github
      if: vars.proposal != null && !run.dry_run
      do: pull_request.find
      with: { head: "${{ [templates.branch].filter(name, name != '')[?0] }}" }
      on_error:
        say: A fix will be pushed, but its pull request may not open. ${{ trim(error.message + ' ' + error.hint) }}


  decide_commit:
    - name: make_branch
      if: conditions.off_the_branch && vars.improved && !has(steps.make_branch)
      call: work-on-branch
      with: { name: "${{ templates.branch }}", create: true }
      set: { branch: "${{ result.outputs.branch }}" }
      append: { notes: "${{ result.outputs.notes }}" }

vars:
  settled: false # No more edits will be made.
  branch: "" # That of the policy, once the run is on it.
  commit: null

schema:
  vars: { commit: string }

conditions:
  explains_causes: (has(inputs.since) || policy.pull_request) && size(templates.mended) > 0
  off_the_branch: templates.branch != '' && vars.branch != templates.branch

templates:
  named_branch: "${{ fill(policy.branch, {'run': run.id}) }}"
  branch: ${{ if policy.branch != '' }}${{ templates.named_branch }}${{ else }}${{ vars.?proposal.own_branch.orValue('') }}${{ end }}
  commit_message: |-
    ${{ if conditions.green }}
    chore: fix ${{ templates.checks }} errors (${{ vars.fixed }} resolved)
    ${{ else }}
    chore: partial fix — ${{ vars.fixed }}/${{ templates.total }} ${{ templates.checks }} errors resolved
    ${{ end }}
  teams_message: >-
    ${{ fill(policy.commit_message, {'fixed': vars.fixed, 'remaining': size(vars.now.errors), 'total': templates.total,
        'checks': templates.checks, 'causes': templates.causes, 'run': run.id}) }}
  message_in_force: |-
    ${{ if trim(templates.teams_message) != '' }}
    ${{ templates.teams_message }}
    ${{ else }}
    ${{ templates.commit_message }}
    ${{ if conditions.explains_causes }}

    ${{ templates.causes }}
    ${{ end }}
    ${{ end }}
