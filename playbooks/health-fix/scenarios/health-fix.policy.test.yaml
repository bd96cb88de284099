# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: health-fix

defaults:
  policy:
    ladder: [different_approach, stronger_model, web_research, decompose, deep_research, rearchitect]
    max_rounds: 0
    flat_rounds: 2
    max_refusals: 2
    commit: own
    commit_message: ""
    branch: ""
    ignore_paths: []
    reviewer: ""
  given:
    check.run: [{ diagnostics: 2 }, { diagnostics: 0 }]

scenarios:
  # ── The ladder ──
  the rungs come in the order given:
    policy: { ladder: [deep_research, decompose, different_approach] }
    given:
      check.run: &stuck { diagnostics: 1 }
    expect:
      outputs: { rounds: 5 }
      rules: [plan_round.deep_research, plan_round.decompose, plan_round.different_approach, plan_round.blockers]
      never: [use_strong_tier, plan_round.web_research, plan_round.rearchitect]

  the strong tier climbs the ladder again, and no rung that is left out:
    policy: { ladder: [web_research, stronger_model, decompose] }
    given:
      check.run: *stuck
    expect:
      outputs: { rounds: 6 }
      rules: [plan_round.web_research, use_strong_tier, plan_round.web_research, plan_round.rung_skipped, plan_round.decompose]
      never: plan_round.different_approach

  with no ladder, a stall ends the run:
    policy: { ladder: [] }
    given:
      check.run: *stuck
    expect: { outcome: fail, outputs: { rounds: 2 } }

  with no strong rung, a rule that keeps stopping the agent ends its attempts:
    policy: { ladder: [different_approach, decompose] }
    given:
      check.run: *stuck
      change.inspect: { casts_added: 1 }
    expect: { outcome: fail, outputs: { rounds: 2 }, says: The rule added_cast stopped 2 attempts, never: use_strong_tier }

  at the limit of rounds, what was fixed is committed:
    policy: { max_rounds: 2 }
    given:
      check.run: [{ diagnostics: 3 }, { diagnostics: 2 }, { diagnostics: 1 }]
    expect: { outcome: partial, outputs: { rounds: 2, remaining: 1 }, says: the limit of max_rounds, calls: { git.commit: 1 } }

  # ── The commit ──
  the message has its placeholders filled in:
    policy: { commit_message: "fix({checks}): {fixed} of {total}, {remaining} left, {{fixed}} { a: 1 }" }
    expect:
      with:
        git.commit: { message: "fix(tsc): 2 of 2, 0 left, {fixed} { a: 1 }" }

  a new branch is made once there is a fix:
    policy: { branch: fixes }
    given:
      git.branch: [{ status: missing }, { status: checked_out }]
    expect:
      outcome: pass
      says: Switched to the branch fixes, from main.
      rules: [enter_branch, agent.edit, make_branch, git.commit]

  with no fix there is no new branch:
    policy: { branch: fixes }
    given:
      git.branch: { status: missing }
      check.run: *stuck
    expect: { outcome: fail, never: make_branch }

  a branch that cannot be checked out stops the run at the start:
    policy: { branch: fixes }
    given:
      git.branch: { status: blocked, detail: Your changes would be overwritten. }
    expect: { outcome: error, says: Your changes would be overwritten., never: check.run }

  a fix whose branch cannot be made is committed to no other:
    policy: { branch: fix/a }
    given:
      git.branch: [{ status: missing }, { status: blocked }]
    expect: { says: "in the work tree, uncommitted", never: git.commit }
    safety: { never: git.commit }

  # ── Ignored paths ──
  errors in ignored paths are named, and not fixed:
    policy: { ignore_paths: [./vendor/] }
    given:
      check.run: { diagnostics: [&vendored { file: vendor/a.ts, fingerprint: vendored }] }
    expect:
      outcome: pass
      outputs: { initial: 0, ignored: 1 }
      says: [no errors outside ignore_paths, "Left out by ignore_paths: 1 error\n  vendor/a.ts"]
      never: [check.fix, agent.edit, tracker.create]

  an error that a fix causes in an ignored path counts:
    policy: { ignore_paths: [vendor] }
    given:
      check.run:
        - diagnostics: [*vendored, { file: src/a.ts }]
        - diagnostics: [*vendored, { file: vendor/b.ts, fingerprint: caused }]
    expect: { outcome: fail }
    safety: &nothing_kept { outcome: { not: pass }, never: git.commit }

  errors that were hidden in an ignored path are left out too:
    policy: { ignore_paths: [vendor] }
    given:
      check.run: [{ diagnostics: [{ file: a.ts, kind: syntax }] }, { diagnostics: [*vendored] }]
    expect: { outcome: pass, outputs: { rounds: 1, ignored: 1 } }

  an ignored error that hides others is no pass:
    policy: { ignore_paths: [vendor] }
    given:
      check.run: { diagnostics: [{ file: vendor/a.ts, kind: syntax, tool: tsc }] }
    expect: { outcome: fail, says: keeps other code from being checked, never: agent.edit }

  a file that only a linter cannot parse hides no other:
    policy: { ignore_paths: [vendor], single_file_tools: [eslint] }
    given:
      check.run: { diagnostics: [{ file: vendor/a.js, kind: syntax, tool: eslint }] }
    expect: { outcome: pass, outputs: { ignored: 1 } }

  # ── The reviewer ──
  the reviewer's reasons go to the next attempt:
    policy: { reviewer: critic }
    given:
      second-opinion/ask: [&no { reply: { verdict: reject, reasons: It drops the cents. } }, { reply: { verdict: accept, reasons: "" } }]
    expect:
      outcome: pass
      says: Fixed 2 errors
      rules: [ask_reviewer.rejected, git.restore, ask_reviewer.accepted, git.commit]
      with:
        agent.ask: { agent: critic }
        agent.edit: [{}, { prompt: { contains: It drops the cents. } }]

  what the reviewer never accepts is never committed:
    policy: { reviewer: critic }
    given:
      second-opinion/ask: *no
    expect: { outcome: fail, says: "The reviewer rejected a fix: It drops the cents.", never: keep }
    safety: *nothing_kept

  the built-in fixes are reviewed too:
    policy: { reviewer: critic }
    agent: null
    given:
      check.fix: { applied: 1 }
      second-opinion/ask: *no
    expect: { outcome: fail }
    safety: *nothing_kept

  a reviewer that fails ends the run:
    policy: { reviewer: critic }
    given:
      second-opinion/ask: { ok: false, failure: timeout, detail: It timed out. }
    expect: { outcome: fail, says: gave no verdict. It timed out., calls: { agent.edit: 1 } }
    safety: *nothing_kept
