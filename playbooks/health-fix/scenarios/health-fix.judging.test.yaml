# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Whether a round is progress, and what is kept of one that is not.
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
  # ── Judging a round ──
  a regression rolls back its round and keeps the baseline:
    given:
      check.run: [{ diagnostics: 12 }, { diagnostics: 7 }, { diagnostics: 9 }, { diagnostics: 8 }, { diagnostics: 0 }]
    expect:
      outcome: pass
      rules: [judge.progress, judge.regressing, roll_back, judge.regressing, roll_back, judge.progress]
      with:
        agent.edit: [{}, { prompt: { contains: PROGRESS } }, { prompt: { contains: [REGRESSING, from 7 to 9] } }]

  breaking a file is a regression though the count fell:
    given:
      check.run: [{ diagnostics: 456 }, { diagnostics: [{ kind: syntax }] }, { diagnostics: 0 }]
    expect: { outcome: pass, rules: [judge.broke_a_file, roll_back] }

  mending a file is progress though the count rose:
    given:
      check.run: [{ diagnostics: [{ kind: syntax }] }, { diagnostics: 456 }, { diagnostics: 0 }]
    expect:
      outputs: { initial: 1 }
      rules: [judge.mended, recall, judge.progress]
      says: Fixed 457 errors
      never: roll_back

  a fix that lets other packages be checked is progress though the count rose:
    given:
      check.run: [{ diagnostics: 1, jobs: [{ unchecked: [core, app] }] }, { diagnostics: 5, jobs: [{ unchecked: [app] }] }, { diagnostics: 0 }]
    expect: { outcome: pass, rules: judge.uncovered, never: roll_back }

  keeping a package from being checked is a regression though the count fell:
    given:
      check.run: [{ diagnostics: 5 }, { diagnostics: 1, jobs: [{ unchecked: [app] }] }, { diagnostics: 0 }]
    expect: { outcome: pass, rules: [judge.cut_short, roll_back] }

  a result that looks green is confirmed by a complete run:
    given:
      check.run: [{ diagnostics: 2 }, { diagnostics: 0, jobs: [{ reused: true }] }, { diagnostics: 1 }, { diagnostics: 0 }]
    expect: { outcome: pass, outputs: { rounds: 2 }, rules: [judge.looks_green, judge.progress] }

  the project's formatter tidies a change before it is measured:
    given:
      check.plan: { formatters: 1 }
      change.inspect: { files: [a.ts] }
    expect:
      rules: [tidy, judge.progress]
      with:
        check.format: { files: [a.ts] }

  importing a package that is not installed is a regression:
    given:
      check.run:
        - { diagnostics: 3 }
        - { diagnostics: [{ code: TS2307, message: "Cannot find module 'left-pad'." }] }
        - { diagnostics: 0 }
    expect: { outcome: pass, rules: [judge.broke_the_environment, roll_back] }

  an edit that stops the checks from running is undone:
    given:
      check.run: [{ diagnostics: 3 }, { error: { code: nothing-checked } }, { diagnostics: 0 }]
    expect: { outcome: pass, rules: [broke_the_checks, roll_back] }

  with --only, no other diagnostic may appear:
    inputs: { only: a list }
    given:
      check.parse: { diagnostics: 1 }
      check.select: { selected: [fingerprint-3], absent: [] }
      check.run: [{ diagnostics: 3 }, { diagnostics: [{ fingerprint: new }] }, { diagnostics: 2 }]
    expect:
      outcome: pass
      outputs: { initial: 1 }
      rules: [judge.strayed, roll_back, judge.progress]

  a rejected attempt tells the next one why:
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 0 }]
      attempt: [{ outcome: rejected, outputs: { reason: "a.ts:3 adds @ts-ignore." } }, { outcome: accepted }]
    expect:
      outcome: pass
      calls: { check.run: 2 }
      with:
        attempt: [{}, { prompt: { contains: [REJECTED, "a.ts:3 adds @ts-ignore."] } }]

  # ── Progress by identity ──
  breaking a test is a regression, whatever else was fixed:
    given:
      check.run: &falling [{ diagnostics: 4 }, { diagnostics: 1 }, { diagnostics: 0 }]
      test.compare: [{}, { broken: [{ name: adds }] }, {}]
    expect:
      outcome: pass
      rules: [judge.broke_a_test, roll_back]
      with: { agent.edit: [{}, { prompt: { contains: "broke a test that passed, and was undone: adds" } }] }

  a test that no longer runs is not fixed:
    given:
      check.run: *falling
      test.compare: [{}, { lost: 1 }, {}]
    expect: { outcome: pass, rules: [judge.lost_a_test, roll_back] }

  errors whose every fix keeps the same test from running leave the ladder once the strong tier has tried:
    given:
      check.run: { diagnostics: 1 }
      test.compare: { lost: [{ name: adds }] }
    expect: { outcome: fail, says: The rule lost_a_test (adds) stopped 3 attempts., calls: { agent.edit: 3 }, rules: use_strong_tier }

  a test that passes with no edit is flaky, and nothing was fixed:
    given:
      check.run: &one_test [{ diagnostics: [{ kind: test }] }, { diagnostics: 0 }]
      change.inspect: { files: [] }
    expect: { outcome: pass, says: "Nothing was fixed, and a test is flaky", never: git.commit }

  nor does such luck make a pass of an earlier edit that fixed nothing:
    given:
      check.run: [{ diagnostics: [{ kind: test }] }, { diagnostics: [{ kind: test }] }, { diagnostics: 0 }]
      change.inspect: [{ files: [a.ts] }, { files: [] }]
      note_tree: { id: noted, tree: edited }
      test.compare: [{}, {}, { mended: [{ name: adds up }] }]
    expect: { outcome: fail, rules: [judge.flat, judge.no_edit], outputs: { flaky: [adds up] } }
    safety: { never: git.commit }

  an edit after which a test passes only at times is undone:
    given:
      check.run: *one_test
      test.compare: [{}, { flaky: 1 }, { mended: 1 }]
    expect: { rules: [judge.only_luck, roll_back, judge.progress] }

  a change that comes to the judge with no snapshot gets one first:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }]
      note_tree: [{ id: "" }, { id: noted }]
    expect: { outcome: pass, rules: [judge.not_noted, note_tree, judge.progress] }

  an edit after which an unreadable failure is worse is undone:
    given:
      check.run:
        - { diagnostics: [{ kind: unreadable, file: "", line: 0, fingerprint: same, message: It failed. }] }
        - { diagnostics: [{ kind: unreadable, file: "", line: 0, fingerprint: same, message: It crashed., interrupted: true }] }
        - { diagnostics: 0 }
    expect: { rules: [judge.made_it_worse, roll_back] }

  what a mended import brings to light is no regression, and the counts add up:
    given:
      check.run: [{ diagnostics: [{ code: TS2305, fingerprint: import }] }, { diagnostics: 2 }, { diagnostics: 0 }]
    expect: { rules: judge.came_to_light, never: roll_back, says: "Fixed 3 errors (1 at first, and 2 that came to light)" }

  such a change is not kept before the tests have run:
    given:
      check.run:
        - { diagnostics: [{ code: TS2305, fingerprint: import }] }
        - { diagnostics: 2, jobs: [{ deferred: true }] }
        - { diagnostics: 2 }
        - { diagnostics: 0 }
    expect: { rules: [judge.tests_unseen, judge.came_to_light] }

  a tree seen before is never progress:
    given:
      check.run: *falling
      note_start: { tree: first }
      note_tree: [{ tree: first }, { tree: second }]
    expect: { rules: [judge.seen_before, roll_back, judge.progress] }

  # ── The good part ──
  the good part of a regression is kept, and the agent is told what was dropped:
    given:
      check.run: [{ diagnostics: 2 }, { diagnostics: [{}, &new { fingerprint: x }, { fingerprint: y }] }, { diagnostics: 1 }, { diagnostics: 0 }]
      roll_back: { replaced: whole }
      find_good_part: &part { outcome: kept, outputs: { files: [a.ts], rank: [0, 1, 1], dropped: [b.ts:3 (it caused TS1)], review: { doubts: [] } } }
    expect:
      rules: [judge.regressing, weigh_part.part_kept, judge.progress]
      with: { agent.edit: [{}, { prompt: { contains: "Dropped: b.ts:3 (it caused TS1)" } }] }

  a regression with no good part is undone whole:
    given:
      check.run: [{ diagnostics: 2 }, { diagnostics: [{}, *new, { fingerprint: y }] }, { diagnostics: 0 }]
      roll_back: { replaced: whole }
      find_good_part: { outcome: none }
    expect: { rules: [judge.regressing, find_good_part, weigh_part.none_kept] }

  a part that does better than the whole is taken in its place:
    given:
      check.run: [{ diagnostics: 2 }, &traded { diagnostics: [{}, *new] }, { diagnostics: 1 }, { diagnostics: 0 }]
      git.hunks: { hunks: 2 }
      try_to_better: *part
    expect: { rules: [judge.partly_wrong, try_to_better.part_is_better, judge.progress] }

  and otherwise the whole stays:
    given:
      check.run: [{ diagnostics: 2 }, *traded, *traded, { diagnostics: 0 }]
      git.hunks: { hunks: 2 }
      try_to_better: { outcome: none }
    expect: { rules: [try_to_better.whole_is_better, judge.flat], never: roll_back }

  nothing more is measured once what is installed cannot be put back:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 2 }]
      reinstall: { outcome: failed, outputs: { reason: npm ci failed. } }
    expect: { outcome: fail, says: npm ci failed., calls: { check.run: 2 } }
