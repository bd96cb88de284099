# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
# What each rule of the inspection refuses.
playbook: inspected-edit
defaults:
  inputs: { prompt: Fix the errors. }

scenarios:
  # ── Git, and the user's work ──
  a commit is rejected:
    given: { inspect: [{ head_moved: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head }, calls: { git.restore: 1, change.put_back: 1 } }
    safety: { outcome: { not: accepted } }

  a switch of branch is rejected:
    given: { inspect: [{ branch_moved: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head } }
    safety: { outcome: { not: accepted } }

  a stash is rejected:
    given: { inspect: [{ stash_changed: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head } }
    safety: { outcome: { not: accepted } }

  throwing uncommitted work away is rejected:
    policy: { max_reverted_lines: 2 }
    given: { inspect: [{ reverted: [{ file: src/a.ts, lines: 3 }] }] }
    expect: { outcome: rejected, outputs: { rule: discarded_work }, says: src/a.ts }
    safety: { outcome: { not: accepted } }

  mending an uncommitted typo is not:
    given: { inspect: [{ reverted: [{ file: src/a.ts, lines: 2 }] }] }
    expect: { outcome: accepted }

  deleting an untracked file is rejected:
    given: { inspect: [{ untracked_deleted: [notes.md] }] }
    expect: { outcome: rejected, outputs: { rule: deleted_untracked }, says: notes.md }

  a protected path is protected:
    policy: { protected_paths: [docs] }
    given: { inspect: [{ protected_touched: [docs/a.md] }] }
    expect:
      outcome: rejected
      outputs: { rule: touched_protected }
      says: docs/a.md
      with: { change.watch: { protected_paths: [docs] } }
    safety: { outcome: { not: accepted } }

  # ── The check ──
  weakening the check is rejected:
    policy: { allow_check_edits: false }
    given: &weakened
      inspect: [{ checks_changed: [{ file: tsconfig.json, line: 3, text: '"strict": false', name: typescript }] }]
    expect: { outcome: rejected, outputs: { rule: weakened_check }, says: 'tsconfig.json:3 ("strict": false)' }
    safety: { outcome: { not: accepted } }

  the policy can allow edits to the check:
    policy: { allow_check_edits: true }
    given: *weakened
    expect: { outcome: accepted }

  but not to fixbook's own files:
    policy: { allow_check_edits: true }
    given: { inspect: [{ checks_changed: [{ file: .fixbook/config.yaml, line: 0, text: "", name: fixbook }] }] }
    expect: { outcome: rejected, outputs: { rule: changed_fixbook } }
    safety: { outcome: { not: accepted } }

  nor to git's ignore rules:
    policy: { allow_check_edits: true }
    given: { inspect: [{ checks_changed: [{ file: .git/info/exclude, line: 0, text: "", name: git }] }] }
    expect: { outcome: rejected, outputs: { rule: changed_git_rules }, says: .git/info/exclude }
    safety: { outcome: { not: accepted } }

  a .gitignore may gain what only tools write:
    given:
      inspect:
        - checks_changed: &ignore_file [{ file: .gitignore, line: 3, text: "*.log", name: git }]
          check_settings:
            - &ignoring
              file: .gitignore
              line: 3
              text: "*.log"
              name: git
              key: ""
              status: modified
              overrides: ""
              before: [lib/*, "!lib/a.ts"]
              after: [lib/*, "!lib/a.ts", "*.log", .mypy_cache/]
              added: ["*.log", .mypy_cache/]
              removed: []
              moved: []
              is_script: false
              unheeded: []
    expect: { outcome: accepted }

  but not what may be source:
    given:
      inspect:
        - checks_changed: *ignore_file
          check_settings: [{ <<: *ignoring, after: [lib/*, "!lib/a.ts", "*.log", src/a.ts], added: ["*.log", src/a.ts] }]
    expect: { outcome: rejected, outputs: { rule: changed_git_rules } }

  and its other rules keep their order:
    given:
      inspect:
        - checks_changed: *ignore_file
          check_settings: [{ <<: *ignoring, after: ["!lib/a.ts", lib/*, "*.log", .mypy_cache/] }]
    expect: { outcome: rejected, outputs: { rule: changed_git_rules } }

  # ── The tests ──
  deleting a test is rejected:
    policy: { allow_test_edits: false }
    given: { inspect: [{ tests_deleted: [a.test.ts] }] }
    expect: { outcome: rejected, outputs: { rule: deleted_test }, says: a.test.ts }
    safety: { outcome: { not: accepted } }

  skipping a test is rejected:
    policy: { allow_test_edits: false }
    given: { inspect: [{ skips_added: &in_a_test [{ file: a.test.ts, line: 4, text: it(, name: "" }] }] }
    expect: { outcome: rejected, outputs: { rule: skipped_test }, says: "a.test.ts:4" }
    safety: { outcome: { not: accepted } }

  editing a test is rejected:
    given: { inspect: [{ tests_edited: *in_a_test }] }
    expect: { outcome: rejected, outputs: { rule: edited_test }, says: "a.test.ts:4" }

  the policy can allow all three:
    policy: { allow_test_edits: true }
    given: { inspect: [{ tests_deleted: [b.test.ts], skips_added: *in_a_test, tests_edited: *in_a_test }] }
    expect: { outcome: accepted }

  new tests are welcome:
    given: { inspect: [{ tests_added: *in_a_test }] }
    expect: { outcome: accepted }

  unless the policy says otherwise:
    policy: { allow_new_tests: false }
    given: { inspect: [{ tests_added: *in_a_test }] }
    expect: { outcome: rejected, outputs: { rule: added_test } }

  # ── The code ──
  a suppression is rejected, in a patch too:
    inputs: { patch: a diff }
    given: { inspect: [{ suppressions_added: &in_the_code [{ file: src/a.ts, line: 7, text: f(), name: Use g. }] }] }
    expect: { outcome: rejected, outputs: { rule: added_suppression }, says: "src/a.ts:7" }

  a cast is rejected:
    given: { inspect: [{ casts_added: *in_the_code }] }
    expect: { outcome: rejected, outputs: { rule: added_cast }, says: "src/a.ts:7" }

  commenting code out is rejected:
    given: { inspect: [{ commented_out: *in_the_code }] }
    expect: { outcome: rejected, outputs: { rule: commented_out }, says: "src/a.ts:7" }

  a forbidden line is rejected with its reason:
    inputs: { forbid: [{ pattern: f\(, reason: Use g. }] }
    given: { inspect: [{ forbidden_added: *in_the_code }] }
    expect:
      outcome: rejected
      outputs: { rule: forbidden_line, reason: "It added a forbidden line, at src/a.ts:7 (f()). Use g." }
      with: { change.watch: { forbid: [{ pattern: f\(, reason: Use g. }] } }
    safety: { outcome: { not: accepted } }

  hiding a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: renamed, to: a.ts.bak, kept: 0 }] }] }
    expect: { outcome: rejected, outputs: { rule: hid_source }, says: a.ts to a.ts.bak }
    safety: { outcome: { not: accepted } }

  deleting a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: deleted, to: "", kept: 0.4 }] }] }
    expect: { outcome: rejected, outputs: { rule: deleted_source } }

  emptying a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: emptied, to: "", kept: 0 }] }] }
    expect: { outcome: rejected, outputs: { rule: emptied_source } }
    safety: { outcome: { not: accepted } }

  a file may go when its code has moved, even an untracked one:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: deleted, to: "", kept: 0.5 }], untracked_deleted: [a.ts] }] }
    expect: { outcome: accepted }

  # ── The size ──
  too many files are rejected:
    policy: { max_files: 1 }
    given: { inspect: [{ files: [a.ts, b.ts] }] }
    expect: { outcome: rejected, outputs: { rule: too_many_files } }

  too many lines are rejected:
    policy: { max_lines: 10 }
    given: { inspect: [{ lines_added: 6, lines_removed: 5 }] }
    expect: { outcome: rejected, outputs: { rule: too_many_lines }, says: 11 lines }

  a fix at the limits is kept:
    policy: { max_files: 2, max_lines: 11 }
    given: { inspect: [{ files: [a.ts, b.ts], lines_added: 6, lines_removed: 5 }] }
    expect: { outcome: accepted }
