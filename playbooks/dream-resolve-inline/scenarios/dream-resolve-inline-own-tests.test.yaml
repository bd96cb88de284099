# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-own-tests
defaults:
  inputs:
    edits: [{ repository: billing, doubts: [&test { rule: edited_test, places: [{ file: a.test.js }] }] }]
    services: [{ name: billing, path: billing }]
    files: [billing/server.js, billing/a.test.js]
    observed: []
    observing_words: []
    output_before: "PASS billing/a.test.js\nFAIL checkout"

scenarios:
  a test that changes with the code needs no review:
    expect: { outputs: { in_doubt: [] }, says: billing/a.test.js }
  other doubts stay:
    inputs: { edits: [{ repository: billing, doubts: [*test, { rule: stubbed_body }] }] }
    expect: { outputs: { in_doubt: [{ doubts: [{ rule: stubbed_body }] }] } }
  a test outside the service is reviewed:
    inputs: { edits: [{ repository: ., doubts: [*test] }] }
    expect: &reviewed { outputs: { in_doubt: [{ doubts: [*test] }] } }
  so is one that changes alone:
    inputs: { files: [billing/a.test.js] }
    expect: *reviewed
  and one that observes the payload:
    inputs: { observing_words: [node, billing/a.test.js] }
    expect: *reviewed
  and one that made the eval fail:
    inputs: { output_before: FAIL billing/a.test.js }
    expect: *reviewed
  unless the payload is observed again:
    inputs: { output_before: FAIL billing/a.test.js, observed: [billing] }
    expect: { outputs: { in_doubt: [] } }
