# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Edits that need a person, and errors that no allowed edit can fix.
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    { discover: true, format: true, max_failed_imports: 20, allow_check_edits: false, on_review: auto, max_trials: 8,
      max_refusals: 2, commit: own, push: false, partial_no_verify: false, allow_test_edits: false, flat_rounds: 2,
      thrash_edits: 3, same_error_attempts: 3, loop_window: 6, assess_every: 3, jobs: 1 }
  given:
    agent.edit: { summary: Changed a type. }

scenarios:
  # ── Review ──
  someone who is there is asked once for each kind, and only about progress:
    attended: true
    given:
      check.run: [&three_left { diagnostics: 3 }, *three_left, &one_left { diagnostics: 1 }, *one_left, { diagnostics: 0 }]
      change.inspect: &non_null { shortcuts_added: [{ name: non_null }] }
    expect: { outcome: pass, rules: [judge.doubtful, ask_for_review.approved], calls: { ask-for-review/ask: 1 } }

  what they decline twice leaves the ladder:
    attended: true
    given:
      check.run: &fixable [*one_left, { diagnostics: 0 }]
      change.inspect: *non_null
      ask-for-review/ask: { approved: false }
    expect: { outcome: fail, calls: { ask-for-review/ask: 1, agent.edit: 2 }, says: inspected-edit.levels.added_non_null }

  unattended, a change to the file that has the error is set aside after one call:
    given:
      check.run: [{ diagnostics: [{ file: a.test.ts }] }, { diagnostics: 0 }]
      change.inspect: { tests_edited: [{ file: a.test.ts }] }
    expect: { outcome: fail, calls: { agent.edit: 1, file.attach: 1 }, says: --set inspected-edit.allow_test_edits=true, never: git.commit }

  a question that --finish passes over is no refusal:
    attended: true
    resumes: [{ during: ask_for_review, finishing: true }]
    given: { check.run: *fixable, change.inspect: *non_null, ask-for-review/ask: { approved: false } }
    expect: { outcome: fail, says: git apply, calls: { agent.edit: 1 } }

  # ── The impossible ──
  an agent that keeps breaking one rule gets one try on the strong tier:
    given:
      check.run: *one_left
      change.inspect: { casts_added: 1 }
    expect:
      outcome: fail
      says: The rule added_cast stopped 3 attempts. See inspected-edit.levels.added_cast
      calls: { agent.edit: 3 }
      with: { agent.edit: [{ tier: standard }, { tier: standard }, { tier: strong }] }

  an edit that --finish kept from being made is no round:
    given:
      check.run: *one_left
      agent.edit: { ok: false, failure: finishing }
    expect: { outcome: fail, outputs: { rounds: 0 } }

  an agent that says that it needs a person is not asked again:
    given:
      check.run: *one_left
      agent.edit: { summary: "NEEDS a person: the licence key has expired." }
    expect: { outcome: fail, calls: { agent.edit: 1 }, says: "The agent needs a person: the licence key has expired." }

  if it names a file, only the errors there are given up:
    given:
      check.run: [&two_files { diagnostics: [{ file: a.ts }, { file: b.ts }] }, *two_files, { diagnostics: [{ file: a.ts }] }]
      agent.edit: [{ summary: NEEDS the schema of a.ts }, { summary: Fixed b.ts. }]
    expect: { outcome: partial, calls: { agent.edit: 2 }, says: "1 error: The agent needs the schema of a.ts" }

  a type error in a protected file gets one attempt:
    policy: { inspected-edit.protected_paths: [vendor] }
    given:
      check.run: { diagnostics: [{ file: vendor/a.ts, tool: tsc }] }
    expect: { outcome: fail, calls: { agent.edit: 1 }, says: inspected-edit.protected_paths }

  what only lacked a permission is not filed as an approach that failed:
    policy: { max_rounds: 1 }
    given:
      check.run: [{ diagnostics: 2 }, *one_left]
      attempt: { outcome: rejected, outputs: { rule: touched_protected, reason: No., replaced: whole, places: [{ file: b.ts, line: 0 }] } }
      find_good_part: { outcome: kept, outputs: { files: [a.ts], dropped: [], review: { doubts: [] } } }
    expect: { outcome: partial, rules: weigh_part.part_kept, with: { update_blockers: { approaches: [] } } }

  a run that is told to finish asks for no more edits:
    finishing: true
    given:
      check.run: [{ diagnostics: 3 }, *one_left]
      check.fix: { applied: 1 }
    expect: { outcome: partial, calls: { agent.edit: 0, git.commit: 1 } }
