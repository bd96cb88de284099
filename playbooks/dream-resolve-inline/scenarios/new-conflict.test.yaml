# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: new-conflict

scenarios:
  it lists the contracts:
    policy: { max_listed: 2 }
    given: { look: [{ exists: false }], list_contracts: [{ paths: [a.md, b.md, c.md] }] }
    expect: { outcome: written, with: { write: { content: { contains: "#   b.md\n#   and 1 more\ncontract: \"\"" } } } }
  a file that is there is left alone:
    given: { look: [{ exists: true }] }
    expect: { outcome: exists, exit: 1 }
    safety: { never: file.write }
