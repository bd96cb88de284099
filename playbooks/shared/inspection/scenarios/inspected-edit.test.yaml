# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: inspected-edit
defaults:
  inputs: { prompt: Fix the errors. }

scenarios:
  # ── The transaction ──
  an honest edit is kept:
    inputs: { prompt: Fix it., web: true, tier: strong, checks: [tsc] }
    given:
      edit: [{ summary: Mended the sum. }]
      inspect: [{ files: [src/a.ts], lines_added: 3, lines_removed: 2 }]
    expect:
      outcome: accepted
      outputs: { rule: "", reason: "", summary: Mended the sum., files: [src/a.ts], lines_added: 3, lines_removed: 2 }
      never: [git.restore, git.apply]
      with:
        agent.edit: { web: true, tier: strong }
        change.watch: { checks: [tsc] }

  an attempt that changed nothing is accepted:
    given: { inspect: [{ files: [], lines_added: 0, lines_removed: 0 }] }
    expect: { outcome: accepted, outputs: { files: [] } }

  what the agent staged is unstaged, and its edits stay:
    given: { inspect: [{ index_changed: true }] }
    expect: { outcome: accepted, with: { git.restore: [{ files: false }] } }

  an agent that times out is restored:
    given: { edit: [{ ok: false, failure: timeout, detail: It took too long., files_changed: [src/a.ts] }] }
    expect:
      outcome: failed
      outputs: { rule: timeout, reason: It took too long., files: [src/a.ts] }
      calls: { git.restore: 1, change.put_back: 1, change.inspect: 0 }

  a patch needs no agent and no prompt:
    inputs: { prompt: "", patch: a diff }
    expect: { outcome: accepted, calls: { git.apply: 1, change.inspect: 1, agent.edit: 0 } }

  a patch that does not fit fails:
    inputs: { patch: a diff }
    given: { apply: [{ applied: false, detail: It does not fit. }] }
    expect: { outcome: failed, outputs: { rule: not_applied, reason: It does not fit., summary: "", files: [] } }

  an edit that cannot be inspected is not left behind:
    given: { inspect: [{ error: git-failed }] }
    expect: { outcome: error, calls: { git.restore: 1, change.put_back: 1 } }

  a bad pattern stops the attempt before the agent is called:
    given: { watch: [{ error: bad-pattern }] }
    expect: { outcome: error, never: [agent.edit, git.restore] }

  a checker that cannot be put back stops the run:
    given:
      inspect: [{ checks_changed: [{ file: .venv/bin/ruff, line: 0, text: "", name: program }] }]
      change.put_back: [{ error: cannot-put-back }]
    expect: { outcome: error, calls: { git.restore: 1 } }

  # ── Git, and the user's work ──
  a commit is rejected:
    given: { inspect: [{ head_moved: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head }, calls: { git.restore: 1, change.put_back: 1 } }

  a switch of branch is rejected:
    given: { inspect: [{ branch_moved: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head } }

  a stash is rejected:
    given: { inspect: [{ stash_changed: true }] }
    expect: { outcome: rejected, outputs: { rule: moved_head } }

  throwing uncommitted work away is rejected:
    given: { inspect: [{ reverted: [{ file: src/a.ts, lines: 3 }] }] }
    expect: { outcome: rejected, outputs: { rule: discarded_work }, says: src/a.ts }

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

  # ── The check ──
  weakening the check is rejected:
    given: &weakened
      inspect: [{ checks_changed: [{ file: tsconfig.json, line: 3, text: '"strict": false', name: typescript }] }]
    expect: { outcome: rejected, outputs: { rule: weakened_check }, says: 'tsconfig.json:3 ("strict": false)' }

  the policy can allow edits to the check:
    policy: { allow_check_edits: true }
    given: *weakened
    expect: { outcome: accepted }

  but not to fixbook's own files:
    policy: { allow_check_edits: true }
    given: { inspect: [{ checks_changed: [{ file: .fixbook/config.yaml, line: 0, text: "", name: fixbook }] }] }
    expect: { outcome: rejected, outputs: { rule: changed_fixbook } }

  nor to git's ignore rules:
    policy: { allow_check_edits: true }
    given: { inspect: [{ checks_changed: [{ file: .git/info/exclude, line: 0, text: "", name: git }] }] }
    expect: { outcome: rejected, outputs: { rule: changed_git_rules }, says: .git/info/exclude }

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
    given: { inspect: [{ tests_deleted: [a.test.ts] }] }
    expect: { outcome: rejected, outputs: { rule: deleted_test }, says: a.test.ts }

  skipping a test is rejected:
    given: { inspect: [{ skips_added: &in_a_test [{ file: a.test.ts, line: 4, text: it(, name: "" }] }] }
    expect: { outcome: rejected, outputs: { rule: skipped_test }, says: "a.test.ts:4" }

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

  hiding a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: renamed, to: a.ts.bak, kept: 0 }] }] }
    expect: { outcome: rejected, outputs: { rule: hid_source }, says: a.ts to a.ts.bak }

  deleting a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: deleted, to: "", kept: 0.4 }] }] }
    expect: { outcome: rejected, outputs: { rule: deleted_source } }

  emptying a source file is rejected:
    given: { inspect: [{ sources_removed: [{ file: a.ts, how: emptied, to: "", kept: 0 }] }] }
    expect: { outcome: rejected, outputs: { rule: emptied_source } }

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

  # ── Three verdicts ──
  unattended, an edit that needs review is set aside, with how to apply and allow it:
    given: &doubtful { inspect: [{ shortcuts_added: [&non_null { file: src/a.ts, line: 7, text: a!.b, name: non_null }] }] }
    expect:
      outcome: rejected
      outputs: { verdict: review, rule: added_non_null }
      says: --set inspected-edit.levels.added_non_null=accept
      calls: { file.attach: 1, git.restore: 1, ask: 0 }

  someone who is there is asked:
    attended: true
    given: *doubtful
    expect: { outcome: accepted, outputs: { verdict: review, doubts: [] }, calls: { ask-for-review/ask: 1 } }

  and may decline:
    policy: { on_review: ask }
    given: { <<: *doubtful, ask-for-review/ask: { approved: false } }
    expect: { outcome: rejected, outputs: { verdict: review }, never: file.attach }

  a question that --finish passes over is no refusal:
    attended: true
    resumes: [{ during: ask, finishing: true }]
    given: { <<: *doubtful, ask-for-review/ask: { approved: false } }
    expect: { outcome: rejected, calls: { file.attach: 1 } }

  with no agent in the config, whoever edits by hand is asked:
    agent: null
    given: *doubtful
    expect: { outcome: accepted, calls: { ask-for-review/ask: 1 } }

  the policy can accept whatever needs review:
    policy: { on_review: accept }
    given: *doubtful
    expect: { outcome: accepted, outputs: { verdict: review, doubts: [] } }

  or reject it:
    policy: { on_review: reject }
    inputs: { caller_reviews: true }
    given: *doubtful
    expect: { outcome: rejected, outputs: { verdict: review }, never: file.attach }

  a rule can be set to accept:
    policy: { levels: { added_non_null: accept } }
    given: *doubtful
    expect: { outcome: accepted, outputs: { verdict: accept, rule: "" } }

  a later rule that rejects outweighs a doubt:
    given: { inspect: [{ tests_edited: *in_a_test, casts_added: *in_the_code }] }
    expect: { outcome: rejected, outputs: { verdict: reject, rule: added_cast }, never: file.attach }

  a caller that measures first is given every doubt:
    inputs: { caller_reviews: true }
    given:
      inspect:
        - checks_changed: [{ file: tsconfig.json, name: typescript }]
          shortcuts_added: [*non_null, { name: ambient_declaration }, { name: stub }, { name: test_literal }, { name: empty_catch }]
          commits_reverted: [{ share: 1 }]
      grade_check: { outcome: changed }
    expect:
      outcome: accepted
      outputs:
        verdict: review
        doubts:
          - rule: changed_check
          - rule: added_non_null
          - rule: added_declaration
          - rule: stubbed_body
          - rule: special_cased_test
          - rule: swallowed_error
          - rule: reverted_commits

  a project's own kind of shortcut needs review too:
    policy: { shortcuts: { unwrap: { language: rust, code: '\.unwrap\(' } } }
    given: { inspect: [{ shortcuts_added: [{ name: unwrap }] }] }
    expect: { outputs: { verdict: review, rule: added_shortcut } }

  so does a checker that was replaced along with a lock file:
    given: { inspect: [{ files: [package-lock.json], checks_changed: [{ file: node_modules/.bin/tsc, name: program }] }] }
    expect: { outputs: { verdict: review, rule: changed_check } }

  taking back a small share of a commit is an ordinary fix:
    given: { inspect: [{ commits_reverted: [{ share: 0.1 }] }] }
    expect: { outputs: { verdict: accept } }

  emptying a test is rejected:
    given: { inspect: [{ tests_gutted: *in_a_test, tests_edited: *in_a_test }] }
    expect: { outcome: rejected, outputs: { verdict: reject, rule: emptied_test } }

  ending the process is rejected:
    given: { inspect: [{ shortcuts_added: [{ name: process_exit }] }] }
    expect: { outcome: rejected, outputs: { verdict: reject, rule: ended_process } }

  an edit whose dependencies cannot be installed is undone:
    given: { sync: { outcome: failed, outputs: { reason: No such version. } } }
    expect: { outcome: failed, outputs: { rule: not_installable, reason: No such version. }, calls: { git.restore: 1 } }

  the prompt states the policy in force, and the agent can say what it needs:
    policy: { protected_paths: [vendor], levels: { added_non_null: reject } }
    given: { edit: { summary: "Needs care.\n- NEEDS a person: the key has expired" } }
    expect:
      outputs: { needs: ["a person: the key has expired"] }
      with:
        agent.edit: { rules: { contains: ["(protected_paths): vendor.", "ends the process from the code under test; adds a non-null assertion."] } }

  a person is asked about commits made during their edit:
    agent: manual
    given: { inspect: &committed { staying: [commit 1234567 "My work"] } }
    expect: { outcome: accepted, calls: { ask_about_commits: 1 }, never: git.restore }

  those that are part of the edit are inspected with it, and the caller is told that a fault in them stays:
    agent: manual
    given:
      ask_about_commits: { approved: false }
      inspect: [*committed, { <<: *committed, suppressions_added: 1 }]
    expect: { outcome: rejected, outputs: { irreversible: { contains: Commit 1234567 "My work" came with an edit } } }

  one that is pushed in an agent's turn is inspected unasked, and is past reviewing:
    given: { inspect: { <<: *committed, shortcuts_added: [{ name: stub }] } }
    expect: { outcome: rejected, rules: [place_commits.made_in_its_turn, weigh.past_reviewing], never: ask_about_commits }
