# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: commit-fix
format: 1
internal: true
description: Commits a measured fix and perhaps pushes it. Whenever a hook or a rebase changes the files, it measures again.

inputs:
  message: string! # The commit message.
  since: string! # The snapshot from before the fix.
  edited: list<string>! # The files that the fix touched.
  measurement: Measurement! # Of the files as they are.
  scope: { enum: [blocking-only, all], default: blocking-only, description: Whether warnings count too. }
  mode: { enum: [own, all], default: own, description: "Whether to commit only the run's changes, or all uncommitted work." }
  no_verify: { type: boolean, default: false, description: Whether to skip the commit hooks. }
  push: { type: boolean, default: false, description: Whether to push. }

policy:
  # How often to commit again after a hook has rewritten files.
  hook_rewrites: 2

schema:
  vars: { measurement: Measurement, commit: string, notes: list<string> }
  outputs:
    commit: string?
    pushed: boolean
    measurement: Measurement! # The latest.
    notes: list<string>! # What became of the commit, for the run's last message.

vars:
  measurement: ${{ inputs.measurement }}
  edited: ${{ inputs.edited }}
  rewrites: 0
  rebased: false
  commit: null
  notes: []

conditions:
  worse: >-
    result.outputs.rank > vars.measurement.rank || size(result.outputs.introduced_environment) > 0
    || size(result.outputs.?broken_tests.orValue([])) + size(result.outputs.?lost_tests.orValue([])) > 0

templates:
  note: { params: [text], text: "${{ (vars.notes + [trim(text)]).filter(note, note != '') }}" }
  not_ours: ${{ steps.list_changes.files.map(f, f.status != 'added' && !(f.path in vars.edited), f.path) }}
  # The user may have committed them since. The fix itself is uncommitted, so a status with no file tells nothing.
  left_out: ${{ templates.not_ours.filter(path, path in result.dirty || size(result.dirty) == 0) }}
  committed: ${{ if !run.dry_run }}Committed ${{ result.commit.slice(0, 10) }}. ${{ result.detail }}${{ end }}
  hook_undone: A commit hook rewrote them into something that could not be verified, and its rewrite was undone.
  remote_ahead: |-
    Not pushed, since the remote is ahead. ${{ result.detail }}
    ${{ for file in result.files.slice(0, 10) }}
      ${{ file }}
    ${{ end }}
  uncommitted: The changes are in the work tree, uncommitted.

start: note_verified
states:
  note_verified:
    do: git.snapshot
    next: list_changes

  list_changes:
    do: git.diff
    with:
      since: ${{ inputs.since }}
    next:
      # Whatever else changed is the work of a check, or of the user while the run went on.
      others_changed_files:
        when: inputs.mode == 'own' && size(templates.not_ours) > 0
        to: name_left_out
      only_the_fix: { to: commit }

  name_left_out:
    do: git.status
    say:
      if: size(templates.left_out) > 0
      text: "Leaving out of the commit what the fix did not change: ${{ templates.left_out.slice(0, 5).join(', ') }}"
    next: commit

  commit:
    do: git.commit
    with:
      message: ${{ inputs.message }}
      mode: ${{ inputs.mode }}
      since: ${{ inputs.since }}
      paths: "${{ inputs.mode == 'all' ? null : vars.edited }}"
      no_verify: ${{ inputs.no_verify }}
    next:
      committed:
        when: result.status == 'committed'
        set:
          commit: ${{ result.commit }}
          notes: ${{ templates.note(templates.committed) }}
        to: decide_push
      hook_rewrote_files:
        when: result.status == 'rewritten' && vars.rewrites < policy.hook_rewrites
        set:
          rewrites: ${{ vars.rewrites + 1 }}
          edited: ${{ distinct(vars.edited + result.files) }}
        say: A commit hook rewrote ${{ plural(size(result.files), 'file') }}. Measuring again.
        to: measure_after_hook
      hook_never_settles: { when: result.status == 'rewritten', to: undo_hook }
      not_committed:
        set:
          notes: ${{ templates.note(templates.uncommitted + ' ' + result.detail) }}
        to: done

  measure_after_hook:
    call: measure-errors
    with: &again
      sources: ${{ vars.measurement.sources }}
      plan: ${{ vars.measurement.?plan }}
      scope: ${{ inputs.scope }}
      previous: ${{ vars.measurement }}
    on_error: undo_hook
    next:
      hook_broke_it: { when: conditions.worse, to: undo_hook }
      still_good:
        set:
          measurement: ${{ result.outputs }}
        to: note_verified

  undo_hook:
    do: git.restore
    with:
      snapshot: ${{ steps.note_verified.id }}
    set:
      notes: ${{ templates.note(templates.uncommitted + ' ' + templates.hook_undone) }}
    next: done

  decide_push:
    next:
      wanted: { when: inputs.push, to: push }
      not_wanted: { to: done }

  push:
    do: git.push
    next:
      pushed:
        when: result.status == 'pushed'
        set:
          notes: ${{ templates.note(result.detail) }}
        to: done
      remote_is_ahead: { when: result.status == 'rejected' && !vars.rebased, to: rebase }
      not_pushed:
        set:
          notes: ${{ templates.note('Not pushed. ' + result.detail) }}
        to: done

  rebase:
    do: git.rebase
    set: { rebased: true }
    next:
      rebased: { when: result.status == 'rebased', to: note_new_commit }
      not_rebased:
        set:
          notes: ${{ templates.note(templates.remote_ahead) }}
        to: done

  note_new_commit:
    do: git.status
    set:
      commit: ${{ result.head }}
      notes: ${{ templates.note('The remote was ahead. After a rebase, the commit is ' + result.head.slice(0, 10) + '.') }}
    next: measure_after_rebase

  measure_after_rebase:
    call: measure-errors
    with: *again
    on_error: checks_broken
    next:
      upstream_broke_it:
        when: conditions.worse
        set:
          measurement: ${{ result.outputs }}
          notes: ${{ templates.note('The rebase brought new errors, so nothing was pushed. Run health-fix again.') }}
        to: done
      still_good:
        set:
          measurement: ${{ result.outputs }}
        to: push

  checks_broken:
    set:
      notes: ${{ templates.note('After the rebase the checks do not run, so nothing was pushed. ' + error.message) }}
    next: unverified

  done:
    outcome: done
    outputs: &report
      commit: ${{ vars.commit }}
      pushed: ${{ steps.?push.status == 'pushed' }}
      measurement: ${{ vars.measurement }}
      notes: ${{ vars.notes }}
  unverified:
    outcome: unverified
    exit: 1
    outputs: *report

invariants:
  rewritten-files-are-measured:
    after: [commit.hook_rewrote_files, commit.hook_never_settles]
    require: [measure_after_hook.still_good, undo_hook]
  push-only-a-measured-commit:
    before: git.push
    require: [commit.committed, measure_after_rebase.still_good]
    since: git.rebase
  push-only-when-asked: { before: git.push, assert: inputs.push }
  rebase-only-once: { before: git.rebase, assert: "!vars.rebased" }
