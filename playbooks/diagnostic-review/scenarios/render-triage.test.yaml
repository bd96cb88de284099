# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: render-triage
defaults:
  policy: { sarif_levels: { error: error }, github_levels: { error: error } }
  inputs:
    tools: [ty]
    totals: { error: 1, warning: 0, info: 0, hint: 0, suppressed: 2 }
    block: &block
      pass: all
      project_tier: partial
      ty_coverage_gap: false
      in_baseline: 0
      skipped: []
      findings:
        - file: a, b.py
          cell: null
          line: 3
          column: 1
          end_line: 3
          end_column: 5
          tool: ty
          code: unresolved-import
          severity: error
          category: missing imports
          message: 100% missing
          scope: { name: null }
          suggested_fix: Install it.
          fingerprint: f
scenarios:
  findings are listed by file, with the suppressed in a footnote:
    expect:
      outputs: { text: { contains: "→ Install it.\n\n2 findings suppressed by the settings.\nFix the 1 error." } }

  typecheck is listed by category:
    inputs: { block: { <<: *block, pass: typecheck } }
    expect: { outputs: { text: { contains: "missing imports (1)\n  a, b.py:3:1" } } }

  under the coverage gap the wording is softer:
    inputs: { block: { <<: *block, ty_coverage_gap: true } }
    expect: { outputs: { text: { contains: may be worth a look } } }

  plan mode advises:
    inputs: { plan_mode: true }
    expect: { outputs: { text: { contains: Consider whether } } }

  stats is a ranked table:
    inputs:
      totals: { error: 0, warning: 0, info: 0, hint: 0, suppressed: 2 }
      block: { <<: *block, pass: stats, stats: [{ code: F401, severity: error, count: 2, suppressed: 2 }] }
    expect: { outputs: { text: { contains: "2  F401  error    2 [suppressed]" } }, rules: tones.nothing_to_do }

  YAML is the block itself:
    inputs: { format: yaml }
    expect: { outputs: { document: { contains: "pass: all\nproject_tier: partial\n" } } }

  SARIF has paths from the top of the repository, as URIs:
    inputs: { format: sarif, prefix: api/ }
    expect: { outputs: { document: { contains: '"uri":"api/a%2C%20b.py"' } } }

  annotations escape what GitHub would read as syntax:
    inputs: { format: github }
    expect:
      outputs:
        document: "::error file=a%2C b.py,line=3,col=1,endColumn=5,title=ty unresolved-import::100%25 missing%0AInstall it.\n"

  under an override the templates write SARIF:
    overridden: true
    inputs: { format: sarif }
    expect: { never: check.write, outputs: { document: { contains: '"ruleId":"unresolved-import"' } } }

  and annotations:
    overridden: true
    inputs: { format: github }
    expect: { never: check.write, outputs: { document: { contains: "::error file=a%2C b.py,line=3," } } }
