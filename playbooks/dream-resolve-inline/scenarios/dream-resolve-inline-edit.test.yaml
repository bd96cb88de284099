# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-edit
defaults:
  inputs: { brain: /brain, repository: billing, others: [.], prompt: Mend it., eval: npm run eval }
  given:
    inspected-edit: [{ outcome: accepted, outputs: { files: [server.js] } }]
    git.diff: [{ paths: [billing/server.js] }]

scenarios:
  an edit in a nested repository is named from the project:
    expect: { outcome: accepted, outputs: { files: [billing/server.js] } }
  an edit to the brain fails the inspection:
    given: { inspect_brain: [{ files: [contracts/a.md] }] }
    expect: { outcome: rejected, rules: [inspect_brain.edited_brain] }
    safety: { outcome: { not: accepted } }
  so does an edit to the eval from another repository:
    given: { git.diff: [{ paths: [billing/server.js, eval.js] }] }
    expect: { outcome: rejected, outputs: { reason: It changed eval.js in another repository. Edit only the one that you are started in. } }
  the usual inspection applies:
    given: { inspected-edit: [{ outcome: rejected, outputs: { reason: It skipped a test. } }] }
    expect: { outcome: rejected, outputs: { reason: It skipped a test. } }
  the brain is put back after an error:
    given: { inspected-edit: [{ error: missing-tool }] }
    expect: { outcome: error, calls: { brain.put_back: 1 } }
  nothing is edited while the brain is unwatched:
    given: { watch_brain: [{ error: git-failed }] }
    expect: { outcome: error, never: [edit] }
  an edit with doubts is handed on for review, with its repository:
    given: { inspected-edit: [{ outcome: accepted, outputs: { files: [server.js], doubts: [{ rule: suppression }] } }] }
    expect: { outcome: accepted, outputs: { in_doubt: [{ repository: billing, doubts: [{ rule: suppression }] }] } }
