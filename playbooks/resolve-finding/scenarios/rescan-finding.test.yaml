# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: rescan-finding
defaults:
  inputs:
    scan: { checks: [ruff], plan: null, diagnostics: [], finding: [it], note: "" }
    changed: [a.py]
scenarios:
  old diagnostics, and new ones in other files, do not count against the fix:
    given:
      check.run: { diagnostics: [{ file: a.py, fingerprint: old }, { file: b.py, fingerprint: new }], introduced: [new] }
    expect: { outcome: passed, says: no longer reports it }

  the finding must be gone:
    given: { check.run: { diagnostics: [{ file: a.py, line: 3, code: F401, fingerprint: it }] } }
    expect: { outcome: failed, says: "a.py:3 F401" }
    safety: &no_pass { outcome: { not: passed } }

  it must not be traded for another:
    given: { check.run: { diagnostics: [{ file: a.py, fingerprint: new }], introduced: [new] } }
    expect: { outcome: failed, says: did not before the fix }
    safety: *no_pass

  silence from a scanner that stopped early shows nothing:
    given: { check.run: { checks: [{ evidence: cut_short, reason: A file does not parse. }] } }
    expect: { outcome: failed, says: A file does not parse. }
    safety: *no_pass

  nor does one that cannot run:
    given: { check.run: { error: It checked nothing. } }
    expect: { outcome: failed, says: It checked nothing. }
    safety: *no_pass
