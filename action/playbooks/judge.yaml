playbook: judge
format: 1
internal: true
description: Runs the gate, and turns its verdict into annotations, the job summary and the step's result.

inputs:
  folder: { type: string, default: . }
  base: string!
  args: { type: string, default: "" }
  fail_on: { type: fail | review, default: fail }

vars:
  report: "" # In Markdown.
  annotations: ""

schema:
  vars: { report: string, annotations: string }
  outputs: { summary: string, result: string }

start: gate
states:
  gate:
    do: ci.fixbook
    with:
      folder: ${{ inputs.folder }}
      argv: [run, gate, --base, "${{ inputs.base }}"]
      args: ${{ inputs.args }}
    next:
      judged:
        when: has(result.outputs.verdict)
        set:
          report: ${{ result.outputs.markdown }}
          annotations: ${{ result.outputs.annotations }}
        to: keep_report
      not_judged:
        set:
          report: |-
            The gate could not judge this change.

            ${{ fence(trim(result.message + '\n' + result.hint)) }}
        to: keep_report

  # The step that has the token posts it.
  keep_report:
    do: file.write
    with: { path: verdict.md, content: "${{ vars.report }}" }
    next:
      pass: { when: steps.gate.outcome == 'pass', to: pass }
      fail: { when: steps.gate.outcome == 'fail', to: fail }
      review_fails: { when: steps.gate.outcome == 'review' && inputs.fail_on == 'review', to: stopped_for_review }
      review: { when: steps.gate.outcome == 'review', to: review }
      error: { to: error }

  pass:
    outcome: pass
    document: ${{ vars.annotations }}
    outputs: &outputs
      summary: ${{ vars.report }}
      result: ${{ steps.gate.file }}
  review:
    outcome: review
    say: The change needs a person's review. The job summary says why.
    document: ${{ vars.annotations }}
    outputs: *outputs
  stopped_for_review:
    outcome: review
    exit: 1
    say: The change needs a person's review. The job summary says why.
    document: ${{ vars.annotations }}
    outputs: *outputs
  fail:
    outcome: fail
    exit: 1
    say: The change fails the gate. The job summary says why.
    document: ${{ vars.annotations }}
    outputs: *outputs
  error:
    outcome: error
    say: ["${{ steps.gate.message }}", "${{ steps.gate.hint }}"]
    outputs: *outputs
