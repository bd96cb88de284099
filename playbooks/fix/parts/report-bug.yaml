# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: report-bug
format: 1
internal: true
description: When the tracker is GitHub, files an issue for a bug and mentions it on the issue of its feature.

inputs:
  fix_id: { type: string, required: true, description: The id of the fix. }
  name: { type: string, required: true, description: The bug in one line. }
  description: { type: string, required: true, description: The bug in full. }
  feature: { type: object, required: true, description: "Its feature, from harness.find." }

policy:
  # The issue's labels, besides linked-to:<feature>.
  labels: [bugfix, claude-harness]

templates:
  feature_issue: "#${{ inputs.feature.issue }}"
  body: { file: ../prompts/bug-report.md }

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
      body: ${{ templates.body }}
      type: bug
      labels: ${{ policy.labels + ['linked-to:' + inputs.feature.id] }}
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
    outcome: done
    outputs:
      number: "${{ run.dry_run ? null : int(steps.file_issue.id) }}"
      local_id: null
  kept_locally:
    outcome: done
    outputs:
      number: null
      local_id: "${{ run.dry_run ? null : steps.file_issue.id }}"
  not_filed:
    outcome: done
    outputs: { number: null, local_id: null }

invariants:
  post-only-to-github: { before: [tracker.create, tracker.comment], require: which_tracker.github }
