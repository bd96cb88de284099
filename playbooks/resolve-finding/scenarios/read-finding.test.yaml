# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: read-finding
defaults:
  inputs: { id: F-1, file: docs/findings.json }
  policy: { review_fields: [in_scope, reviewer, priority] }
scenarios:
  a finding in scope, with a path, is found:
    expect: { outcome: found, outputs: { finding: { id: F-1 } }, calls: { findings.get: 1 } }

  an id that is a path is not looked up:
    inputs: { id: ../../F-1 }
    expect: { outcome: cannot_resolve, never: findings.get }

  a missing file is named:
    given:
      findings.get: { exists: false, total: null, matches: 0 }
    expect: { outcome: cannot_resolve, says: There is no such file. }

  a file with no list is another tool's:
    given:
      findings.get: { total: null, matches: 0 }
    expect: { outcome: cannot_resolve, says: holds no list of findings }

  a list with other fields is another tool's, even when the id is in it:
    given:
      findings.get: { fields: [id, cve, severity] }
    expect: { outcome: cannot_resolve, says: '["id","cve","severity"]' }

  an empty review has no such finding:
    given:
      findings.get: { total: 0, fields: [], matches: 0 }
    expect: { outcome: cannot_resolve, says: "finding 'F-1' not found in docs/findings.json." }

  a duplicate id is not guessed at:
    given:
      findings.get: { matches: 2 }
    expect: { outcome: cannot_resolve, says: appears 2 times }

  a finding out of scope is refused before its location matters:
    given:
      findings.get: { finding: { in_scope: "false", path: "" } }
    expect: { outcome: refused, says: "is out of scope (in_scope: false)." }

  a finding that was never triaged is refused:
    given:
      findings.get: { finding: { in_scope: "" } }
    expect: { outcome: refused, says: in_scope is missing }

  the text "true" is not true:
    given:
      findings.get: { finding: { in_scope: '"true"' } }
    expect: { outcome: refused, says: '(in_scope: "true")' }

  a finding with no path cannot be resolved:
    given:
      findings.get: { finding: { path: "" } }
    expect: { outcome: cannot_resolve, says: has no location.path. }
