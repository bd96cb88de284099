# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: find-kept-fix
defaults:
  inputs: { key: F-1, path: src/a.js, review_files: ["docs/**"], resolutions_folder: docs/resolutions }
  policy: { allow_test_edits: false, test_files: ["test/**"] }
  given:
    store.get:
      value: { run: earlier, before: one, tested: two, files: [src/a.js], adjusted: [], made_by_tests: [coverage.json] }
    git.diff: { paths: [src/a.js] }
scenarios:
  a first run has none:
    given:
      store.get: { value: null }
    expect: { outcome: none, never: git.diff }

  the fix is what changed since the aborted run began, less what tests and other runs changed:
    given:
      git.diff:
        - paths: [coverage.json, docs/resolutions/F-2.json, src/a.js, src/by-hand.js, src/other.js]
          files: [{ path: docs/resolutions/F-2.json, status: added }]
        - paths: [coverage.json, src/by-hand.js, src/other.js]
      file.read: { data: { files_changed: [src/a.js, src/other.js] } }
    expect:
      with:
        git.diff: [{ since: one }, { since: two }]
      outputs: { fix: { files: [src/a.js, src/by-hand.js], adjusted: [src/by-hand.js] } }

  unrelated work is not taken for a fix that was undone:
    given:
      git.diff: { paths: [notes.md] }
    expect: { outcome: none, says: has been undone }

  a pruned snapshot means starting afresh:
    given:
      git.diff: { error: { code: unknown-snapshot, message: It is gone. } }
    expect: { outcome: none, says: It is gone. }

  an adjustment may not add a forbidden line:
    inputs: { forbid: [{ pattern: "^eval", reason: Never eval. }] }
    given:
      git.patch: { patch: "+++ b/src/a.js\n-old()\n+eval(x)\n" }
    expect: { outcome: rejected, outputs: { fault: It adds a forbidden line (eval(x)). Never eval. } }

  an adjustment may not cut an existing test:
    given: &cut_test
      git.diff: { paths: [src/a.js, test/a.js], files: [{ path: test/a.js, removed: 1 }] }
    expect: { outcome: rejected, outputs: { fault: { contains: test/a.js } } }

  policy can allow that:
    policy: { allow_test_edits: true }
    given: *cut_test
    expect: { outcome: kept }
