playbook: ../prepare.yaml
scenarios:
  a pull request is judged at its merge commit:
    expect: { outcome: gate, with: { ci.checkout: { base: main, keep_merge: true }, ci.credentials: { try_push: false } } }
  a fork is judged under pull_request:
    given: { ci.event: { source: other/name } }
    expect: { outcome: gate }
  a fork is not judged where there are secrets:
    given: { ci.event: { source: other/name, name: workflow_run } }
    expect: { outcome: error, never: [ci.credentials, ci.checkout] }
  a deleted fork is a fork:
    inputs: { mode: repair }
    given: { ci.event: { source: "" } }
    expect: { outcome: skipped, says: nothing for a fork, never: [ci.credentials, ci.checkout] }
  a comment does not say whose change it is:
    given: { ci.event: { name: issue_comment } }
    expect: { outcome: error, says: issue_comment }
  a tag is not repaired:
    inputs: { mode: repair }
    given: { ci.event: { name: push, branch: "" } }
    expect: { outcome: skipped, says: no branch }
  a proposed repair is not repaired:
    inputs: { mode: repair }
    given: { ci.event: { branch: fixbook/repair/topic } }
    expect: { outcome: skipped, never: ci.checkout }
  a pushed repair is not repaired:
    inputs: { mode: repair }
    given: { ci.checkout: { repairs: [head] } }
    expect: { outcome: skipped, says: not repaired again }
  a branch is repaired three times at most:
    inputs: { mode: repair }
    given: { ci.checkout: { repairs: [a, b, c] } }
    expect: { outcome: skipped, says: 3 times }
  the job that delivers needs no checkout:
    inputs: { mode: repair, stage: deliver }
    expect: { outcome: deliver, never: [ci.credentials, ci.checkout] }
  stored credentials stop the gate:
    given: { ci.credentials: { stored: [http.extraheader] } }
    expect: { outcome: error, never: ci.checkout }
  a token that can push stops the fix:
    inputs: { mode: repair }
    given: { ci.credentials: { may_push: true } }
    expect: { outcome: error, never: ci.checkout }
  a named base wins:
    inputs: { base: release }
    expect: { with: { ci.checkout: { base: release, keep_merge: false } } }
  a pushed branch is compared with the default one:
    inputs: { mode: repair }
    given: { ci.event: { name: push, base: "", before: earlier } }
    expect: { outcome: fix, with: { ci.checkout: { base: main, keep_merge: false } } }
  the default branch is compared with what it was:
    given: { ci.event: { name: push, branch: main, base: "", before: earlier } }
    expect: { with: { ci.checkout: { base: earlier } } }
