# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: attempt-fix
defaults:
  inputs:
    number: 1
    bug: Tokens expire at once
    prompt: Fix it.
    verification:
      commands: { build: null, tests: npm test, lint: null, typecheck: null, custom: [] }
      test_selection: {}
  policy: { diagnose: true, protected_paths: [".claude-harness/**"] }
scenarios:
  a passing attempt is kept, with its approach and patterns:
    given:
      agent.edit: { summary: "I looked.\n**Approach:** Converted the units.\n- Pattern: exp is in seconds" }
    expect:
      outcome: passed
      outputs: { approach: Converted the units., patterns: [exp is in seconds] }
      with:
        change.watch: { protected_paths: [".claude-harness/**"], checks: [npm test] }
      never: git.restore

  an attempt that changed nothing fails, though the tests would pass:
    given:
      change.inspect: { files: [] }
    expect: { outcome: failed, outputs: { tags: [agent, no_change] } }
    safety: { outcome: { not: passed } }

  a rejected attempt is not verified:
    given:
      change.inspect: { files: [new.js], head_moved: true }
      file.exists: { exists: false }
    expect:
      { outcome: failed, outputs: { created: [new.js], results: { tests: not_run } }, never: [test.run, agent.ask] }
    safety: { outcome: { not: passed } }

  an agent that fails is a failed attempt:
    given:
      agent.edit: { ok: false, failure: timeout, detail: It took too long. }
    expect: { outcome: failed, outputs: { errors: ["agent: It took too long."] } }

  the agent is asked why the checks failed:
    given:
      test.run: &failing { passed: false, failures: [{ message: expires }] }
      agent.ask: { reply: { root_cause: The units differ., prevention: Convert them. } }
    expect: { rules: [git.restore, agent.ask], outputs: { root_cause: The units differ., prevention: Convert them. } }

  without an answer, the errors say why:
    given:
      test.run: *failing
      agent.ask: { ok: false, failure: bad_reply }
    expect: { outputs: { root_cause: { contains: expires } } }

  a person is not asked:
    agent: null
    given:
      test.run: *failing
    expect: { outcome: failed, never: agent.ask }

  a passing attempt that needs review is put to whoever is there:
    attended: true
    given: &doubtful { change.inspect: { shortcuts_added: [{ name: stub }] } }
    expect: { outcome: passed, rules: [review.approved, verify.passed], outputs: { answers: { stubbed_body: true } } }

  one that they have declined before is undone with no question:
    attended: true
    inputs: { answers: { stubbed_body: false } }
    given: *doubtful
    expect: { outcome: failed, outputs: { tags: [review, stubbed_body] }, calls: { git.restore: 1, ask-for-review/ask: 0 } }

  a question that --finish passes over is no refusal:
    attended: true
    resumes: [{ during: review-change/ask, finishing: true }]
    given: { <<: *doubtful, ask-for-review/ask: { approved: false } }
    expect: { outcome: failed, calls: { file.attach: 1 } }

  unattended, it is set aside:
    given: *doubtful
    expect: { outcome: failed, calls: { file.attach: 1, git.restore: 1 } }

  with no test command there are no tests to record:
    inputs:
      verification: { commands: { build: make, tests: null, lint: null, typecheck: null, custom: [] }, test_selection: {} }
    expect: { outcome: passed, never: test.record }

  what changes during a review is verified, and nobody is asked twice:
    attended: true
    given: *doubtful
    expect: { outcome: passed, calls: { verify: 2, ask-for-review/ask: 1 } }

  the part of a rejected attempt with which every check passes is the fix:
    given:
      change.inspect: { files: [a.js, b.js], casts_added: [{ file: b.js, line: 3 }] }
      git.restore: &undone { replaced: whole }
      divide: &part { outcome: kept, outputs: { files: [a.js], tests: [a.test.js], dropped: ["b.js:3"] } }
    expect:
      outcome: passed
      with: { divide: { refused: [{ file: b.js, line: 3 }] } }
      outputs: { files: [a.js, a.test.js], errors: [] }

  an attempt that writes the harness's records is not divided:
    given:
      change.inspect: { files: [a.js, &state .claude-harness/loops/state.json], protected_touched: [*state] }
      git.restore: *undone
    expect: { outcome: failed, never: divide }

  a part that only helps is handed on, and undone:
    given: { test.run: *failing, git.restore: *undone, divide: *part, hand_on: { patch: The part. } }
    expect: { outcome: failed, rules: [verify_part.not_enough, put_away], outputs: { helpful: The part., dropped: " Dropped: b.js:3." } }

  with no such part, nothing is handed on:
    given: { test.run: *failing, git.restore: *undone, divide: { outcome: none, outputs: { files: [], dropped: [] } } }
    expect: { outcome: failed, outputs: { helpful: "" } }

  the next attempt starts from it:
    inputs: { helpful: The part. }
    given: { change.inspect: [{ files: [a.js] }, { files: [b.js] }] }
    expect: { outcome: passed, rules: [git.apply, agent.edit], outputs: { files: [a.js, b.js] } }

  what the reviewer accepts is verified again:
    inputs: { reviewer: critic }
    expect: { outcome: passed, outputs: { accepted_by: critic }, rules: [ask_reviewer.accepted, verify.passed] }

  what the reviewer rejects is undone whole:
    inputs: { reviewer: critic }
    given:
      ask_reviewer: { outcome: rejected, message: It rounds twice. }
    expect: { outcome: failed, outputs: { prevention: It rounds twice., obstacle: "" }, rules: [withdraw], never: divide }

  with no verdict, another attempt would be wasted:
    inputs: { reviewer: critic }
    given:
      ask_reviewer: { outcome: unanswered, message: It timed out. }
    expect: { outcome: failed, outputs: { obstacle: It timed out. } }

  a part that no longer applies is not counted as the attempt's:
    inputs: { helpful: The part. }
    given: { take_up: { outcome: failed, outputs: { files: [a.js] } }, change.inspect: { files: [b.js] } }
    expect: { outcome: passed, outputs: { files: [b.js] } }

  a withdrawal that leaves the dependencies wrong is an obstacle:
    given: { <<: *doubtful, withdraw: &stuck { outcome: not_installed, message: npm ci failed. } }
    expect: { outcome: failed, outputs: { obstacle: npm ci failed. }, never: divide }

  so is putting away a part that helps:
    given: { test.run: *failing, git.restore: *undone, divide: *part, put_away: *stuck }
    expect: { outcome: failed, outputs: { obstacle: npm ci failed. } }

  an edit that changes no behaviour is undone, with nothing to diagnose:
    given: { change.behaviour: { code: [] } }
    expect: { outcome: failed, outputs: { tags: [unproven, no_behaviour] }, never: [agent.ask, divide] }
    safety: { outcome: { not: passed } }

  what it failed to mend is not said to be its doing:
    inputs:
      before: [{ slot: tests, command: npm test, verdict: failed, errors: [], tags: [], diagnostics: [] }]
    given:
      prove-fix: { outcome: insufficient, outputs: { errors: [old], tags: [not_mended], root_cause: It failed before. } }
    expect: { outcome: failed, rules: verify.not_mended, outputs: { root_cause: It failed before. } }

  nor is a check that did not run before it either:
    inputs:
      before: [{ slot: tests, verdict: not_run, errors: ["tests: None ran."], tags: [] }]
    given: { test.run: { passed: false, ran: false, reason: None ran. } }
    expect: { outcome: failed, outputs: { root_cause: { contains: as before the attempt } } }
