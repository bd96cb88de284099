playbook: ../post-verdict.yaml
scenarios:
  the report is posted:
    given: { file.read: { text: Fine. } }
    expect: { outcome: commented, with: { pull_request.comment: { number: 1, body: Fine. } } }
  nothing is posted for a fork:
    given: { ci.event: { source: other/name } }
    expect: { outcome: skipped, never: pull_request.comment }
  a push has nowhere to comment:
    given: { ci.event: { pull: 0 } }
    expect: { outcome: skipped, never: pull_request.comment }
  a refused comment leaves the verdict alone:
    given: { pull_request.comment: { error: HTTP 403 } }
    expect: { exit: 0, says: HTTP 403 }
