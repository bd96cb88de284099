# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: learn-from-fix
defaults:
  inputs:
    errors: [{ kind: finding, file: a.ts, code: TS2322, message: Wrong type. }]
    since: start
    files: [a.ts]
  policy: { rounds_worth_learning: 3 }
scenarios:
  an easy fix is not kept:
    inputs:
      attempts: [&easy { round: 2, tier: standard, researched: false, setback: "", signals: [], summary: Widened it., files: [a.ts] }]
    expect: { outcome: nothing_new, never: memory.save }

  a fix that took three rounds is kept with its patch:
    inputs:
      attempts: [{ <<: *easy, round: 3 }]
      unsolved: [unsolved-ts2322/SKILL.md]
    given:
      git.patch: { patch: the patch }
    expect:
      never: memory.lesson
      with:
        memory.save: { name: fix-ts2322-wrong-type, patch: the patch, body: { contains: ["## Error Pattern", "## Root Cause", "## Solution"] } }
        memory.mark: { status: solved }

  the fix of a test can be found by what went wrong in it:
    inputs:
      errors: [{ kind: test, file: a.test.js, code: "", message: "loads\nrequire() of ES Module chalk\nat load" }]
      attempts: [{ <<: *easy, round: 3 }]
    expect:
      with:
        memory.save: { body: { contains: "```\nloads\nrequire() of ES Module chalk\n```" } }

  a cause in another file is a lesson:
    inputs:
      attempts: [{ <<: *easy, tier: strong }]
      files: [b.ts]
    expect:
      with:
        memory.lesson: { title: { contains: another file } }

  a message that misled is a lesson:
    inputs:
      attempts: [{ <<: *easy, researched: true, signals: [SAME ERROR] }]
    expect:
      with:
        memory.lesson: { title: { contains: misled } }
