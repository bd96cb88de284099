# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: open-pull-request
defaults:
  inputs: { title: Fix 2 errors, body: Both are fixed. }
  policy: { draft: false, key: proposal }
  given:
    pull_request.open: { status: opened, number: 7, url: pull/7 }
scenarios:
  a branch that has none gets one:
    expect: { outcome: opened, never: pull_request.comment, outputs: { url: pull/7, number: 7, note: Opened pull/7 } }

  its own is updated:
    given:
      pull_request.open: { status: updated, number: 7, url: pull/7 }
    expect: { outcome: updated, never: pull_request.comment, outputs: { url: pull/7 } }

  someone else's gets a comment:
    given:
      pull_request.open: { status: theirs, number: 7, url: pull/7 }
      pull_request.comment: { url: pull/7/comment }
    expect:
      outcome: updated
      says: pull/7/comment
      outputs: { url: pull/7, number: 7 }
      with: { pull_request.comment: [{ number: 7, key: proposal, body: "### Fix 2 errors\n\nBoth are fixed." }] }

  a refusal is passed on with its remedy:
    given:
      pull_request.open: { error: { code: not-pushed, message: It has no such branch., hint: Push it. } }
    expect: { outcome: not_opened, exit: 1, says: It has no such branch. Push it., outputs: { url: null } }

  a comment that is refused is no success:
    given:
      pull_request.open: { status: theirs, number: 7, url: pull/7 }
      pull_request.comment: { error: { code: locked, message: It is locked. } }
    expect: { outcome: not_opened, exit: 1, says: No comment was left on pull/7 }

  a dry run gives no address:
    dry_run: true
    expect: { outcome: opened, says: would open, outputs: { url: null } }
