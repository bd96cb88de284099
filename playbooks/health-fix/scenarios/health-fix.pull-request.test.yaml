# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: health-fix

defaults:
  policy: { pull_request: true, pull_request_base: "", push: true, commit: own, commit_message: "", branch: "", reviewer: "" }
  given:
    plan-pull-request/survey: { branch: topic }
    plan-pull-request/list: { stdout: "origin/HEAD HEAD trunk\norigin/topic topic \norigin/next next \n" }

scenarios:
  a pushed fix ends with a pull request:
    given:
      pull_request.open: { url: "https://github.com/acme/shop/pull/7" }
    expect:
      outcome: pass
      outputs: { pull_request: "https://github.com/acme/shop/pull/7" }
      rules: [git.commit, git.push, pull_request.open]
      never: git.branch
      with:
        pull_request.open: { title: "chore: fix tsc errors (1 resolved)", body: { contains: "Fixed by the agent: 1 error" } }

  it leads to the branch that since names:
    inputs: { since: origin/next }
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 1 }, { diagnostics: 0 }]
      measure-base: { outcome: measured, outputs: { measurement: { all: [], hiding: [] } } }
    expect:
      with: { pull_request.open: { base: next } }

  a branch that the run made leads back to the one that it began on:
    policy: { branch: fixes }
    given:
      git.branch: [{ status: missing }, { status: checked_out }]
    expect:
      with: { pull_request.open: { base: topic } }

  on the default branch, the fix gets a branch of its own:
    given:
      plan-pull-request/survey: { branch: trunk }
    expect: { says: A pull request needs a branch of its own, rules: [make_branch, git.commit, git.push, pull_request.open] }

  the default branch cannot be the policy's:
    policy: { branch: trunk }
    expect: { outcome: error, says: is the default branch, never: check.run }

  without push, it is said at the start and nothing leaves the machine:
    policy: { push: false }
    expect: { outcome: pass, says: Set push=true., outputs: { pull_request: null } }
    safety: { never: [git.push, pull_request.find, pull_request.open] }

  nothing is opened when the push fails:
    given:
      git.push: { status: failed }
    expect: { says: "No pull request was opened, since the fix was not pushed." }
    safety: { never: pull_request.open }

  nothing is opened when nothing was fixed:
    given:
      check.run: { diagnostics: 0 }
    expect: { outcome: pass, outputs: { title: Nothing was fixed }, never: pull_request.open }

  a missing token is said at the start, and loses no fix:
    given:
      pull_request.find: &no_token { error: There is no token. }
      pull_request.open: *no_token
    expect: { outcome: pass, says: its pull request may not open. There is no token., outputs: { pull_request: null } }

  the body of a partial fix says what needs review:
    policy: { max_rounds: 1, on_review: auto }
    given:
      check.fix: { applied: 1 }
      check.run: [{ diagnostics: 2 }, { diagnostics: 1 }, { diagnostics: 0 }]
      change.inspect: { shortcuts_added: [{ name: non_null }] }
    expect:
      outcome: partial
      with:
        pull_request.open:
          body: { contains: "### Needs review\n\n```\nSet aside, and no part of the fix: " }
