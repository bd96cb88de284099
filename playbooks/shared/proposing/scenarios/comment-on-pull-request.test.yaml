# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: comment-on-pull-request
defaults:
  inputs: { body: It passes., number: 7 }
scenarios:
  the comment is kept under its key:
    given:
      pull_request.comment: { status: updated, url: pull/7/comment }
    expect:
      outcome: commented
      says: pull/7/comment
      with: { pull_request.comment: [{ key: report, number: 7, create: true }] }

  good news alone starts no comment:
    inputs: { only_update: true }
    given:
      pull_request.comment: { status: absent }
    expect: { outcome: skipped, exit: 0, with: { pull_request.comment: [{ create: false }] } }

  an empty file replaces no report:
    inputs: { body: "\n" }
    expect: { outcome: error, exit: 2, never: pull_request.comment }

  a dry run does not claim to have written it:
    dry_run: true
    expect: { outcome: commented, says: would write }
