# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-tree
format: 1
internal: true
description: Snapshots, compares or restores one repository. It is a playbook so that a caller can say `in` which.

inputs:
  operation: { enum: [snapshot, compare, restore], required: true, description: What to do. }
  snapshot: { type: string, default: "", description: The snapshot to compare with or go back to. }

start: choose
states:
  choose:
    next:
      snapshot: { when: inputs.operation == 'snapshot', to: snapshot }
      compare: { when: inputs.operation == 'compare', to: compare }
      restore: { to: restore }

  snapshot:
    do: git.snapshot
    next: done

  compare:
    do: git.diff
    with:
      whose: own
      since: ${{ inputs.snapshot }}
    next: done

  restore:
    do: git.restore
    with:
      snapshot: ${{ inputs.snapshot }}
    next: reinstall

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.restore.replaced }}
      undone: true
    say: ${{ result.outputs.?reason.orValue('') }}
    next: done

  done:
    outcome: done
    outputs:
      snapshot: ${{ steps.?snapshot.id.orValue(inputs.snapshot) }}
      paths: ${{ steps.?compare.paths.orValue([]) }}
      moved_head: ${{ has(steps.compare) && (steps.compare.head_moved || steps.compare.branch_moved) }}
