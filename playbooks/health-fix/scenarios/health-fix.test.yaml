# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: health-fix

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    discover: true
    format: true
    max_failed_imports: 20
    allow_check_edits: false
    on_review: auto
    max_trials: 8
    max_refusals: 2
    commit: own
    push: false
    partial_no_verify: false
    allow_test_edits: false
    flat_rounds: 2
    thrash_edits: 3
    same_error_attempts: 3
    loop_window: 6
    assess_every: 3
    jobs: 1
  given:
    agent.edit: { summary: Changed a type. }

scenarios:
  # ── Measuring ──
  a clean project needs nothing:
    given:
      check.run: { diagnostics: 0 }
    expect:
      outcome: pass
      says: Nothing to fix
      never: [tracker.create, check.fix, agent.edit, git.commit]

  a project with no check cannot be run:
    given:
      check.detect: { sources: [] }
    expect: { outcome: error, exit: 2, says: --error-source, never: check.run }

  a commit policy that does not exist is refused at the start:
    policy: { commit: mine }
    expect: { outcome: error, says: "own, all and none", never: check.run }

  an unreadable --only is refused:
    inputs: { only: not a diagnostic }
    expect: { outcome: error, never: check.run }

  a missing checker is an error, never a pass:
    given:
      check.run: { error: { code: missing-tool } }
    expect: { outcome: error, error: missing-tool, never: git.restore }

  warnings are left alone:
    given:
      check.run: { diagnostics: [{ severity: warning }] }
    expect: { outcome: pass, never: agent.edit }

  warnings are fixed with --scope all:
    inputs: { scope: all }
    given:
      check.run: [{ diagnostics: [{ severity: warning }] }, { diagnostics: 0 }]
    expect: { outcome: pass, outputs: { initial: 1, remaining: 0 } }

  errors of the environment are reported and left:
    given:
      check.run: { diagnostics: [{ kind: test, message: "connect ECONNREFUSED 127.0.0.1:5432" }] }
    expect: { outcome: environment, exit: 1, outputs: { environment: 1 }, never: [agent.edit, git.commit] }

  a log that names another project's files is refused:
    inputs: { only: a log }
    given:
      check.parse: { diagnostics: 1, unplaced: [src/elsewhere.ts] }
    expect: { outcome: error, says: src/elsewhere.ts, never: check.run }

  a plain line that no check reports is not taken to be gone:
    inputs: { only: "run.sh:3: error: Quote this." }
    given:
      check.parse: { diagnostics: 1, unattributed: [fingerprint-1] }
      check.run: { diagnostics: 0 }
      check.select: { selected: [], absent: 1 }
    expect: { outcome: error, says: --error-source }

  with the dependencies not installed, nothing is tried:
    policy: { max_failed_imports: 1 }
    given:
      check.run:
        diagnostics: [&absent { unresolved: { name: zod, cause: not_installed } }, *absent, { code: TS7006 }]
    expect: { outcome: environment, says: "2 imports fail because these are not installed: zod", never: [check.fix, agent.edit] }

  a pass names what was not checked:
    given:
      check.plan: { left_out: [{ what: npm test, kind: test, why: It was not named. }, { what: npm start, kind: other }] }
      check.run: { diagnostics: 0 }
    expect: { outcome: pass, says: "Not checked:\n  npm test: It was not named.", outputs: { not_checked: [{ what: npm test }] } }

  # ── With no model ──
  the built-in fixer alone reaches green:
    agent: null
    given:
      check.run: [{ diagnostics: 12 }, { diagnostics: 0 }]
      check.fix: { applied: 1 }
    expect:
      outcome: pass
      outputs: { initial: 12, remaining: 0, rounds: 0, blockers: [] }
      calls: { tracker.create: 1, tracker.claim: 1, tracker.close: 1 }
      with:
        git.commit: { message: "chore: fix tsc errors (12 resolved)", mode: own, no_verify: false }

  with no agent, what is left is filed and the rest committed:
    agent: null
    policy: { partial_no_verify: true }
    given:
      check.run: [{ diagnostics: 12 }, { diagnostics: 2 }]
      check.fix: { applied: 1 }
    expect:
      outcome: partial
      outputs: { remaining: 2 }
      says: No agent is configured
      calls: { file-blockers/file_issues: 1, tracker.create: 3, agent.edit: 0 }
      with:
        git.commit: { message: "chore: partial fix — 10/12 tsc errors resolved", no_verify: true }

  a built-in fix that makes things worse is undone:
    agent: null
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 4 }]
      check.fix: { applied: 1 }
    expect: { outcome: fail, rules: [judge.regressing, roll_back], never: git.commit }

  a dry run with no agent shows the fixer's part:
    agent: null
    dry_run: true
    expect: { outcome: pass, rules: run_fixer.applied }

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
        - { diagnostics: [{ kind: unreadable, file: "", line: 0, fingerprint: same, message: It crashed or was killed. }] }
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

  # ── Review ──
  a way to review that does not exist is refused at the start:
    policy: { on_review: maybe }
    expect: { outcome: error, says: "auto, ask, reject and accept", never: check.run }

  so is a level that does not exist:
    policy: { inspected-edit.levels.added_cast: maybe }
    expect: { outcome: error, says: levels.added_cast, never: check.run }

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

  a run that is told to finish asks for no more edits:
    finishing: true
    given:
      check.run: [{ diagnostics: 3 }, *one_left]
      check.fix: { applied: 1 }
    expect: { outcome: partial, calls: { agent.edit: 0, git.commit: 1 } }

  # ── The ladder ──
  an idle agent climbs all seven levels in ten rounds:
    given:
      check.run: { diagnostics: [{ file: a.ts }] }
      change.inspect: { files: [] }
    expect:
      outcome: fail
      outputs: { rounds: 10, remaining: 1, commit: null }
      rules:
        - plan_round.different_approach
        - plan_round.stronger_model
        - plan_round.web_research
        - plan_round.decompose
        - plan_round.deep_research
        - plan_round.rearchitect
        - plan_round.blockers
        - give_up
        - update_blockers.filed
      calls: { agent.edit: 10, assess: 3, git.commit: 0 }
      with:
        agent.edit: [{ tier: standard }, { tier: standard }, { tier: standard }, { tier: strong }]

  progress resets the counts, and keeps the tier and the research:
    given:
      check.run: [&two { diagnostics: 2 }, *two, *two, *two, *two, *two, *two, { diagnostics: 1 }, { diagnostics: 0 }]
      research.search: { results: [{ title: Upgrade the plugin }] }
    expect:
      outcome: pass
      rules: [plan_round.web_research, after_change.round_with_progress, plan_round.not_stalled, learn.learned]
      with:
        agent.edit:
          [{}, {}, {}, {}, {}, {}, {}, { tier: strong, prompt: { contains: [untrusted, Upgrade the plugin] } }]

  there is no limit on rounds while there is progress:
    given:
      check.run:
        [
          { diagnostics: 12 },
          { diagnostics: 11 },
          { diagnostics: 10 },
          { diagnostics: 9 },
          { diagnostics: 8 },
          { diagnostics: 7 },
          { diagnostics: 6 },
          { diagnostics: 5 },
          { diagnostics: 4 },
          { diagnostics: 3 },
          { diagnostics: 2 },
          { diagnostics: 1 },
          { diagnostics: 0 },
        ]
    expect: { outcome: pass, outputs: { rounds: 12 }, never: [count_stalls, use_strong_tier] }

  decomposing makes a measured attempt for each file, as one round:
    given:
      check.run:
        [
          &three { diagnostics: 3 },
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          *three,
          { diagnostics: 0 },
        ]
    expect:
      outcome: pass
      outputs: { rounds: 8 }
      calls: { agent.edit: 10, after_change.next_file: 2 }

  with jobs, the agents work at once and their patches are judged in turn:
    policy: { jobs: 3 }
    given:
      check.run: &stalled_then_mended [*three, *three, *three, *three, *three, *three, *three, *three, *three, *three, { diagnostics: 0 }]
      git.patch: { patch: A patch. }
    expect:
      outcome: pass
      outputs: { rounds: 8 }
      calls: { agent.edit: 10, git.worktree: 3, git.discard: 3, apply_draft: 3, after_change.next_draft: 2, after_change.next_file: 0 }

  a draft that no longer applies gets an attempt of its own:
    policy: { jobs: 3 }
    given:
      check.run: *stalled_then_mended
      git.patch: { patch: A patch. }
      git.apply: [{ applied: true }, { applied: false }, { applied: true }]
    expect:
      outcome: pass
      rules: [apply_draft.overtaken, write_prompt.in_place, after_change.next_draft]
      calls: { agent.edit: 11, git.worktree: 3 }

  a draft that failed, or changed nothing, is an attempt like any other:
    policy: { jobs: 3 }
    until: rearchitect
    given:
      check.run: *three
      draft-fix/attempt:
        - { outcome: failed, outputs: { reason: It timed out. } }
        - { outcome: rejected, outputs: { replaced: its-files, places: [{ file: a.ts }] } }
        - { outcome: accepted }
      git.patch: [{ patch: A patch. }, { patch: "" }]
      apply_draft: { outcome: rejected, outputs: { reason: It skips a test. } }
    expect:
      rules: [take_draft.came_to_nothing, apply_draft.restored, take_draft.changed_nothing]
      with: { draft-fix/take_patch: [{ until: its-files }] }

  a person is given one file at a time, whatever the jobs:
    policy: { jobs: 3 }
    agent: manual
    given:
      check.run: *stalled_then_mended
    expect: { outcome: pass, never: make_drafts }

  when no private tree can be had, the files are taken in turn:
    policy: { jobs: 3 }
    given:
      check.run: *stalled_then_mended
      git.worktree: { error: No room. }
    expect: { outcome: pass, calls: { agent.edit: 10, after_change.next_file: 2 } }

  no jobs are refused at the start:
    policy: { jobs: 0 }
    expect: { outcome: error, says: 1 or more, never: check.run }

  a prototype that helps is applied and measured:
    given:
      judge:
        [
          &flat { outputs: { errors: 1, all: 1, rank: [0, 1, 1] } },
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          *flat,
          { outputs: { errors: 0, rank: [0, 0, 0] } },
        ]
    expect:
      outcome: pass
      rules:
        [
          plan_round.rearchitect,
          git.worktree,
          git.discard,
          rearchitect.promising,
          apply_prototype.accepted,
          judge.progress,
        ]

  a prototype is inspected again in the project:
    given:
      judge: *flat
      apply_prototype: { outcome: rejected }
    expect: { outcome: fail, rules: [apply_prototype.restored, plan_round.blockers] }

  a copy that cannot be made is a round without progress:
    given:
      check.run: { diagnostics: 1 }
      git.worktree: { error: The disk is full. }
    expect: { outcome: fail, rules: [prototype_failed, plan_round.blockers] }

  a run that ends with errors goes back to its best tree:
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 1 }]
      git.snapshot: { id: other }
      keep: { id: best }
    expect:
      outcome: partial
      with:
        give_up: { snapshot: best }

  the self-assessment guides the next round:
    given:
      check.run: [*two, *two, *two, *two, { diagnostics: 0 }]
      assess: { summary: Look at the caller. }
    expect:
      with:
        agent.edit: [{}, {}, {}, { prompt: { contains: [Look at the caller., STALLED, THRASH, SAME ERROR] } }]

  # ── Memory ──
  a learned patch that works needs no agent:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }]
      memory.search: &learned { entries: [{ kind: fix, score: 1, patch: a patch, text: Widen the type. }] }
    expect: { outcome: pass, calls: { git.apply: 1, agent.edit: 0, agent.ask: 0, memory.save: 0 } }

  a stale patch is rolled back and marked, and its prose is used:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 1 }, { diagnostics: 0 }]
      memory.search: *learned
    expect:
      outcome: pass
      rules: [judge.stale_patch, roll_back, mark_stale]
      with:
        memory.mark: { status: stale }
        agent.edit: { prompt: { contains: Widen the type. } }

  a patch that does not apply is marked:
    given:
      memory.search: *learned
      git.apply: { applied: false }
    expect: { outcome: pass, rules: [apply_learned_patch.restored, mark_stale] }

  a second run starts from the approaches that failed:
    given:
      check.run: [{ diagnostics: [{ code: TS1, message: Bad. }] }, { diagnostics: 0 }]
      recall-fixes/find_blockers:
        issues:
          [
            {
              body: "## Error\nTS1 Bad.\n## Approaches Tried\n\n1. A cast → It was rejected.\n\n## Research Findings\n",
            },
          ]
    expect:
      with:
        agent.edit: { prompt: { contains: A cast → It was rejected. } }

  a fix that cannot be remembered is still committed:
    given:
      learn: { error: The disk is full. }
    expect: { outcome: pass, calls: { git.commit: 1 } }

  # ── The record ──
  commit none leaves the fix in the work tree:
    policy: { commit: none }
    expect: { outcome: pass, outputs: { commit: null }, never: git.commit }

  a tracker that fails loses no fix:
    given:
      tracker.claim: { error: It is broken. }
      tracker.find: { error: It is broken. }
      tracker.close: { error: It is broken. }
    expect: { outcome: pass, rules: [untracked, blockers_not_filed, git.commit, issue_left_open] }

  files that cannot be checked after a rebase are no pass:
    policy: { push: true }
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }, { error: No tsconfig.json. }]
      git.push: { status: rejected }
    expect: { outcome: partial, calls: { git.push: 1 } }

  an unexpected failure goes back to the best tree and closes the issue:
    given:
      agent.edit: { error: { code: cannot-start } }
    expect: { outcome: error, error: cannot-start, rules: [back_to_best, abandon_issue] }

  # ── Other people ──
  a file that is saved after the last check is measured before the commit:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }, { diagnostics: 1 }]
      git.meanwhile: [&saved { paths: [b.ts] }, { paths: [] }]
    expect: { outcome: partial, outputs: { remaining: 1 }, rules: [confirm.outdated, measure_anew.winding_up, confirm.holds] }

  nothing is committed while the files keep changing:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }]
      git.meanwhile: *saved
    expect: { outcome: partial, says: unverified, never: git.commit }

  nor when the checks no longer run:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }, { error: The config is half typed. }]
      git.meanwhile: *saved
    expect: { outcome: partial, says: half typed, never: git.commit }

  what someone breaks meanwhile is held against one attempt only:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 2 }, { diagnostics: 3 }, { diagnostics: 2 }, { diagnostics: 0 }]
      git.meanwhile: [*saved, { paths: [] }]
    expect: { outcome: pass, rules: [judge.regressing, look_around.outdated, measure_anew.work_to_do, judge.progress] }

  what someone fixes meanwhile is not the run's work:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 1 }, { diagnostics: 0 }]
      git.meanwhile: [*saved, { paths: [] }]
    expect: { outcome: pass, says: Someone else fixed it, never: git.commit }

  a refused edit that is in a pushed commit leaves the result unverified:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }]
      change.inspect: { staying: [commit 1234567], suppressions_added: 1 }
      git.meanwhile: [*saved, { paths: [] }]
    expect: { outcome: partial, says: cannot take it back, calls: { agent.edit: 1 } }

  a file that is saved during the commit is measured before the verdict:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }, { diagnostics: 1 }]
      git.meanwhile: [{ paths: [] }, *saved, { paths: [] }]
    expect: { outcome: partial, calls: { git.commit: 1 } }

  or called unverified:
    policy: { still-measured.max_repeats: 0 }
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 0 }]
      git.meanwhile: [{ paths: [] }, *saved]
    expect: { outcome: partial, says: unverified, calls: { git.commit: 1 } }

  nothing more is tried when an edit cannot be wholly undone:
    given:
      check.run: [{ diagnostics: 1 }, { diagnostics: 2 }]
      git.restore: { left: [a.ts] }
    expect: { outcome: partial, says: partly still in a.ts, calls: { agent.edit: 1 } }
