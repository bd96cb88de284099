playbook: post-verdict
format: 1
internal: true
description: Keeps the gate's report in one comment on the pull request. Failing to does not change the verdict.

inputs:
  folder: { type: string, default: . } # Each project of a repository has a comment of its own.

start: event
states:
  event:
    do: ci.event
    next:
      fork: { when: result.source != result.repository, to: fork }
      no_pull_request: { when: result.pull == 0, to: no_pull_request }
      ours: { to: comment }

  comment:
    steps:
      - { name: report, do: file.read, with: { path: verdict.md } }
    do: pull_request.comment
    with:
      repository: ${{ steps.event.repository }}
      number: ${{ steps.event.pull }}
      key: gate ${{ inputs.folder }}
      body: ${{ steps.report.text }}
    on_error: failed
    next: commented

  commented: { outcome: commented }
  fork: { outcome: skipped, say: "No comment was left, since fixbook posts nothing for a fork." }
  no_pull_request: { outcome: skipped, say: "No comment was left, since this run is for no pull request." }
  failed: { outcome: skipped, say: "No comment was left. ${{ error.message }} ${{ error.hint }}" }
