# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# The first measurement, and what can be fixed with no model.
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
    safety: { outcome: { not: pass } }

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
    safety: { outcome: { not: pass } }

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
