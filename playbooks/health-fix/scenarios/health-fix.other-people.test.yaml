# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Files that someone else changes during the run.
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
    safety: { outcome: { not: pass }, never: git.commit }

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
