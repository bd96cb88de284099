# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: draft-fix
format: 1
internal: true
description: One inspected attempt, returned as a patch and taken back. Several can be made at once, each with `isolate`.

inputs:
  prompt: string! # What the agent is told.
  tier: { type: string, default: standard, description: "Which of the config's `agent.models` to use." }
  checks: { type: list<string>, default: [], description: The checks in use. }
  inspection: { type: map<any>, default: {}, description: Policy for inspected-edit. }

schema:
  outputs:
    patch: string! # Empty if there is nothing to try in the project.
    attempt: { outcome: string!, outputs: Inspection! } # How inspected-edit ended.
  vars: { undone_edit: string }

vars:
  undone_edit: null # A snapshot of the edit, if it is no longer in the files.

start: attempt
states:
  attempt:
    call: inspected-edit
    with:
      prompt: ${{ inputs.prompt }}
      task: fix-errors
      tier: ${{ inputs.tier }}
      checks: ${{ inputs.checks }}
      caller_reviews: true # The patch is inspected again, and reviewed, in the project.
    policy: ${{ inputs.inspection }}
    next:
      accepted: { when: result.outcome == 'accepted', to: take_patch }
      # It will be rejected again in the project, where its good part can be looked for.
      partly_wrong:
        when: result.outputs.?replaced.orValue('') != '' && size(result.outputs.?places.orValue([])) > 0
        set:
          undone_edit: ${{ result.outputs.?replaced }}
        to: take_patch
      restored: { to: drafted }

  take_patch:
    do: git.patch
    with:
      since: ${{ steps.attempt.outputs.snapshot }}
      until: ${{ vars.undone_edit }}
    next: take_back

  take_back:
    do: git.restore
    with:
      snapshot: ${{ steps.attempt.outputs.snapshot }}
    next: drafted

  drafted:
    outcome: drafted
    outputs:
      patch: ${{ steps.?take_patch.patch.orValue('') }}
      attempt:
        outcome: ${{ steps.attempt.outcome }}
        # Its snapshots are of a tree that is about to go.
        outputs: "${{ merge(steps.attempt.outputs, {'snapshot': '', 'replaced': ''}) }}"
