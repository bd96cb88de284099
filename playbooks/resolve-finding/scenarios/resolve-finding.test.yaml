# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: resolve-finding
defaults:
  inputs: { finding_id: F-1 }
  policy:
    findings_file: docs/findings.json
    resolutions_folder: docs/resolutions
    max_files: 5
    max_lines: 200
    agent_adjusts_kept_fix: true
  given:
    findings.get: { finding: { priority: P1, title: It rounds wrongly } }
    file.exists: { exists: true, kind: file }
scenarios:
  a fix whose tests pass is recorded:
    now: "2030-01-02T03:04:05.000Z"
    given:
      agent.edit: { summary: Rounds to cents. }
    expect:
      outcome: resolved
      says: "Resolved: F-1 (P1)"
      rules: [findings.anti_patterns, code.scope, agent.edit, test.run, file.write]
      with:
        file.write:
          path: docs/resolutions/F-1.json
          data:
            status: resolved
            resolved_at: "2030-01-02T03:04:05.000Z"
            files_changed: [src/example.ts]
            fix_summary: Rounds to cents.
            anti_patterns_consulted: []

  # ── Refusals ──
  a finding out of scope is refused:
    given:
      findings.get: { finding: { in_scope: "false" } }
    expect: { outcome: refused, exit: 1, never: &changes [agent.edit, test.run, file.write, store.set] }

  an unknown finding cannot be resolved:
    given:
      findings.get: { matches: 0 }
    expect: { outcome: cannot_resolve, exit: 1, never: *changes }

  a resolved finding is reported as such:
    given:
      file.read: { exists: true, data: { status: resolved } }
    expect: { outcome: resolved, outputs: { already_resolved: true }, never: *changes }

  a record that is not yet resolved keeps its other fields:
    given:
      file.read: { exists: true, data: { status: reopened, owner: payments } }
    expect: { with: { file.write: { data: { status: resolved, owner: payments } } } }

  a file that is no record is not overwritten:
    given:
      file.read: { exists: true, data: [] }
    expect: { outcome: cannot_resolve, never: *changes }
    safety: { never: write_record }

  an anti-pattern that cannot be read is not passed over:
    given:
      findings.anti_patterns: { entries: [{ exists: true, problem: It is broken. }] }
    expect: { outcome: cannot_resolve, says: It is broken., never: [code.scope, agent.edit] }

  a stale location cannot be resolved:
    given:
      file.exists: { exists: false, kind: null }
    expect: { outcome: cannot_resolve, says: "file 'src/example.ts' does not exist.", never: *changes }

  nor can a folder:
    given:
      file.exists: { exists: true, kind: directory }
    expect: { outcome: cannot_resolve, says: is not a file, never: *changes }

  nor can a path outside the project:
    given:
      file.exists: { error: { code: outside-project, message: It leads outside the project. } }
    expect: { outcome: cannot_resolve, says: It leads outside the project., never: *changes }
    safety: { never: agent.edit }

  # ── The attempt ──
  an anti-pattern reaches the prompt, the inspection and the record:
    given:
      findings.anti_patterns: { entries: [{ id: no-eval, exists: true, problem: "", scope: ["src/**"], forbid: [eval], body: Never eval. }] }
    expect:
      with:
        agent.edit: { prompt: { contains: Never eval. } }
        change.watch: { forbid: [{ pattern: eval }] }
        file.write: { data: { anti_patterns_consulted: [no-eval] } }

  a finding with lines is shown in its function:
    given:
      findings.get: { finding: { line_start: 3, line_end: 5 } }
    expect:
      with:
        code.scope: { depth: function }
        agent.edit: { prompt: { contains: "In src/example.ts:3-5\n" } }

  one without is shown in its whole file:
    expect:
      with:
        code.scope: { depth: module }
        agent.edit: { prompt: { contains: "In src/example.ts\n" } }

  a fix that is too large is undone:
    given:
      change.inspect: { lines_added: 200, lines_removed: 1 }
    expect: { outcome: aborted, says: the limit is 200, calls: { git.restore: 1, test.run: 0 } }

  an attempt that changes nothing is aborted:
    given:
      change.inspect: { files: [] }
    expect: { outcome: aborted, says: It changed nothing., never: [test.run, file.write] }

  the findings are safe even from a lax inspection:
    given:
      change.inspect: { files: [docs/findings.json, src/example.ts] }
    expect: { outcome: aborted, rules: [attempt.touched_the_review, git.restore] }

  a deviation is recorded with its reason:
    given:
      findings.get: &suggestion { finding: { suggested_fix: Use toFixed. } }
      agent.edit: &deviation { reply: { deviated_from_suggested_fix: true, deviation_reason: It gives text. } }
    expect:
      says: "Note: fix deviated from suggested_fix"
      with:
        file.write: { data: { deviated_from_suggested_fix: true, deviation_reason: It gives text. } }

  a deviation without a reason is undone:
    given:
      findings.get: *suggestion
      agent.edit: { reply: { deviated_from_suggested_fix: true, deviation_reason: " " } }
    expect: { outcome: aborted, rules: [attempt.deviated_without_reason, git.restore] }

  with no suggestion there is no deviation:
    given:
      agent.edit: *deviation
    expect:
      with:
        file.write: { data: { deviated_from_suggested_fix: false, deviation_reason: null } }

  # ── Failing tests, and the re-run ──
  when tests fail, the edits stay and there is no record:
    given:
      test.run: &failing { passed: false, failures: [{ file: "", message: rounds down }] }
    expect:
      outcome: aborted
      says: ["Failing tests:\nrounds down"]
      calls: { agent.edit: 1, git.restore: 0, file.write: 0 }
    safety: { outcome: { not: resolved } }

  zero tests are no pass:
    given:
      test.run: { passed: false, ran: false }
    expect: { outcome: aborted, says: no tests ran, never: [git.restore, file.write] }
    safety: { outcome: { not: resolved } }

  a re-run tests first, and needs no agent when they pass:
    inputs: { summary: Mended by hand. }
    given:
      store.get: &kept
        value:
          { run: earlier, before: one, tested: two, files: [src/example.ts], adjusted: [], made_by_tests: [], summary: "", deviation_reason: null }
    expect:
      outcome: resolved
      never: agent.edit
      with:
        file.write: { data: { fix_summary: Mended by hand. } }

  a kept fix that still fails goes to the agent once, with the failures:
    given: { store.get: *kept, test.run: *failing }
    expect:
      outcome: aborted
      calls: { test.run: 2, agent.edit: 1 }
      with:
        agent.edit: { prompt: { contains: rounds down } }

  a person is just shown the failures again:
    agent: null
    given: { store.get: *kept, test.run: *failing }
    expect: { outcome: aborted, says: rounds down, never: agent.edit }

  an adjustment that breaks the rules is not tested, and not undone:
    given:
      find-kept-fix: { outcome: rejected, outputs: { fault: It cuts a test. } }
    expect: { outcome: aborted, says: It cuts a test., never: [test.run, git.restore] }

  a file that someone saves during the tests makes them run again:
    given: { git.meanwhile: [&saved { paths: [b.js] }, { paths: [] }] }
    expect: { outcome: resolved, calls: { test.run: 2 } }

  no record is written while the files keep changing:
    given: { git.meanwhile: *saved }
    expect: { outcome: aborted, says: unverified, never: [write_record, git.restore] }
    safety: { outcome: { not: resolved } }

  # ── Review ──
  a doubtful fix is put to whoever is there, once its tests pass:
    attended: true
    given: &doubtful { change.inspect: { shortcuts_added: [{ name: stub }] } }
    expect: { outcome: resolved, rules: [test.run, ask-for-review/ask, file.write] }

  nobody is asked about one whose tests fail:
    attended: true
    given: { <<: *doubtful, test.run: { passed: false } }
    expect: { outcome: aborted, says: The files are as they were, rules: git.restore, never: [ask-for-review/ask, store.set] }

  unattended, it is set aside:
    given: *doubtful
    expect: { outcome: aborted, says: To apply it, rules: [test.run, file.attach, git.restore], never: [file.write, store.set] }
