# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fanout
defaults:
  inputs:
    playbook: resolve-finding
    items:
      - { number: 1, label: F-1, repo: null, ref: null, inputs: { finding_id: F-1 } }
      - { number: 2, label: F-2, repo: null, ref: null, inputs: { finding_id: F-2 } }
    jobs: 1
  policy: { push: false, subjects: { resolve-finding: "fix: resolve" } }
  given:
    batch.close: { branches: [{ repo: null, branch: fixbook/b/result, landed: 2 }] }
scenarios:
  when all land, the batch is done and says how to take them:
    expect:
      outcome: done
      says: git merge fixbook/b/result
      calls: { batch.run: 2, batch.land: 2, batch.push: 0 }
      with: { batch.run: [{ subject: "fix: resolve F-1" }] }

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
