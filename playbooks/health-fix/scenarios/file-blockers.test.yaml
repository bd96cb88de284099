# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: file-blockers
defaults:
  inputs:
    sources: [tsc]
    errors: &errors
      - &one { source: tsc, kind: finding, file: a.ts, line: 1, code: TS1, message: Bad., suggestion: "" }
      - { <<: *one, line: 2 }
      - { <<: *one, code: TS2 }
      - { <<: *one, code: TS3 }
    present: *errors
  policy: { max_blockers: 20, labels: [blocker, tech-debt] }
scenarios:
  each error gets a P0 blocker with five sections:
    inputs: { approaches: [A cast] }
    expect:
      calls: { tracker.create: 4 }
      with:
        tracker.create:
          title: "blocker: TS1 Bad. (a.ts:1)"
          priority: 0
          labels: [blocker, tech-debt]
          body:
            contains: ["## Error", "## Approaches Tried\n\n1. A cast", "## Research Findings", "## Environment", "## Suggested Next Steps"]

  above the limit they go by cause:
    policy: { max_blockers: 3 }
    expect:
      calls: { tracker.create: 3 }
      with:
        tracker.create: { title: "blocker: TS1 Bad. (a.ts:1 and 1 more)" }

  rare causes share a blocker:
    policy: { max_blockers: 2 }
    expect:
      with:
        tracker.create: [{ key: tsc | cause TS1 }, { key: tsc | other causes }]

  a blocker is closed once its error is gone, or is filed in another:
    given:
      tracker.find: &open
        issues: [{ id: gone, key: tsc | cause TS9 }, { id: split, key: tsc | cause TS1 }, { id: unchecked, key: eslint | cause no-var }]
    expect: { outputs: { closed: [gone, split] } }

  nothing counts as gone while an error hides others:
    inputs: { errors: [], complete: false }
    given:
      tracker.find: *open
    expect: { never: tracker.close }

  blockers are filed even when nothing can be remembered:
    given:
      memory.save: { error: No permission. }
    expect: { outcome: filed, calls: { tracker.create: 4 } }
