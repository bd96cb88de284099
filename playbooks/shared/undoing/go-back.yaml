# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: go-back
format: 1
internal: true
description: Puts the files back as a snapshot has them, and what is installed with them.

inputs:
  snapshot: { type: string, required: true, description: Its id. }
  is_trial: { type: boolean, default: false, description: What is replaced is only a patch that the run tried. }

schema:
  outputs:
    left: result<git.restore>.left
    replaced: string # A snapshot of the files as they were before going back.

start: restore
states:
  restore:
    do: git.restore
    with:
      snapshot: ${{ inputs.snapshot }}
      quiet: ${{ inputs.is_trial }}
    next: reinstall

  reinstall:
    call: sync-installed
    with:
      since: ${{ steps.restore.replaced }}
      undone: true
    next:
      agrees: { when: result.outcome == 'agrees', to: back }
      disagrees: { to: not_installed }

  back:
    outcome: back
    outputs:
      left: ${{ steps.restore.left }}
      replaced: ${{ steps.restore.replaced }}
  not_installed:
    outcome: not_installed
    exit: 1
    say: ${{ steps.reinstall.outputs.reason }}
