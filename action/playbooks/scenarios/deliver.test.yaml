playbook: ../deliver.yaml
defaults:
  inputs: { received: received }
scenarios:
  a patch is pushed to the event's branch:
    expect: { outcome: pushed, with: { ci.push: { branch: topic, from: head } }, calls: { pull_request.comment: 1 } }
  with no comment if that is turned off:
    inputs: { received: received, comment: "false" }
    expect: { outcome: pushed, never: pull_request.comment }
  a refused comment is only told:
    given: { pull_request.comment: { error: HTTP 403 } }
    expect: { outcome: pushed, outputs: { summary: { contains: HTTP 403 } } }
  nothing was handed over:
    given: { ci.unpack: { found: false } }
    expect: { outcome: nothing, never: [ci.apply, pull_request.comment] }
  a green branch gets no new comment:
    given: { ci.unpack: { has_patch: false } }
    expect: { outcome: nothing, with: { pull_request.comment: { create: false } } }
  one that could not be fixed does:
    given: { ci.unpack: { has_patch: false, outcome: fail } }
    expect: { outcome: nothing, with: { pull_request.comment: { create: true } } }
  a patch for another commit:
    given: { ci.unpack: { head: other } }
    expect: { outcome: refused, never: [ci.apply, pull_request.comment] }
  a patch on a repair:
    given: { ci.apply: { on_repair: true } }
    expect: { outcome: refused, never: ci.push }
  a patch that does not apply:
    given: { ci.apply: { commit: "" } }
    expect: { outcome: refused, never: ci.push }
  a patch that replaces .github:
    given: { ci.apply: { files: [a.ts, .GitHub] } }
    expect: { outcome: refused, never: ci.push }
  a patch beside the workflows:
    given: { ci.apply: { files: [.github/workflows.md, .github/scripts/a.js] } }
    expect: { outcome: pushed }
  a branch that moved:
    given: { ci.tip: { commit: later } }
    expect: { outcome: stale, exit: 0, never: ci.push }
  a protected branch:
    given: { ci.push: { pushed: false } }
    expect: { outcome: not_delivered, says: "delivery: pull-request" }
  the default branch gets a pull request:
    given:
      ci.event: &on_main { branch: main, pull: 0 }
      own_branch: { commit: earlier, is_repair: true }
      propose: { outcome: updated, outputs: { url: address, note: "" } }
    expect:
      outcome: proposed
      outputs: { pull_request: address }
      calls: { ci.push: 1 }
      with: { ci.push: { branch: fixbook/repair/main, from: earlier } }
  a person's commits on a proposal stay:
    given: { ci.event: *on_main, own_branch: { commit: theirs } }
    expect: { outcome: not_delivered, never: ci.push }
  a proposal that cannot be pushed:
    given: { ci.event: *on_main, own_branch: { commit: "" }, ci.push: { pushed: false } }
    expect: { outcome: not_delivered, never: propose }
  a proposal that cannot be opened:
    given: { ci.event: *on_main, own_branch: { commit: "" }, propose: { outcome: not_opened, outputs: { note: Not allowed. } } }
    expect: { outcome: not_delivered, says: Not allowed. }
