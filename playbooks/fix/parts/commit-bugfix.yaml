# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: commit-bugfix
format: 1
internal: true
description: Commits a verified fix, with those of the harness's records that hold nothing but this run's changes.

inputs:
  message: { type: string, required: true, description: The commit message. }
  since: { type: string, required: true, description: The snapshot from before the run wrote anything. }
  dirty: { type: list<string>, required: true, description: The files that held uncommitted work then. }
  edited: { type: list<string>, required: true, description: The files of the fix. }
  records: { type: list<string>, required: true, description: The harness's files that the run wrote. }
  verification: { type: Verification, required: true, description: What inherit-verification gave. }
  still_failing: { type: list<CheckOutcome>, default: [], description: The old failures that the fix was verified with. }

policy:
  # Whether the fix's entry and what was learned go in its commit. The loop state never does: it names that commit.
  commit_records: true
  # How often to commit again after a hook has rewritten files.
  hook_rewrites: 2

schema:
  vars: { commit: string?, notes: list<string> }
  outputs: { commit: string?, notes: list<string> }

vars:
  rewrites: 0
  commit: null
  notes: [] # For the person who reads the report.

conditions:
  committed: steps.?commit.status == 'committed'

templates:
  # Nothing tells an earlier run's uncommitted records from a person's edits, so they stay out, and the fix goes in.
  shared_records: ${{ inputs.records.filter(path, policy.commit_records && path in inputs.dirty) }}
  own_records: ${{ inputs.records.filter(path, policy.commit_records && !(path in inputs.dirty)) }}
  # Such as a lock file, or what a commit hook has rewritten. What changes during a check may be a person's, and stays out.
  regenerated: >-
    ${{ steps.list_changes.files.map(f, f.status != 'added', f.path)
        .filter(path, !(path in inputs.dirty) && !path.startsWith('.claude-harness/')) }}
  left_out: "Not committed, since they held uncommitted changes before this run: ${{ templates.shared_records.join(', ') }}."
  uncommitted: The fix is in the work tree, uncommitted.

start: note_verified
states:
  note_verified:
    do: git.snapshot
    next: list_changes

  list_changes:
    do: git.diff
    with:
      whose: own
      since: ${{ inputs.since }}
    next: commit

  commit:
    do: git.commit
    with:
      message: ${{ inputs.message }}
      since: ${{ inputs.since }}
      paths: ${{ distinct(inputs.edited + templates.regenerated + templates.own_records) }}
    next:
      committed:
        when: result.status == 'committed'
        set:
          commit: ${{ result.commit }}
        to: done
      hook_rewrote_files:
        when: result.status == 'rewritten' && vars.rewrites < policy.hook_rewrites
        set:
          rewrites: ${{ vars.rewrites + 1 }}
        say: A commit hook rewrote ${{ plural(size(result.files), 'file') }}. Verifying again.
        to: verify_again
      hook_never_settles: { when: result.status == 'rewritten', to: undo_hook }
      not_committed:
        set:
          notes: ["${{ templates.uncommitted }} ${{ result.detail }}"]
        to: done

  verify_again:
    call: run-verification
    with:
      verification: ${{ inputs.verification }}
      edited: ${{ inputs.edited }}
      before: ${{ inputs.still_failing }}
    next:
      still_good: { when: result.outcome == 'passed', to: note_verified }
      hook_broke_it: { to: undo_hook }

  undo_hook:
    do: git.restore
    with:
      snapshot: ${{ steps.note_verified.id }}
    set:
      notes:
        - ${{ templates.uncommitted }} A commit hook rewrote it into something that could not be verified, and that was undone.
    next: done

  done:
    steps:
      - if: conditions.committed && steps.commit.detail != ''
        append:
          notes: ${{ steps.commit.detail }}
      - if: conditions.committed && size(templates.shared_records) > 0
        append:
          notes: ${{ templates.left_out }}
    outcome: done
    outputs:
      commit: ${{ vars.commit }}
      notes: ${{ vars.notes }}

invariants:
  rewritten-files-are-verified:
    { after: [commit.hook_rewrote_files, commit.hook_never_settles], require: [verify_again.still_good, undo_hook] }
