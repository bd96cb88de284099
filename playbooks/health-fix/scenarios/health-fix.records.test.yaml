# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Learned fixes, issues and commits.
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
    safety: { never: git.commit }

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
