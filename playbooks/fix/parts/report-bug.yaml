# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: report-bug
format: 1
internal: true
description: When the tracker is GitHub, files an issue for a bug and mentions it on the issue of its feature.

inputs:
  fix_id: { type: string, required: true, description: The id of the fix. }
  name: { type: string, required: true, description: The bug in one line. }
  description: { type: string, required: true, description: The bug in full. }
  feature: { type: WorkItem, required: true, description: "Its feature, from harness.find." }
  whole_project: { type: boolean, default: false, description: The bug has no feature to be linked to. }

policy:
  # The issue's labels, besides linked-to:<feature>. A bug that has no feature gets neither that nor claude-harness.
  labels: [bugfix, claude-harness]

schema:
  vars: { number: integer?, local_id: string? }
  outputs: { number: integer?, local_id: string? }

# A dry run files nothing, so it has neither.
vars:
  number: null # Of the issue on GitHub.
  local_id: null # Of the issue that was kept here, since GitHub was out of reach.

templates:
  feature_issue: "#${{ inputs.feature.issue }}"
  feature: ${{ if inputs.feature.issue != null }}${{ templates.feature_issue }}${{ else }}${{ inputs.feature.id }}${{ end }}
  body: { file: ../prompts/bug-report.md }
  labels: >-
    ${{ (policy.labels + templates.link).filter(label, !inputs.whole_project || label != 'claude-harness') }}
  link: ${{ ['linked-to:' + inputs.feature.id].filter(label, !inputs.whole_project) }}

start: which_tracker
states:
  which_tracker:
    do: tracker.describe
    next:
      github: { when: result.name == 'github', to: file_issue }
      other: { to: not_filed }

  file_issue:
    do: tracker.create
    with:
      # Two branches can each have a fix of this number.
      key: ${{ inputs.fix_id }} ${{ hash(inputs.description) }}
      title: "fix: ${{ inputs.name }}"
      body: ${{ if inputs.whole_project }}${{ inputs.description }}${{ else }}${{ templates.body }}${{ end }}
      type: bug
      labels: ${{ templates.labels }}
    on_error: refused
    next:
      assumed: { when: run.dry_run && inputs.feature.issue != null, to: tell_feature }
      out_of_reach: { when: result.tracker != 'github', to: kept_locally }
      feature_has_issue: { when: inputs.feature.issue != null, to: tell_feature }
      feature_has_none: { to: filed }

  tell_feature:
    do: tracker.comment
    with:
      id: ${{ string(inputs.feature.issue) }}
      body: "Bug fix created: #${{ steps.file_issue.id }} - ${{ inputs.name }}"
    on_error: not_told
    next: filed

  not_told:
    say: The feature's issue, ${{ templates.feature_issue }}, got no comment. ${{ error.message }}
    next: filed

  refused:
    say: No issue was filed. ${{ error.message }}
    next: not_filed

  filed:
    steps:
      - { if: "!run.dry_run", set: { number: "${{ int(steps.file_issue.id) }}" } }
    outcome: done
    outputs:
      number: ${{ vars.number }}
      local_id: null

  kept_locally:
    steps:
      - { if: "!run.dry_run", set: { local_id: "${{ steps.file_issue.id }}" } }
    outcome: done
    outputs:
      number: null
      local_id: ${{ vars.local_id }}

  not_filed:
    outcome: done
    outputs: { number: null, local_id: null }

invariants:
  post-only-to-github: { before: [tracker.create, tracker.comment], require: which_tracker.github }
