# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: fix
defaults:
  inputs: { id: feature-001, description: Token expiry comes at once }
  policy: { max_attempts: 10, max_unrunnable: 3, recurring_after: 2, max_memories: 10, slug_length: 30 }
  given:
    harness.find:
      feature: &feature
        id: feature-001
        name: Session tokens
        issue: 7
        related_files: [src/token.js]
        verification:
          - { slot: build, text: npm run build, program: npm, installed: true }
          - { slot: tests, text: npm test, program: npm, installed: true }
scenarios:
  a fix goes through every phase:
    expect:
      outcome: verified
      rules:
        [
          git.branch,
          save_entry,
          start_loop,
          build_first.sound,
          agent.edit,
          test.run,
          mark_passing,
          record_success,
          git.commit,
          complete_loop,
        ]
      with:
        git.branch: { name: fix/feature-001-token-expiry-comes-at-once }
        save_entry: { id: fix-feature-001-001 }
        git.commit: { message: { contains: "fix(feature-001): Token expiry comes at once" } }
      says: ["FIX CONTEXT: fix-feature-001-001", FIX VERIFIED, "Lint:      not checked", Fix complete in 1 attempt!]
      never: tracker.create

  an unknown feature changes nothing:
    given:
      harness.find: { feature: null, hint: Did you mean "feature-002"? }
    expect: { outcome: error, exit: 2, says: Did you mean, never: [git.branch, harness.save_fix] }

  a new fix needs a description:
    inputs: { description: " " }
    expect: { exit: 2, rules: find.no_description }

  the number is one above the highest of this feature:
    given:
      harness.find:
        {
          feature: *feature,
          fix_ids: [fix-feature-001-007, fix-feature-001-002, fix-feature-0011-050, fix-feature-001-b-090],
        }
    expect: { outputs: { fix: fix-feature-001-008 } }

  a description without letters names the branch by the number:
    inputs: { description: "💥 ?!" }
    expect: { outputs: { branch: fix/feature-001-001 } }

  an id that git would refuse is made safe:
    given:
      harness.find: { feature: { <<: *feature, id: "log in..v2" } }
    expect: { outputs: { branch: fix/log-in-v2-token-expiry-comes-at-once } }

  with no command it asks for one:
    given:
      harness.find: { feature: { <<: *feature, verification: [] } }
      test.command: { command: null }
    expect: { exit: 2, says: --verify, never: [git.branch, harness.save_fix] }

  a merge in progress stops it:
    given:
      git.status: { operation: merge }
    expect: { exit: 2, rules: open_branch.blocked, never: harness.save_fix }
    safety: { never: [agent.edit, git.commit] }

  with no build there is no health check:
    inputs: { verify: ./check }
    given:
      harness.find: { feature: { <<: *feature, verification: [] } }
    expect: { outcome: verified, never: check.run, says: "Build:     not checked" }

  a broken build is recorded and shown to the agent:
    given:
      check.run: [{ diagnostics: [{ message: Cannot find name 'exp'. }] }, { diagnostics: [] }]
    expect:
      outcome: verified
      with:
        record_health: { fields: { healthCheck: { build: failed } } }
        agent.edit: { prompt: { contains: Cannot find name 'exp'. } }

  the memory of the feature is in the prompt:
    given:
      harness.recall:
        {
          successes: [{ approach: Compared seconds }],
          failures: [{ approach: Stored milliseconds }, { approach: Rounded }],
        }
    expect:
      says: [✓ 1 successful approaches, ✗ 2 failed approaches to avoid]
      with:
        agent.edit: { prompt: { contains: Stored milliseconds } }

  a failed attempt is restored, recorded and listed in the next prompt:
    given:
      agent.edit: [{ summary: "Approach: Doubled the lifetime" }, { summary: Converted the units }]
      test.run: [{ passed: false, failures: 1 }, { passed: true }]
    expect:
      rules: [git.restore, record_failure, count_failure.retry, attempt.passed]
      with:
        agent.edit: [{}, { prompt: { contains: "Attempt 1: Doubled the lifetime" } }]
      outputs: { attempts: 2 }

  the errors that came back are the recurring issues:
    inputs: { max_attempts: 3 }
    given:
      test.run:
        - { passed: false, failures: [{ file: a.test.js, line: 4, code: "", message: expires }] }
        - { passed: false, failures: [{ file: b.test.js, line: 1, code: "", message: renews }] }
        - { passed: false, failures: [{ file: a.test.js, line: 9, code: "", message: expires }] }
    expect:
      outcome: escalated
      exit: 1
      calls: { agent.edit: 3, record_failure: 3, git.commit: 0 }
      outputs: { recurring: ["tests: a.test.js:9: expires"] }
      says: Max attempts (3) reached without success
    safety: { never: git.commit }

  a check that keeps not running is escalated early:
    given:
      test.run: { passed: false, ran: false, reason: It ran no tests. }
    expect: { outcome: escalated, calls: { agent.edit: 3 }, rules: count_failure.checks_cannot_run }

  the commit closes the GitHub issue:
    given:
      tracker.describe: { name: github }
      tracker.create: { id: "12", tracker: github }
    expect:
      with:
        git.commit: { message: { contains: "Fixes #12\nRelated to #7" } }

  the commit does not say that a check passed which fails as before:
    given:
      attempt-fix: { outcome: passed, outputs: { results: { build: passed, tests: failed } } }
    expect:
      with:
        git.commit: { message: { contains: "nothing newly broken:\n- Build: ✅\n- Tests: fails, as it did before" } }

  an issue that stayed local is not named in the commit, and is closed:
    given:
      tracker.describe: { name: github }
      tracker.create: { id: "12", tracker: local }
    expect:
      outputs: { issue: null }
      with:
        git.commit: { message: { contains: "not checked\n\nRelated to #7" } }
        tracker.close: { id: "12" }

  the unfinished loop of other work is kept:
    given:
      harness.loop: { feature: feature-009, status: in_progress }
    expect: { rules: [file.attach, start_loop] }

  a dry run claims no pass:
    dry_run: true
    expect: { rules: rehearsed, outputs: { commit: null, results: null } }

  an interrupted fix goes on, on its branch, with the attempts that are left:
    inputs: &take_up { id: fix-feature-001-001, description: "" }
    given:
      harness.find:
        feature: *feature
        fix: &fix { id: fix-feature-001-001, status: pending, issue: 12, branch: fix/it, attempts: 1, max_attempts: 2 }
      harness.loop: { feature: fix-feature-001-001, history: [{ attempt: 1, approach: Rounded }] }
      git.status: [{ branch: main }, { branch: fix/it, dirty: [src/token.js] }]
      test.run: { passed: false, failures: 1 }
    expect:
      outcome: escalated
      rules: [find.off_its_branch, count_attempts.some_left, note_dirty.work_found, continue_loop]
      calls: { agent.edit: 1, git.branch: 1, tracker.describe: 0 }
      with:
        agent.edit: { prompt: { contains: "Attempt 1: Rounded" } }

  an escalated fix gets another round, and its history from memory:
    inputs: *take_up
    given:
      harness.find: { feature: *feature, fix: { <<: *fix, status: escalated, attempts: 2 } }
      harness.recall: { failures: [{ feature: fix-feature-001-001, attempt: 2, approach: Rounded }] }
    expect:
      outputs: { attempts: 3, issue: 12 }
      with:
        start_loop: { fields: { attempt: 3, maxAttempts: 4, history: [{ attempt: 2, approach: Rounded }] } }

  a fix whose branch cannot be checked out is left alone:
    inputs: *take_up
    given:
      harness.find: { feature: *feature, fix: *fix }
      git.branch: { status: blocked, detail: a.js would be overwritten. }
    expect: { exit: 2, says: a.js would be overwritten., never: harness.save_fix }

  a fix takes no second description:
    inputs: { id: fix-feature-001-001 }
    given:
      harness.find: { feature: *feature, fix: *fix }
    expect: { exit: 2, rules: find.second_description }

  a passing fix is measured again, and nothing is written:
    inputs: *take_up
    given:
      harness.find: &passing { feature: *feature, fix: { <<: *fix, status: passing } }
    expect: { outcome: verified, calls: { test.run: 1 }, never: [git.branch, agent.edit, harness.save_fix] }

  a passing fix whose checks fail is not called verified:
    inputs: *take_up
    given:
      harness.find: *passing
      test.run: { passed: false, failures: 1 }
    expect: { exit: 2, says: its checks fail now }

  nor does a dry run say that it still passes:
    inputs: *take_up
    dry_run: true
    given:
      harness.find: *passing
    expect: { rules: recheck.only_assumed, outputs: { results: null } }

  a call that --finish kept from being made is no failed attempt:
    resumes: [{ before: inspected-edit/edit, visit: 2, finishing: true }]
    given:
      agent.edit: [{ summary: Doubled the lifetime }, { ok: false, failure: finishing }]
      test.run: { passed: false, failures: 1 }
    expect:
      outcome: escalated
      rules: [count_failure.retry, attempt.not_made]
      calls: { record_failure: 1 }
      outputs: { attempts: 1 }
      says: told to finish

  finishing before the first attempt records nothing:
    finishing: true
    given:
      agent.edit: { ok: false, failure: finishing }
    expect: { outcome: escalated, outputs: { attempts: 0 }, never: harness.record }

  an edit that fails after --finish is recorded, and is the last:
    resumes: [{ during: inspected-edit/edit, finishing: true }]
    given:
      test.run: { passed: false, failures: 1 }
    expect:
      outcome: escalated
      rules: [record_failure, count_failure.finishing]
      calls: { agent.edit: 1 }

  an edit that passes after --finish is committed:
    resumes: [{ during: inspected-edit/edit, finishing: true }]
    expect: { outcome: verified, rules: git.commit }

  an agent that says that it needs a person is not asked again:
    given:
      agent.edit: { summary: "NEEDS a person: the key has expired." }
      change.inspect: { files: [] }
    expect: { outcome: escalated, calls: { agent.edit: 1 }, says: the key has expired }

  nor is one whose fix has twice needed the same review:
    given:
      change.inspect: { tests_edited: 1 }
    expect: { outcome: escalated, calls: { agent.edit: 2 }, says: git apply }

  a fix that is taken up keeps its own commands:
    inputs: *take_up
    given:
      harness.find:
        feature: *feature
        fix: { <<: *fix, verification: [{ slot: lint, text: make lint, program: make, installed: true }] }
    expect: { outputs: { verification: { commands: { build: null, lint: make lint } } } }
