# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: prototype-fix
format: 1
internal: true
description: One inspected attempt in a throwaway copy, measured there and returned as a patch.

inputs:
  prompt: string! # What the agent is told.
  sources: list<string>! # The checks to run.
  plan: CheckPlan # What choose-checks gave with them.
  baseline: list<Diagnostic>! # What those checks report in the project.
  tier: { type: string, default: strong, description: "Which of the config's `agent.models` to use." }
  allow_test_edits: { type: boolean, default: false, description: Whether it may change tests. }

schema:
  outputs: { summary: string!, patch: string!, setback: string! }

vars:
  setback: ""

start: attempt
states:
  attempt:
    call: inspected-edit
    with:
      prompt: ${{ inputs.prompt }}
      task: prototype
      tier: ${{ inputs.tier }}
      checks: ${{ inputs.sources }}
      caller_reviews: true # The patch is inspected again, and reviewed, in the project.
    policy:
      allow_test_edits: ${{ inputs.allow_test_edits }}
    next:
      restored:
        when: result.outcome != 'accepted'
        set:
          setback: >-
            made a prototype that ${{ if result.outcome == 'failed' }}failed${{ else }}was rejected${{ end }}.
            ${{ result.outputs.reason }}
        to: fruitless
      idle:
        when: size(result.outputs.files) == 0
        set: { setback: made no prototype. }
        to: fruitless
      edited: { to: take_patch }

  take_patch:
    do: git.patch
    with:
      since: ${{ steps.attempt.outputs.snapshot }}
    next: measure

  # The copy may lack some of the project's ignored files, so a check that cannot run here is left to the project to judge.
  measure:
    do: check.run
    with:
      sources: ${{ inputs.sources }}
      plan: ${{ inputs.?plan }}
      baseline: ${{ inputs.baseline }}
    on_error: promising
    next:
      fixed_some: { when: size(result.fixed) > 0, to: promising }
      fixed_none:
        set: { setback: "made a prototype that fixed nothing, so it was not applied." }
        to: fruitless

  promising:
    outcome: promising
    outputs:
      summary: ${{ steps.attempt.outputs.summary }}
      patch: ${{ steps.take_patch.patch }}
      setback: ""
  fruitless:
    outcome: fruitless
    exit: 1
    outputs:
      summary: ${{ steps.attempt.outputs.summary }}
      patch: ""
      setback: ${{ vars.setback }}
