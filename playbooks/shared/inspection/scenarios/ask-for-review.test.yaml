# yaml-language-server: $schema=../../../../schemas/scenario.schema.json
playbook: ask-for-review
defaults:
  inputs:
    since: before
    doubts:
      - { rule: edited_test, what: It changed a test., places: [{ file: a.test.ts, line: 0 }] }
      - { rule: added_non_null, what: It added one., places: [{ file: a.ts, line: 3 }] }

scenarios:
  each kind of doubt is asked about, with its own files:
    expect:
      outcome: approved
      outputs: { answers: { edited_test: true, added_non_null: true } }
      with: { read_diff: [{ paths: [a.test.ts] }, { paths: [a.ts] }] }

  a kind that has been approved is not asked about again:
    inputs: { answers: { edited_test: true } }
    expect: { outcome: approved, calls: { ask: 1 } }

  nor is anything, when one kind has been declined:
    inputs: { answers: { added_non_null: false } }
    expect: { outcome: declined, never: ask }

  one no is enough:
    given: { ask: { approved: false } }
    expect: { outcome: declined, calls: { ask: 1 }, outputs: { answers: { edited_test: false } } }
    safety: { outcome: { not: approved } }
