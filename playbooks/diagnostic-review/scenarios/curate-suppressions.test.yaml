# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: curate-suppressions
defaults:
  policy: { noisy_from: 2, never_suppress: "^F82[0-9]$", narrow_to: ["**/__init__.py"] }
  inputs: { tools: [ruff, ty], suppressions: [] }
scenarios:
  a suppression is stale only when its findings could have been seen:
    inputs:
      diagnostics:
        - &finding { tool: ruff, kind: finding, severity: error, code: F401, file: a.py, standing: suppressed }
        - { <<: *finding, kind: syntax, code: invalid-syntax, file: broken.py, standing: shown }
      suppressions:
        - { key: f401, globs: [a.py], written: { code: in use } }
        - { key: f401, globs: [b.py], written: { code: stale } }
        - { key: f401, globs: [broken.py], written: { code: hidden } }
        - { key: reportmissingimports, globs: [b.py], written: { code: pyright's } }
    expect: { outputs: { stale: [{ code: stale }], noisy: [] } }

  a noisy code is suppressed no more widely than it occurs, and real faults never:
    inputs:
      diagnostics:
        - &shown { <<: *finding, standing: shown, file: a/__init__.py }
        - { <<: *shown, file: b/__init__.py }
        - &generated { <<: *shown, code: E501, file: generated.py }
        - *generated
        - { <<: *shown, code: W291, file: a.py }
        - { <<: *shown, code: W291, file: b.py }
        - &undefined { <<: *shown, code: F821 }
        - *undefined
        - &mistyped { <<: *shown, tool: ty, code: invalid-assignment }
        - *mistyped
    expect:
      outputs:
        noisy:
          - { code: F401, files: ["**/__init__.py"] }
          - { code: E501, files: [generated.py] }
          - { code: W291, files: [] }

  a code of mypy's is judged only when mypy ran, and a renamed rule under all its names:
    inputs:
      tools: [ruff, ty]
      diagnostics: [{ <<: *finding, tool: ty, code: import-not-found }]
      suppressions:
        - { key: arg-type, globs: [], written: { code: arg-type } }
        - { key: unresolved-import, globs: [], written: { code: unresolved-import } }
        - { key: import-not-found, globs: [], written: { code: unresolved-import } }
    expect: { outputs: { stale: [] } }

  and then it can be stale, while ty's cannot:
    inputs:
      tools: [ruff, mypy]
      diagnostics: []
      suppressions:
        - { key: arg-type, globs: [], written: { code: arg-type } }
        - { key: invalid-assignment, globs: [], written: { code: invalid-assignment } }
    expect: { outputs: { stale: [{ code: arg-type }] } }
