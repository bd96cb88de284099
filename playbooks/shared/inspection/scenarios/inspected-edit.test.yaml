# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
# An attempt as a transaction, and its three verdicts.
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
    safety: { outcome: { not: accepted } }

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
    safety: { outcome: { not: accepted } }

  a bad pattern stops the attempt before the agent is called:
    given: { watch: [{ error: bad-pattern }] }
    expect: { outcome: error, never: [agent.edit, git.restore] }

  a checker that cannot be put back stops the run:
    given:
      inspect: [{ checks_changed: [{ file: .venv/bin/ruff, line: 0, text: "", name: program }] }]
      change.put_back: [{ error: cannot-put-back }]
    expect: { outcome: error, calls: { git.restore: 1 } }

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
    policy: { on_review: ask, levels: { added_non_null: review } }
    given: { <<: *doubtful, ask-for-review/ask: { approved: false } }
    expect: { outcome: rejected, outputs: { verdict: review }, never: file.attach }
    safety: { outcome: { not: accepted } }

  a doubt of another kind that appears while they think is put to them too:
    attended: true
    given:
      inspect:
        - shortcuts_added: [*non_null]
        - shortcuts_added: [*non_null]
        - shortcuts_added: [*non_null, { name: stub }]
    expect: { outcome: accepted, outputs: { doubts: [] }, calls: { ask-for-review/ask: 2 } }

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

  a doubt that has no place of its own is about every changed file:
    policy: { max_files: 1, levels: { too_many_files: review } }
    inputs: { caller_reviews: true }
    given: { inspect: [{ files: [a.ts, b.ts] }] }
    expect:
      outputs: { doubts: [{ rule: too_many_files, places: [{ file: a.ts, line: 0 }, { file: b.ts, line: 0 }] }] }

  a later rule that rejects outweighs a doubt:
    given: { inspect: [{ tests_edited: &in_a_test [{ file: a.test.ts, line: 4, text: it(, name: "" }], casts_added: [{ file: src/a.ts, line: 7, text: f(), name: Use g. }] }] }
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
    policy: { allow_test_edits: false }
    given: { inspect: [{ tests_gutted: *in_a_test, tests_edited: *in_a_test }] }
    expect: { outcome: rejected, outputs: { verdict: reject, rule: emptied_test } }
    safety: { outcome: { not: accepted } }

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
