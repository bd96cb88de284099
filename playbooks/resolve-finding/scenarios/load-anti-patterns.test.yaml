# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: load-anti-patterns
defaults:
  inputs: { path: src/a.ts, folders: [rules] }
scenarios:
  having none is no error:
    expect: { outcome: loaded, outputs: { entries: [], forbid: [] }, says: No anti-pattern is scoped to src/a.ts. }

  only those that are scoped to the path, and not superseded, are loaded:
    given:
      findings.anti_patterns:
        entries:
          - { id: old, exists: true, scope: ["src/**"], forbid: [round] }
          - { id: new, exists: true, problem: "", scope: ["src/*.ts"], supersedes: [old], forbid: [toFixed] }
          - { id: elsewhere, exists: true, scope: ["docs/**"], problem: It is broken. }
    expect:
      outputs: { entries: [{ id: new }], forbid: [{ pattern: toFixed, reason: { contains: new } }] }

  a rule for the path whose file is gone stops the run:
    given:
      findings.anti_patterns: { entries: [{ file: rules/a.md, exists: false, problem: "", scope: ["src/**"] }] }
    expect: { outcome: unreadable, outputs: { problems: [{ contains: rules/a.md }] } }

  a broken entry might be scoped to the path:
    given:
      findings.anti_patterns: { entries: [{ exists: true, problem: It is broken. }] }
    expect: { outcome: unreadable, outputs: { problems: [It is broken.] } }

  a row with neither a file nor a scope is only mentioned:
    given:
      findings.anti_patterns: { entries: [{ file: rules/a.md, exists: false, problem: "" }] }
    expect: { outcome: loaded, says: rules/a.md }
