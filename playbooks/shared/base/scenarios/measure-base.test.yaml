# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: measure-base
defaults:
  inputs:
    base: &base
      { commit: abcdef0123456789, snapshot: base, tree: t, now: now, files: [src/a.ts], renames: [], commits: [], prefix: "" }
    named: [tsc]
  policy: { remember: true, prepare: "" }
scenarios:
  the base is measured in a tree of its own, and remembered:
    expect:
      outcome: measured
      outputs: { remembered: false }
      rules: [git.worktree, git.worktree_rewind, check.run, check.remember, git.discard]
      with: { git.worktree: { copy_dependencies: false } }

  a remembered base is not measured again:
    given:
      check.recall: { measurement: { sources: [tsc], all: [] }, test_records: [run/1] }
    expect:
      outcome: measured
      outputs: { remembered: true, measurement: { tests: [run/1] } }
      never: [git.worktree, check.run]

  a base with other dependencies gets an install of its own:
    inputs:
      base: { <<: *base, files: [web/package-lock.json] }
    expect:
      with:
        git.worktree: { copy_dependencies: true }
        check.recall: &only_for_these { files: [web/package-lock.json] }
        check.remember: *only_for_these

  a measurement that timed out is not remembered:
    given:
      check.run: { diagnostics: [{ kind: unreadable, interrupted: true }] }
    expect: { outcome: measured, never: check.remember }

  a full disk does not lose the measurement:
    given:
      check.remember: { error: No room. }
    expect: { outcome: measured, says: No room. }

  a check that the base lacks is said, and the tree is removed:
    given:
      check.run: { error: There is no script lint. }
    expect: { outcome: unmeasured, says: There is no script lint., calls: { git.discard: 1 } }

  a tree that cannot be made is said:
    given:
      git.worktree: { error: No room. }
    expect: { outcome: unmeasured, says: No room., never: git.discard }

  a base with no checks has no errors:
    given:
      choose-checks: { outcome: none }
    expect: { outcome: measured, outputs: { measurement: { all: [] } }, never: check.run }

  a base that cannot be installed is not measured:
    given:
      sync-installed: { outcome: failed, outputs: { due: [], reason: No such version. } }
    expect: { outcome: unmeasured, says: No such version., never: check.run }

  the base is prepared before its checks:
    policy: { prepare: make }
    expect: { outcome: measured, rules: [shell.run, check.run], with: { shell.run: { argv: [sh, -c, make] } } }

  a base that cannot be prepared is not measured:
    policy: { prepare: make }
    given:
      shell.run: { ok: false, stderr: No rule. }
    expect: { outcome: unmeasured, says: No rule., never: check.run }

  errors that may come from the change's packages are not taken for old ones:
    given:
      install.stale: { installs: [{ ecosystem: python, folder: ., changed: [requirements.txt], install: "" }] }
    expect: { outcome: unmeasured, says: requirements.txt }

  nothing is recalled or kept when the policy says so:
    policy: { remember: false }
    expect: { outcome: measured, never: [check.recall, check.remember] }

  a submodule's commit that was never fetched is said:
    given:
      git.worktree_rewind: { error: Could not parse object. }
    expect: { outcome: unmeasured, says: Could not parse object., calls: { git.discard: 1 } }
