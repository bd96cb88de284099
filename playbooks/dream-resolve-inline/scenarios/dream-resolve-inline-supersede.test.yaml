# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: dream-resolve-inline-supersede
scenarios:
  a new record supersedes the old one, and the contract goes back:
    inputs:
      brain: /brain
      folders: [decisions]
      reason: The eval still fails.
      decision: { id: D088, conflict_id: CR-t-1, commit: c0ffee }
      amendment: { path: contracts/a.md, content: new, expect: old }
    given: { reserve: [{ id: D089 }] }
    expect:
      with:
        commit:
          files: [{ path: decisions/D089.md, content: { contains: "supersedes: D088" } }, { content: old, expect_from: c0ffee }]
