# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: triage-tool-result
defaults:
  policy: { after_edit: [lint, typecheck], after_collection_error: [typecheck], max_files: 20, max_findings: 25 }
  given:
    locate: { outcome: found, outputs: { path: a.py } }
    review: &one_error
      outcome: fail
      outputs: &block
        pass: lint
        ty_coverage_gap: false
        skipped: []
        totals: { suppressed: 0 }
        findings:
          - &finding
            file: a.py
            cell: null
            line: 1
            column: 8
            tool: ty
            code: unresolved-import
            severity: error
            message: No such module
            scope: { name: null }
            suggested_fix: null
scenarios:
  an edit gets both passes, and neither may dispatch:
    inputs: { tool: Edit, edited: a.py }
    expect:
      outcome: triaged
      calls: { review: 2 }
      with: { review: { path: [a.py], dispatch: false } }

  a clean edit is not remarked on:
    inputs: { tool: Edit, edited: a.py }
    given:
      review: { outcome: pass, outputs: { <<: *block, findings: [] } }
    expect: { outcome: silent }

  an edit is not validated in plan mode:
    inputs: { tool: Edit, edited: a.py, plan_mode: true }
    expect: { outcome: silent, never: review }

  a file that is only read is no checker's output:
    inputs: { tool: Read, output: "a.py:1:8: F401 unused" }
    expect: { outcome: silent, never: check.parse }

  ruff's output gets the lint pass, as advice in plan mode:
    inputs: { plan_mode: true }
    given:
      check.parse: { diagnostics: [{ tool: ruff, file: a.py }] }
    expect: { calls: { review: 1 }, with: { review: { pass: lint, plan_mode: true } }, rules: [tones.planning] }

  any checker's type error gets the typecheck pass:
    inputs: { output: 'a.py:3: error: "Cart" has no attribute "total"' }
    expect: { with: { locate: { path: a.py }, review: { pass: typecheck } } }

  a collection error's traceback is followed, though not into installed packages:
    inputs: { output: "/env/site-packages/x.py:2: in load\na.py:1: in <module>" }
    given:
      check.parse: { diagnostics: [{ tool: pytest, kind: collection, file: test_a.py }] }
    expect: { calls: { locate-named-file: 2, review: 1 }, with: { review: { pass: typecheck } } }

  a failed test is no collection error:
    given:
      check.parse: { diagnostics: [{ tool: pytest, kind: test, file: test_a.py }] }
    expect: { outcome: silent, never: review }

  another project's file is left alone:
    inputs: { tool: Edit, edited: /elsewhere/a.py }
    given:
      locate: { outcome: absent }
    expect: { outcome: silent, never: review }

  one missing checker does not hide what the other finds:
    inputs: { tool: Edit, edited: a.py }
    given:
      review: [{ error: { code: missing-tool, message: ruff is not installed. } }, *one_error]
    expect: { outcome: triaged }

  with no checker working, nothing is claimed:
    inputs: { tool: Edit, edited: a.py }
    given:
      review: { outcome: error, message: It could not check the project. }
    expect: { outcome: error }

  the wording is softer under ty's coverage gap:
    inputs: { tool: Edit, edited: a.py }
    given:
      review: { outcome: fail, outputs: { <<: *block, ty_coverage_gap: true } }
    expect: { rules: [tones.coverage_gap] }

  warnings come with no instruction:
    inputs: { tool: Edit, edited: a.py }
    given:
      review: { outcome: pass, outputs: { <<: *block, findings: [{ <<: *finding, severity: warning }] } }
    expect: { outcome: triaged, rules: [tones.no_errors] }
