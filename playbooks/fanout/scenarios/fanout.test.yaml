# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fanout
defaults:
  inputs:
    playbook: resolve-finding
    items:
      - { number: 1, label: F-1, repo: null, ref: null, inputs: { finding_id: F-1 } }
      - { number: 2, label: F-2, repo: null, ref: null, inputs: { finding_id: F-2 } }
    jobs: 1
  policy: { push: false, pull_request: false, subjects: { resolve-finding: "fix: resolve" } }
  given:
    batch.close: { branches: [{ repo: null, branch: fixbook/b/result, landed: 2 }] }
scenarios:
  when all land, the batch is done and says how to take them:
    expect:
      outcome: done
      says: git merge fixbook/b/result
      calls: { batch.run: 2, batch.land: 2, batch.push: 0 }
      with: { batch.run: [{ subject: "fix: resolve F-1" }] }

  the summary adds up who fixed the errors of what landed:
    given:
      batch.run:
        - { outputs: { fixed_by: { fixer: 0, recipes: 9, memory: 0, agent: 1 } } }
        - { outputs: { fixed_by: { fixer: 0, recipes: 5, memory: 0, agent: 0 } } }
    expect: { says: "Errors fixed: 14 by recipes, 1 by the agent. Calls to the agent: 0." }

  a conflict is run again once, after the others:
    given:
      batch.land: [{ status: conflict }, { status: landed }]
    expect:
      outcome: done
      with: { batch.run: [{ round: 1 }, { round: 1 }, { round: 2, subject: "fix: resolve F-1" }] }

  a second conflict is reported, with its branch:
    given:
      batch.land: [{ status: landed }, { status: conflict, conflicts: [a.js] }]
    expect: { outcome: partial, exit: 1, says: Its work is on fixbook/batch/item, calls: { batch.run: 3, batch.drop: 1 } }

  when none gets through, the batch has failed:
    given:
      batch.run: { exit: 1, outcome: aborted }
    expect: { outcome: failed, never: batch.land, outputs: { counts: { failed: 2 } } }

  a push that fails is no success:
    policy: { push: true }
    given:
      batch.push: { pushed: false, detail: denied }
    expect: { outcome: partial, says: denied }

  after a failure the work trees are removed:
    given:
      batch.open: { error: { code: no-queue, message: Redis is not there. } }
    expect: { error: no-queue, calls: { batch.close: 1 } }

  each repository whose branch was pushed gets one pull request, about its own items:
    inputs:
      items:
        - { number: 1, label: shop, repo: shop.git, ref: null, inputs: {} }
        - { number: 2, label: docs, repo: docs.git, ref: null, inputs: {} }
    policy: { push: true, pull_request: true }
    given:
      batch.close: { branches: [{ repo: docs.git, branch: b, commit: abcdef1 }, { repo: shop.git, branch: b, commit: abcdef2 }] }
      batch.push: [{ pushed: false, detail: denied }, { pushed: true }]
      batch.origin: { url: shop.git, base: next }
      pull_request.open: { url: shop/pull/1, number: 1 }
    expect:
      outcome: partial
      says: Opened shop/pull/1
      calls: { pull_request.await_token: 1, pull_request.open: 1 }
      with: { pull_request.open: [{ title: "fix: resolve shop", repository: shop.git, head: b, commit: abcdef2, base: next }] }

  a pull request that is refused is no success:
    policy: { push: true, pull_request: true }
    given:
      batch.close: { branches: [{ repo: null, branch: b, commit: abcdef1 }] }
      pull_request.open: { error: { code: read-only-token, message: It only reads. } }
    expect: { outcome: partial, exit: 1, says: No pull request was opened. It only reads. }

  with nothing landed, no token is waited for:
    policy: { push: true, pull_request: true }
    given:
      batch.close: { branches: [] }
    expect: { never: [pull_request.await_token, batch.push, pull_request.open] }

  health-fix's own pull_request becomes the batch's:
    inputs: { playbook: health-fix, set: { push: true, pull_request: true } }
    policy: { pull_request: null }
    given:
      batch.open: { asked: [{ push: true, pull_request: true }] }
      batch.close: { branches: [{ repo: null, branch: b, commit: abcdef1 }] }
    expect:
      outcome: done
      calls: { batch.push: 1, pull_request.open: 1 }

  unless the batch's own says no:
    inputs: { playbook: health-fix }
    policy: { pull_request: false }
    given:
      batch.open: { asked: [{ push: true, pull_request: true }] }
    expect: { outcome: done, never: [batch.push, pull_request.open] }

  asking for a pull request pushes nothing by itself:
    policy: { pull_request: true }
    expect: { outcome: done, says: Set fanout.push=true, never: [batch.push, pull_request.open] }
