# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: scan-for-finding
defaults:
  inputs:
    finding: { path: a.py, scanner: ruff, fingerprint: a-b }
  given:
    choose: { outcome: chosen, outputs: { sources: [ruff, ruff-format, security], plan: null } }
    check.run: { diagnostics: [{ file: b.py, fingerprint: other }, { file: a.py, fingerprint: it }] }
scenarios:
  only the scanner's own check is run, and the finding is picked out:
    expect:
      with: { check.run: { sources: [ruff] } }
      outputs: { scan: { checks: [ruff], finding: [it], note: "" } }

  a check of another name can be named:
    inputs: { finding: { path: a.py, scanner: semgrep, fingerprint: a-b } }
    policy: { checks: { semgrep: security } }
    expect: { with: { check.run: { sources: [security] } } }

  a name from a report is never run as a command:
    inputs: { finding: { path: a.py, scanner: touch x, fingerprint: a-b } }
    expect: { says: not one of the project's checks, outputs: { scan: { checks: [] } } }
    safety: { never: check.run }

  a scanner that is not installed is no evidence:
    given: { check.run: { error: ruff is not installed. } }
    expect: { says: ruff is not installed., outputs: { scan: { checks: [] } } }

  nor is one that does not finish:
    given: { check.run: { checks: [{ evidence: cut_short, reason: It timed out. }] } }
    expect: { says: It timed out., outputs: { scan: { checks: [] } } }

  one that does not report the finding can still show new ones:
    given: { findings.recognise: { fingerprints: [] } }
    expect: { says: did not report this finding, outputs: { scan: { checks: [ruff], finding: [] } } }
