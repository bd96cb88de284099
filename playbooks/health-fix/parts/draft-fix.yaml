# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: draft-fix
format: 1
internal: true
description: One inspected attempt, returned as a patch and taken back. Several can be made at once, each with `isolate`.

inputs:
  prompt: { type: string, required: true, description: What the agent is told. }
  tier: { type: string, default: standard, description: "Which of the config's `agent.models` to use." }
  checks: { type: array, items: { type: string }, default: [], description: The checks in use. }
  inspection: { type: object, default: {}, description: Policy for inspected-edit. }

schema:
  outputs:
    patch: string! # Empty if there is nothing to try in the project.
    attempt: { outcome: string!, outputs: Inspection! } # How inspected-edit ended.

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
      partly_wrong: { when: "result.outputs.?replaced.orValue('') != '' && size(result.outputs.?places.orValue([])) > 0", to: take_patch }
      restored: { to: drafted }

  take_patch:
    do: git.patch
    with:
      since: ${{ steps.attempt.outputs.snapshot }}
      until: "${{ steps.attempt.outcome == 'accepted' ? null : steps.attempt.outputs.?replaced }}"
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
      # Its snapshots are of a tree that is about to go.
      attempt: "${{ {'outcome': steps.attempt.outcome, 'outputs': merge(steps.attempt.outputs, {'snapshot': '', 'replaced': ''})} }}"
