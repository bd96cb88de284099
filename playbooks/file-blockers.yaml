# yaml-language-server: $schema=../schemas/playbook.schema.json
playbook: file-blockers
format: 1
description: Files a P0 issue for each error that a run could not fix, with all that was tried.

inputs:
  errors: { type: array, required: true, description: The diagnostics that remain. }
  approaches: { type: array, items: { type: string }, default: [], description: "What was tried, and why it failed." }

policy:
  # Above this many errors, blockers are filed by cause instead of one for each error.
  max_blockers: 20
  # The labels of a blocker.
  labels: [blocker, tech-debt]

vars:
  groups: []

templates:
  place: { params: [d], text: "${{ d.file == '' ? d.source : d.file + (d.line > 0 ? ':' + string(d.line) : '') }}" }
  headline: { params: [d], text: "${{ trim(d.code + ' ' + d.message.split('\\n')[0]) }}" }
  body: { file: prompts/blocker.md }

start: describe_environment
states:
  describe_environment:
    do: check.environment
    next:
      few:
        when: size(inputs.errors) <= policy.max_blockers
        set:
          groups: "${{ inputs.errors.map(d, {'key': d.fingerprint, 'errors': [d]}) }}"
        to: file_issues
      many:
        set:
          groups: >-
            ${{ cel.bind(causes, inputs.errors.groupBy(d, d.tool + ' ' + d.code),
                causes.map(cause, {'key': cause, 'errors': causes[cause]})) }}
        to: file_issues

  file_issues:
    each: ${{ vars.groups }}
    do: tracker.create
    with:
      key: blocker ${{ item.key }}
      title: >-
        blocker: ${{ templates.headline(item.errors[0]).truncate(100) }}
        (${{ templates.place(item.errors[0]) }}${{ size(item.errors) > 1 ? ' and ' + string(size(item.errors) - 1) + ' more' : '' }})
      body: ${{ templates.body }}
      type: bug
      priority: 0
      labels: ${{ policy.labels }}
    next: filed

  filed:
    outcome: filed
    outputs:
      ids: ${{ steps.file_issues.map(issue, issue.id) }}
      locations: ${{ steps.file_issues.map(issue, issue.location) }}
