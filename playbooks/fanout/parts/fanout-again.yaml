# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: fanout-again
format: 1
internal: true
description: Runs again, one after the other, the items of one repository whose results did not fit those before them.

inputs:
  earlier: { type: list<BatchReport>, required: true, description: What fanout-item said of each. }
  subject: { type: string, required: true, description: How the commit's subject begins. }
  verify: { type: string, default: "", description: A command that verifies each landing. }

schema:
  outputs: { items: list<BatchReport>! }

start: announce
states:
  announce:
    say: "Running again on the new base: ${{ truncate(inputs.earlier.map(one, one.label).join(', '), 200) }}"
    next: run_each

  run_each:
    each: ${{ inputs.earlier }}
    call: fanout-item
    with:
      item:
        number: ${{ item.number }}
        label: ${{ item.label }}
        repo: ${{ item.repo }}
        ref: ${{ item.ref }}
        inputs: ${{ item.inputs }}
      subject: ${{ inputs.subject }}
      verify: ${{ inputs.verify }}
      round: 2
      earlier_branch: ${{ item.branch }}
    next: reported

  reported:
    outcome: reported
    outputs:
      items: ${{ steps.run_each.map(call, call.outputs) }}
