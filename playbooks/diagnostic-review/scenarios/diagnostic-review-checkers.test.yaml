# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: diagnostic-review

scenarios:
  mypy's codes have categories and suppressions, and what it says of other files is left out:
    inputs: { pass: typecheck, path: [src] }
    given:
      toolkit.survey: &uses_mypy { installed: [ruff, ty, mypy], configured: [mypy] }
      toolkit.settings: { suppress: [{ code: No-Untyped-Def }] }
      check.run:
        diagnostics:
          - &mypy { source: mypy, tool: mypy, file: src/a.py, code: import-untyped }
          - { <<: *mypy, code: name-defined }
          - { <<: *mypy, code: attr-defined }
          - { <<: *mypy, code: union-attr, message: 'Item "None" of "A | None" has no attribute "x"' }
          - { <<: *mypy, code: arg-type }
          - { <<: *mypy, code: return-value }
          - { <<: *mypy, code: no-untyped-def }
          - { <<: *mypy, file: src2/a.py }
    expect:
      with: { check.run: { sources: [mypy] } }
      outputs:
        totals: { error: 6, suppressed: 1 }
        findings:
          - category: missing imports
          - category: unresolved references
          - category: unresolved references
          - category: attribute access on Optional
          - category: parameter-type mismatches
          - category: type incompatibilities

  a baseline that was recorded with ty is still held against ty:
    inputs: { new_only: true }
    given:
      toolkit.survey: *uses_mypy
      check.run: { diagnostics: 0 }
    expect: { outcome: pass, with: { check.run: { sources: [ruff, ty] } }, says: "To change to mypy, record a new baseline" }

  a crash on one file leaves the rest reported:
    given:
      check.run:
        diagnostics: [&crash { source: ty, tool: ty, kind: unreadable, code: panic, file: a.py }, { tool: ty, file: b.py }]
        jobs: &went_on [{ source: ty, evidence: cut_short }]
    expect: { outcome: fail, says: "a.py was not checked, as ty crashed", outputs: { findings: [{ file: b.py }] } }

  no baseline makes that file clean:
    inputs: { new_only: true }
    given:
      check.run: { diagnostics: [*crash], jobs: *went_on, persisting: [fingerprint-1] }
    expect: { outcome: incomplete, exit: 1, outputs: { skipped: [{ file: a.py }] } }
    safety: { outcome: { not: pass } }

  a suppressed crash fails nothing, and its file is still named:
    given:
      toolkit.settings: { suppress: [{ code: panic }] }
      check.run: { diagnostics: [*crash], jobs: *went_on }
    expect: { outcome: pass, says: a.py was not checked }

  stats is softened where ty has a coverage gap:
    inputs: { pass: stats }
    given:
      toolkit.settings: { ty_coverage_gap: true }
      check.run: { diagnostics: [{ tool: ty, file: a.py, code: missing-attribute }] }
    expect: { says: 1 error may be worth a look }
