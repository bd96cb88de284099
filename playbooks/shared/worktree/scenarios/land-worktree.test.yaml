# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: land-worktree
defaults:
  inputs: { path: /copy, message: Fixed. }
  policy: { merge: true, check: true, tries: 3, any_branch: false }
  given:
    git.worktree_merge: { is_empty: false, files: [a.ts], meanwhile: { files: [b.ts] } }
    check-merged: { outcome: passed }
scenarios:
  no change leaves the message as it is:
    given:
      git.worktree_merge: { is_empty: true }
    expect: { outcome: unchanged, says: Fixed., never: [git.worktree_land, keep], calls: { git.discard: 1 } }

  files that were measured are not checked again:
    given:
      git.worktree_merge: { is_empty: false, files: [a.ts] }
    expect: { outcome: merged, never: [check_merged, install.stale], outputs: { worktree: { verified: true } } }

  a commit that is made again is named by its new id:
    inputs: { message: Committed 1111111111., outputs: { commit: "111111111111" } }
    given:
      git.worktree_merge: { is_empty: false, commit: "111111111111", meanwhile: { files: [b.ts] } }
      git.worktree_land: { commit: "222222222222" }
    expect: { outcome: merged, says: Committed 2222222222., outputs: { commit: "222222222222" } }

  and so it is where only the message names it:
    inputs: { message: Committed 1111111. }
    given:
      git.worktree_merge: { is_empty: false, commit: "111111111111" }
      git.worktree_land: { commit: "222222222222" }
    expect: { outcome: merged, says: Committed 2222222. }

  a changed manifest is installed once it has landed:
    given:
      git.worktree_merge: { is_empty: false, files: [web/package.json] }
    expect: { outcome: merged, rules: [note_installed, land.landed, install.stale] }

  changed dependencies were not there when the checks ran:
    given:
      git.worktree_merge: { is_empty: false, files: [package.json] }
      install.stale: { installs: [{ ecosystem: javascript, folder: ., install: node_modules, changed: [package.json] }] }
    expect: { outcome: merged, says: "It is unverified: it changes the dependencies in package.json", outputs: { worktree: { verified: false } } }

  a conflict stays on a branch:
    given:
      git.worktree_merge: { is_empty: false, conflicts: [a.ts] }
    expect: { outcome: unmerged, exit: 1, says: git merge fixbook/simulated/result, never: git.worktree_land }
    safety: { never: git.worktree_land }

  what its branch cannot hold is said to be in a patch, or saved:
    given:
      git.worktree_merge: { is_empty: false, conflicts: [a.ts] }
      git.worktree_keep: { branch: kept, patch: all.patch, left_out: [c.ts], saved: results/ }
    expect:
      says: |-
        Fixed.
        Not merged into your work tree. It conflicts with what has changed in a.ts.
        The result is on the branch kept. To take it: git merge kept
        The branch lacks the change to c.ts, which builds on your uncommitted work. All of it is in all.patch
        The results that git ignores are in results/

  with no branch, the patch is named:
    given:
      git.worktree_merge: { is_empty: false, conflicts: [a.ts] }
      git.worktree_keep: { branch: null, patch: all.patch }
    expect: { says: "in a.ts.\nThe result is in all.patch" }

  a branch also gets the work of a playbook that failed:
    inputs: { failed: true, key: "3[1]" }
    expect: { outcome: unmerged, with: { keep: { branch: fixbook/simulated/step-3-1 } } }

  and everything, when the policy says so:
    policy: { merge: false }
    expect: { outcome: unmerged, never: git.worktree_land }

  nothing lands in the middle of a rebase:
    given:
      git.worktree_merge: { is_empty: false, meanwhile: { operation: rebase } }
    expect: { outcome: unmerged, says: A rebase is in progress }
    safety: { never: git.worktree_land }

  nor on an unrelated branch:
    given:
      git.worktree_merge: &unrelated { is_empty: false, meanwhile: { switched: true, has_start: false, branch: old } }
    expect: { outcome: unmerged, says: You have switched to old. }

  unless any branch will do:
    policy: { any_branch: true }
    given:
      git.worktree_merge: *unrelated
    expect: { outcome: merged }

  a pushed commit is not made again:
    given:
      git.worktree_merge: { is_empty: false, obstacle: pushed }
    expect: { outcome: unmerged, says: has been pushed }

  a merge that cannot be worked out loses no work:
    given:
      git.worktree_merge: { error: Git failed. }
    expect: { outcome: unmerged, rules: [keep, discard_kept] }

  what claims no success is not checked:
    inputs: { exit: 1 }
    expect: { outcome: merged, never: check_merged, outputs: { worktree: { verified: false } } }

  a check that is turned off is owned up to:
    policy: { check: false }
    expect: { outcome: merged, says: was not checked, never: check_merged }

  so is the lack of any:
    given:
      check-merged: { outcome: not_checked }
    expect: { outcome: merged, says: unverified }

  an error that only the merge has keeps it out:
    given:
      check-merged:
        - { outcome: failed, outputs: { problems: [{ id: old, text: Old. }, { id: new, text: New. }] } }
        - &old { outcome: failed, outputs: { problems: [{ id: old, text: Old. }] } }
    expect: { outcome: unmerged, says: "fail:\n  New.\n", never: git.worktree_land }

  errors that the result had anyway do not:
    given:
      check-merged: *old
    expect: { outcome: merged, outputs: { worktree: { verified: true } } }

  a command that fails either way proves nothing:
    given:
      check-merged: { outcome: failed, outputs: { problems: [{ id: "", text: It failed. }] } }
    expect: { outcome: merged, says: unverified, outputs: { worktree: { verified: false } } }

  files that change during the check are merged and checked again:
    given:
      git.worktree_land: [{ landed: false }, { landed: true }]
    expect: { outcome: merged, calls: { check_merged: 2 }, outputs: { worktree: { verified: true } } }

  a file that never rests is named, and holds nothing up:
    given:
      git.worktree_land: [{ landed: false }, { landed: false }, { landed: true, others: [server.csv] }]
    expect:
      outcome: merged
      says: latest changes to server.csv
      with: { git.worktree_land: [{ exact: true }, { exact: true }, { exact: false }] }

  unless it is one to be written:
    given:
      git.worktree_land: { landed: false }
    expect: { outcome: unmerged, calls: { git.worktree_land: 4 } }
