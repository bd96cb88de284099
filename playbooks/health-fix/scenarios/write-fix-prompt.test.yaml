# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: write-fix-prompt
defaults:
  policy: { most_errors: 40, most_tests_alike: 2, most_excerpts: 8, code_budget: 8000 }
scenarios:
  causes come before symptoms:
    inputs:
      errors:
        - &test { fingerprint: test, source: unit, tool: jest, kind: test, severity: error, file: a.test.ts, line: 3, code: "", message: "one\nNo." }
        - &lint { <<: *test, fingerprint: lint, source: lint, tool: eslint, kind: finding, file: a.ts, code: no-var, message: No var. }
        - &type { <<: *lint, fingerprint: type, source: tsc, tool: tsc, code: TS2322, message: Wrong type. }
        - { <<: *test, fingerprint: test of an import, message: "two\nCannot find module './m'" }
        - &export { <<: *type, fingerprint: export, code: TS2305, message: No exported member. }
        - { <<: *lint, fingerprint: syntax, kind: syntax, code: "", message: Unexpected token. }
    expect:
      rules: [stages.test, stages.lint, stages.compiler, stages.hides_others, weigh.all_fit]
      outputs: { sent: [syntax, export, type, lint, test of an import, test] }

  identical failures are one entry, and all of them count as sent:
    inputs:
      errors:
        - { <<: *test, fingerprint: t1, message: "one\n<Cart at 0x7f0000a1> is empty" }
        - { <<: *test, fingerprint: t2, line: 6, message: "two\n<Cart at 0x7f0000b2> is empty" }
        - { <<: *test, fingerprint: t3, line: 9, message: "three\n<Cart at 0x7f0000c3> is empty" }
        - *type
        - { <<: *type, fingerprint: type in b, file: b.ts }
    expect:
      with:
        file.attach: { content: { contains: "a.test.ts:9: three" } }
      outputs:
        sent: [type, type in b, t1, t2, t3]
        brief:
          contains: |-
            TS2322 Wrong type.
              2 times:
              a.ts:3
              b.ts:3

            <Cart at 0x7f0000a1> is empty
              3 tests fail with this:
              a.test.ts:3: one
              a.test.ts:6: two
              and 1 more

  every cause has its place before any has a second:
    policy: { most_errors: 3 }
    inputs:
      errors:
        - *type
        - { <<: *type, fingerprint: another type, message: Another wrong type. }
        - { <<: *test, fingerprint: t1, message: "one\n1 == 2" }
        - { <<: *test, fingerprint: t2, message: "two\n3 == 4" }
        - { <<: *test, fingerprint: t3, message: "three\nTimed out." }
    expect:
      outputs: { sent: [type, t1, t3] }

  the least sent rotate in, and failing tests never push the compiler out:
    policy: { most_errors: 3 }
    inputs:
      sent: [export, t1, t2]
      errors:
        - { <<: *test, fingerprint: t1, message: "one\nRed." }
        - { <<: *test, fingerprint: t2, message: "two\nGreen." }
        - { <<: *test, fingerprint: t3, message: "three\nBlue." }
        - { <<: *test, fingerprint: t4, message: "four\nBlack." }
        - { <<: *test, fingerprint: t5, message: "five\nWhite." }
        - *export
    expect:
      outputs: { sent: [export, t3, t4] }

  the commands are those that show these errors:
    inputs:
      errors: [*type, { <<: *lint, severity: warning }]
      jobs:
        - { source: tsc, command: tsc (in a), passed: false, count: 1 }
        - { source: tsc, command: tsc (in b), passed: true, count: 0 }
        - { source: unit, command: jest, passed: false, count: 1 }
        - { source: lint, command: eslint ., passed: true, count: 1 }
    expect:
      outputs: { brief: { contains: "```\ntsc (in a)\neslint .\n```" } }

  the code of every failure is asked for before a second place of any, and the caller's is shown too:
    inputs:
      errors: [*type, { <<: *type, fingerprint: type in b, file: b.ts }, *test]
      excerpts: [{ file: a.ts, line: 1, source: as it was }]
    given:
      code.scopes: { listings: [{ path: a.ts, cell: null, text: "> 3 | as it is" }] }
    expect:
      with:
        code.scopes: { places: [{ path: a.ts, depth: line }, { path: a.test.ts, depth: function }, { path: b.ts }] }
      outputs: { brief: { contains: ["### a.ts\n\n```\n> 3 | as it is", as it was] } }

  an error with no place has no code:
    inputs:
      errors: [{ <<: *test, kind: unreadable, file: "", line: 0, message: It failed. }]
    expect: { never: code.scopes, outputs: { brief: { contains: "unit: It failed." } } }

  code that cannot be read does not stop the attempt:
    inputs:
      errors: [*type]
    given:
      code.scopes: { error: No permission. }
    expect: { outcome: written, says: No permission., outputs: { sent: [type] } }
