playbook: make-patch
format: 1
internal: true
description: Fixes what the branch broke, and leaves the patch and its summary for the job that can push.

inputs:
  folder: { type: string, default: . }
  base: string!
  args: { type: string, default: "" }

vars:
  run: null # health-fix's.

schema:
  vars: { run: result<ci.fixbook> }
  outputs: { summary: string, result: string, handover: string }

templates:
  summary: |-
    ${{ vars.run.outputs.summary }}
    ${{ if has(steps.finish) }}

    The run was ended early. ${{ steps.fix.message.split('\n')[0] }}
    ${{ end }}

start: event
states:
  event: { do: ci.event, next: fix }

  # Whatever the project's config says, the fix is committed where the checkout stands, and stays there.
  fix:
    do: ci.fixbook
    with:
      folder: ${{ inputs.folder }}
      argv:
        - run
        - health-fix
        - --since=${{ inputs.base }}
        - --no-worktree
        - --set=commit=own
        - --set=branch=
        - --set=push=false
        - --set=pull_request=false
      args: ${{ inputs.args }}
    set: { run: "${{ result }}" }
    next:
      # Nobody is there to raise a budget or to answer, so what is fixed so far is kept.
      paused: { when: result.outcome == 'paused', to: finish }
      ended: { to: ended }

  finish:
    do: ci.fixbook
    with:
      folder: ${{ inputs.folder }}
      argv: [resume, "${{ steps.fix.run }}", --finish]
    set: { run: "${{ result }}" }
    next: ended

  ended:
    next:
      measured: { when: has(vars.run.outputs.summary), to: pack }
      error: { to: error }

  pack:
    do: ci.pack
    with:
      folder: ${{ inputs.folder }}
      head: ${{ steps.event.head }}
      commit: ${{ vars.run.outputs.?commit.orValue('') }}
      outcome: ${{ vars.run.outcome }}
      title: ${{ vars.run.outputs.title }}
      summary: ${{ templates.summary }}
    next:
      leak: { when: result.secret != '', to: leak }
      pass: { when: vars.run.outcome == 'pass', to: pass }
      errors_left: { to: errors_left }

  pass:
    outcome: pass
    outputs: &outputs
      summary: ${{ templates.summary }}
      result: ${{ vars.run.file }}
      handover: ${{ steps.pack.path }}
  # The step still succeeds, so that the next job delivers what there is.
  errors_left:
    outcome: errors_left
    say: Not all was fixed. The job summary says what is left.
    outputs: *outputs
  leak:
    outcome: error
    say: The fix writes the value of `${{ steps.pack.secret }}` into the project, so it was not handed over.
  error:
    outcome: error
    say: ["${{ vars.run.message }}", "${{ vars.run.hint }}"]
