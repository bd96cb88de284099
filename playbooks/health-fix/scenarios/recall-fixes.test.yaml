# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: recall-fixes
defaults:
  inputs:
    errors: [{ code: TS2322, message: Wrong type. }]
  policy: { least_score: 0.6 }
scenarios:
  only close matches are used, and a stale patch is not tried again:
    given:
      memory.search:
        entries:
          - { name: fresh, score: 1, patch: a patch }
          - { name: stale, score: 1, patch: a patch, stale: true }
          - { name: unlike, score: 0.3, patch: a patch }
    expect:
      outputs: { patches: [{ name: fresh }], skills: [{ name: fresh }, { name: stale }] }

  skills that cannot be read do not stop a run:
    given:
      memory.search: { error: No permission. }
    expect: { outcome: recalled, says: No permission. }

  another project's note needs a particular name in a close match, and its patch does not:
    inputs:
      errors:
        - { kind: finding, code: TS2305, message: "Module 'zod' has no exported member 'Infer'." }
        - { kind: finding, code: TS2322, message: "Type 'string' is not assignable to type 'number'." }
        - { kind: finding, code: TS6133, message: "'userId' is declared but its value is never read." }
        - { kind: test, code: "", message: "test_login\nassert 1 == 2" }
    given:
      memory.search:
        entries:
          - &foreign
            name: common names
            kind: fix
            origin: other_project
            score: 1
            patch: a patch
            matches: [{ text: "TS2322 Type 'string' is not assignable to type 'number'.", score: 1, names: [TS2322, string, number] }]
          - <<: *foreign
            name: generic message
            kind: unsolved
            matches: [{ text: "TS6133 'userId' is declared but its value is never read.", score: 1, names: [userId] }]
          - { <<: *foreign, name: name of a test, kind: unsolved, matches: [{ text: test_login, score: 1, names: [test_login] }] }
          - <<: *foreign
            name: distant
            kind: unsolved
            matches: [{ text: &zod "TS2305 Module 'zod' has no exported member 'Infer'.", score: 0.3, names: [zod] }]
          - { <<: *foreign, name: particular, kind: unsolved, matches: [{ text: *zod, score: 1, names: [zod] }] }
          - { <<: *foreign, name: ours, kind: unsolved, origin: this_project }
          - { <<: *foreign, name: unrecorded, kind: lesson, origin: unknown_project }
          - { <<: *foreign, name: written, kind: lesson, origin: person }
          - { name: theirs of another error, kind: lesson, origin: other_project, score: 0 }
          - { name: ours of another error, kind: lesson, origin: this_project, score: 0 }
    expect:
      outputs:
        patches: [{ name: common names }]
        skills: [{ name: particular }, { name: ours }, { name: written }]
        lessons: [{ name: ours of another error }]
