# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: resolve-finding
defaults:
  inputs: { finding_id: F-1 }
  policy: { rescan: true, edit_own_test: true, agent_adjusts_kept_fix: true }
  given:
    file.exists: { exists: true, kind: file }
scenarios:
  with no test command, no agent is asked:
    given: { test.command: { command: null } }
    expect: { outcome: cannot_resolve, says: checks.test, never: [agent.edit, test.record] }

  # ── The scanner ──
  what the scanner says after the fix is in the record:
    given: &scanned
      findings.get: { finding: { scanner: ruff, fingerprint: a-b } }
      scan_first: { outcome: scanned, outputs: { scan: &scan { checks: [ruff], plan: null, diagnostics: [], finding: [one], note: "" } } }
    expect:
      outcome: resolved
      rules: [scan_first, agent.edit, rescan, test.run]
      with:
        agent.edit: { prompt: { contains: ruff is run again } }
        file.write: { data: { scanner_run: { contains: ruff no longer reports it } } }

  a scanner that is no check is said to be:
    given:
      findings.get: { finding: { scanner: codeql, fingerprint: a-b } }
    expect:
      outcome: resolved
      never: check.run
      with: { file.write: { data: { scanner_run: { contains: codeql was not run again } } } }

  a fix that the scanner still reports stays, with no record:
    given: { <<: *scanned, rescan: &still { outcome: failed, message: ruff still reports it. } }
    expect: { outcome: aborted, says: ruff still reports it., never: git.restore }
    safety: &no_record { outcome: { not: resolved }, never: write_record }

  a re-run tells the agent what the scanner says:
    given:
      find_kept_fix:
        outcome: kept
        outputs: { fix: { run: earlier, before: start, files: [a.ts], made_by_tests: [], adjusted: [], scan: *scan } }
      rescan: [*still, { outcome: passed }]
    expect:
      outcome: resolved
      never: scan_first
      with: { agent.edit: { prompt: { contains: ruff still reports it. } } }

  nobody is asked about a doubtful fix that is still reported:
    attended: true
    given: { <<: *scanned, rescan: *still, change.inspect: { shortcuts_added: [{ name: stub }] } }
    expect: { outcome: aborted, says: ruff still reports it., rules: git.restore, never: ask-for-review/ask }
    safety: *no_record

  # ── A finding in a test ──
  it may change that test:
    given:
      findings.get: &in_a_test { finding: { path: test/a.test.js } }
      change.inspect: { tests_edited: [{ file: test/a.test.js }] }
    expect: { outcome: resolved, never: review }

  but no other:
    policy: &tests_are_guarded { edit_own_test: true, inspected-edit.allow_test_edits: false }
    given:
      findings.get: *in_a_test
      change.inspect: { tests_edited: [{ file: test/a.test.js }, { file: test/b.test.js }] }
    expect: { outcome: aborted, rules: review.not_approved }
    safety: *no_record

  nor may it skip it:
    policy: *tests_are_guarded
    given:
      findings.get: *in_a_test
      change.inspect: { skips_added: [{ file: test/a.test.js }] }
    expect: { outcome: aborted, rules: attempt.not_accepted }
    safety: *no_record

  a finding in source may not change the tests in its file:
    policy: *tests_are_guarded
    given:
      findings.get: { finding: { path: src/lib.rs } }
      change.inspect: { tests_edited: [{ file: src/lib.rs }] }
    expect: { outcome: aborted, rules: review.not_approved }
    safety: *no_record
