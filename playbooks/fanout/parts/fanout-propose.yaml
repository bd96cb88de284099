# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: fanout-propose
format: 1
internal: true
description: Opens the pull request of one repository's result branch, which has been pushed.

inputs:
  branch: { type: ResultBranch, required: true, description: The result branch. }
  items: { type: list<BatchReport>, required: true, description: All the items of that repository. }
  playbook: { type: string, required: true, description: The name of the items' playbook. }
  subject: { type: string, required: true, description: How the subjects of the items' commits begin. }

policy:
  # The most characters that are quoted of an item's message.
  longest_message: 3000

schema:
  outputs: BatchProposal

templates:
  landed: ${{ inputs.items.filter(one, one.status == 'landed') }}
  unchanged: ${{ inputs.items.filter(one, one.status == 'unchanged') }}
  left: ${{ inputs.items.filter(one, !(one.status in ['landed', 'unchanged'])) }}
  labels: ${{ templates.landed.map(one, one.label).join(', ') }}
  # Whether an item's playbook gave this text as an output, as health-fix does.
  gave: { params: [one, name], text: "${{ type(one.outputs[?name]) == 'string' && one.outputs[name].trim() != '' }}" }
  name: { params: [one], text: "`${{ one.label.replace('`', \"'\") }}`" }
  account:
    params: [one]
    text: |-
      ${{ if templates.gave(one, 'summary') }}
      ${{ one.outputs.summary.trim() }}
      ${{ else }}
      ${{ templates.message(one) }}
      ${{ end }}
  message:
    params: [one]
    text: |-
      ${{ if one.message.trim() != '' }}
      ${{ fence(one.message.trim().truncate(policy.longest_message)) }}
      ${{ else }}
      Its run gave no message.
      ${{ end }}
  title: |-
    ${{ if size(templates.landed) == 1 && templates.gave(templates.landed[0], 'title') }}
    ${{ templates.landed[0].outputs.title }}
    ${{ else if size(templates.labels) <= 60 }}
    ${{ inputs.subject }} ${{ templates.labels }}
    ${{ else }}
    ${{ inputs.subject }} ${{ plural(size(templates.landed), 'item') }}
    ${{ end }}
  body: { file: ../prompts/pull-request.md }

start: locate
states:
  locate:
    do: batch.origin
    with:
      branch: ${{ inputs.branch }}
    next: propose

  propose:
    call: open-pull-request
    with:
      title: ${{ templates.title }}
      body: ${{ templates.body }}
      repository: ${{ steps.locate.url }}
      head: ${{ inputs.branch.branch }}
      commit: ${{ inputs.branch.commit }}
      base: ${{ steps.locate.base }}
    next: reported

  reported:
    outcome: reported
    outputs:
      repo: ${{ inputs.branch.repo }}
      branch: ${{ inputs.branch.branch }}
      outcome: ${{ steps.propose.outcome }}
      url: ${{ steps.propose.outputs.url }}
      number: ${{ steps.propose.outputs.number }}
      note: ${{ steps.propose.outputs.note }}
      title: ${{ templates.title }}
      body: ${{ templates.body }}
