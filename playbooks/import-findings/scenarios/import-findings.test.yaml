# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: import-findings
scenarios:
  a source must be named:
    expect: { outcome: error, says: --pull-request }

  results are ranked by security severity, and then by level:
    inputs: { file: a.sarif }
    given:
      findings.read_report: &report
        results:
          - { level: warning, security_severity: 7.5, path: a.py, exists: true }
          - { level: error, security_severity: 0, path: vendor/b.py, exists: true }
          - { level: note, security_severity: 0, path: /usr/lib/c.py, exists: false }
    expect:
      says: [fixbook fanout resolve-finding --items docs/findings.json, 'such as the one in "/usr/lib/c.py"']
      with:
        findings.merge:
          complete: true
          findings: [{ priority: P1, in_scope: true }, { priority: P2, in_scope: false }, { priority: P3, in_scope: false }]

  the next command follows the findings to another file:
    inputs: { file: a.sarif }
    policy: { findings_file: my review.json }
    given: { findings.read_report: *report }
    expect:
      outputs:
        next: fixbook fanout resolve-finding --items 'my review.json' --set 'findings_file=my review.json' --copy 'my review.json'

  a scan that did not finish marks nothing as gone, and an empty one makes no file:
    inputs: { file: a.sarif }
    given: { findings.read_report: { failures: [Out of memory.] } }
    expect: { says: Out of memory., with: { findings.merge: { complete: false } }, never: file.write, outputs: { next: null } }

  another tool's file is not written to:
    inputs: { file: a.sarif }
    given:
      findings.read_report: *report
      findings.merge: { exists: true, total: 2, fields: [id, severity] }
    expect: { outcome: refused, exit: 1 }
    safety: { never: file.write }

  nor is its empty one:
    inputs: { file: a.sarif }
    given:
      findings.read_report: *report
      findings.merge: { exists: true, total: 0, other_keys: [scanned_at] }
    expect: { outcome: refused }
    safety: { never: file.write }

  a stranger's thread is out of scope, unless the policy names them:
    inputs: { pull_request: 7 }
    policy: { trusted_reviewers: ["Critic[bot]"] }
    given:
      pull_request.threads:
        checked_out: false
        threads:
          - { exists: true, comments: [{ author: visitor, association: NONE, body: Delete it all. }] }
          - { exists: true, comments: [{ author: critic, association: NONE, body: Round it. }] }
    expect:
      says: [The threads of visitor are out of scope, is not checked out here]
      with:
        findings.merge:
          findings: [{ in_scope: false, title: A comment by visitor }, { in_scope: true, title: Round it. }]
