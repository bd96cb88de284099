# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: diagnostic-review

# The policy that these scenarios count on, so that they still hold in a project that has tuned it.
defaults:
  policy:
    depth: { error: module, warning: function, info: line, hint: line }
    baseline: .fixbook/diagnostic-baseline.json
    fixes: { F821: Define it. }
  given:
    check.run: { diagnostics: [&error { source: ruff, tool: ruff, code: F821, file: a.py, suggestion: "" }] }

scenarios:
  # ── Usage ──
  explain needs a code:
    inputs: { pass: explain }
    expect: { outcome: error, says: needs a code }

  a path is not taken for a code:
    inputs: { pass: lint, code: src }
    expect: { outcome: error, says: --path, never: check.run }

  only findings can be written as SARIF:
    inputs: { pass: stats, format: sarif }
    expect: { outcome: error, never: check.run }

  curate refuses to judge by a part of the project:
    inputs: { pass: curate, path: [src] }
    expect: { outcome: error, says: Leave out --path, never: check.run }

  # ── Passes ──
  both checkers run at once, and a clean project passes:
    given:
      check.run: { diagnostics: 0 }
    expect:
      outcome: pass
      calls: { check.run: 1, toolkit.cache_status: 1 }
      with: { check.run: { sources: [ruff, ty] } }
      outputs: { pass: all, findings: [] }

  lint runs ruff, and an error fails it:
    inputs: { pass: lint, path: [a.py] }
    expect:
      outcome: fail
      exit: 1
      with: { check.run: { sources: [ruff], paths: [a.py] } }
      outputs: { findings: [{ code: F821, suggested_fix: Define it. }] }

  severity goes by the whole letter prefix, and sets the depth:
    given:
      check.run:
        diagnostics:
          - { tool: ruff, file: a.py, code: ERA001 }
          - { tool: ruff, file: a.py, code: FBT001 }
          - { tool: ruff, file: a.py, code: ISC001 }
          - { tool: ruff, file: a.py, code: I001 }
          - { tool: ruff, file: a.py, code: E501 }
          - { tool: ruff, file: b.py, code: invalid-syntax, kind: syntax }
          - { tool: ty, file: c.py, code: deprecated, severity: warning }
    expect:
      outputs: { totals: { error: 2, warning: 2, info: 3, hint: 0, suppressed: 0 } }
      with:
        code.scopes:
          places:
            - { depth: module, parses: true }
            - { depth: function }
            - { depth: line }
            - { depth: line }
            - { depth: line }
            - { depth: module, parses: false }
            - { depth: function }

  typecheck groups by category:
    inputs: { pass: typecheck }
    given:
      check.run:
        diagnostics:
          - { tool: ty, code: unresolved-import }
          - { tool: ty, code: unresolved-reference }
          - { tool: ty, code: unresolved-attribute, message: "Attribute `x` is not defined on `None` in union `A | None`" }
          - { tool: ty, code: missing-argument }
          - { tool: ty, code: invalid-assignment }
          - { tool: ty, code: unresolved-attribute, end_line: 1, message: "Object of type `A` has no attribute `x`" }
          - { tool: ty, code: division-by-zero }
    expect:
      with: { check.run: { sources: [ty] } }
      outputs:
        findings:
          - category: missing imports
          - category: unresolved references
          - category: attribute access on Optional
          - category: parameter-type mismatches
          - category: type incompatibilities
          - category: unresolved references
          - category: other

  a suppression holds only in its files, and stats still counts what it hides:
    inputs: { pass: stats }
    given:
      toolkit.settings: { suppress: [{ code: f821, files: [tests] }] }
      check.run: { diagnostics: [*error, { <<: *error, file: tests/a.py }, { <<: *error, code: E501 }] }
    expect:
      outcome: fail
      outputs: { stats: [{ code: F821, count: 2, suppressed: 1 }, { code: E501, count: 1, suppressed: 0 }] }
      says: 1 [suppressed]
      never: code.scopes

  suppressed errors fail nothing:
    given:
      toolkit.settings: { suppress: [{ code: F821 }], thresholds: { error: 1 }, dispatch: true }
    expect: { outcome: pass, outputs: { findings: [], totals: { suppressed: 1 } }, never: dispatch }

  # ── Checkers that did not check ──
  a missing checker is an error:
    given:
      check.run: { error: { code: missing-tool } }
    expect: { outcome: error, error: missing-tool, never: toolkit.cache_status }
    safety: { outcome: { not: pass } }

  a crash is an error with a remedy, though the other checker is clean:
    given:
      check.run: { diagnostics: [{ source: ty, tool: ty, kind: unreadable, code: panic, file: a.py }] }
    expect: { outcome: error, exit: 2, says: exclude a.py, never: toolkit.cache_status }
    safety: { outcome: { not: pass } }

  a skipped file is no pass:
    given:
      check.run: { diagnostics: [{ tool: ruff, kind: unreadable, code: "", file: a.py }] }
    expect: { outcome: incomplete, exit: 1, says: a.py was not checked }
    safety: { outcome: { not: pass } }

  a status cache that cannot be written does not stop the review:
    given:
      toolkit.cache_status: { error: { code: file-system } }
    expect: { outcome: fail, says: status line was not updated }

  # ── Baseline ──
  baseline records every finding, and passes:
    inputs: { pass: baseline }
    expect: { outcome: pass, outputs: { baseline: { count: 1, written: true } } }

  plan mode records no baseline:
    inputs: { pass: baseline, plan_mode: true }
    expect: { outcome: pass, says: would be recorded, never: toolkit.write_baseline }

  --new-only needs a baseline:
    inputs: { new_only: true }
    given:
      toolkit.read_baseline: { exists: false }
    expect: { outcome: error, never: check.run }

  --new-only leaves out what the baseline has:
    inputs: { new_only: true }
    given:
      check.run: { diagnostics: [*error], persisting: [fingerprint-1] }
    expect: { outcome: pass, outputs: { findings: [], in_baseline: 1 } }

  # ── Watch ──
  under a threshold nothing is dispatched:
    inputs: { dispatch: true }
    given:
      toolkit.settings: { thresholds: { error: 2 } }
    expect: { outcome: fail, never: dispatch }

  a crossed threshold is only reported unless dispatch is allowed:
    given:
      toolkit.settings: { thresholds: { error: 1 } }
    expect: { says: --dispatch would call, outputs: { watch: { crossed: [{ severity: error }] } }, never: dispatch }

  --no-dispatch wins over the settings:
    inputs: { dispatch: false }
    given:
      toolkit.settings: &dispatching { thresholds: { error: 1 }, dispatch: true }
    expect: { rules: watch.not_allowed, never: dispatch }
    safety: { never: dispatch }

  the fixer is given the findings, and its work is measured:
    given:
      toolkit.settings: *dispatching
      dispatch: { outcome: pass }
      check.run: [{ diagnostics: [*error] }, { diagnostics: 0 }]
    expect:
      outcome: pass
      with: { dispatch: { only: { contains: '"code":"F821"' } } }
      outputs: { watch: { dispatched: true, fixer: { outcome: pass } } }

  the fixer is called once, and its word is not taken:
    given:
      toolkit.settings: *dispatching
      dispatch: { outcome: pass }
    expect: { outcome: fail, calls: { dispatch: 1, check.run: 2 } }

  after a dry run of the fixer the findings stand:
    dry_run: true
    given:
      toolkit.settings: *dispatching
      dispatch: { outcome: pass }
    expect: { outcome: fail, calls: { check.run: 1 } }

  plan mode advises, dispatches nothing, and still caches the counts:
    inputs: { plan_mode: true }
    given:
      toolkit.settings: *dispatching
    expect:
      says: [would have dispatched, Consider whether]
      outputs: { watch: { would_have_dispatched: true, dispatched: false } }
      calls: { toolkit.cache_status: 1, dispatch: 0 }

  # ── Explain, configure, curate ──
  rule explains a code, and runs no check:
    inputs: { pass: rule, code: f821 }
    given:
      toolkit.explain: { code: F821, name: undefined-name, text: Checks for undefined names. }
    expect: { outcome: pass, says: Checks for undefined names., never: check.run }

  an unknown code is an error:
    inputs: { pass: explain, code: F8211 }
    given:
      toolkit.explain: { found: false, code: F821 }
    expect: { outcome: error, says: Did you mean F821? }

  configure writes the settings, and runs no check:
    inputs: { pass: configure, "yes": true }
    expect: { outcome: pass, calls: { toolkit.edit_settings: 1 }, never: check.run }

  curate removes a stale suppression:
    inputs: { pass: curate, "yes": true }
    given:
      toolkit.settings: { suppress: [{ code: E501 }, { code: F821 }] }
    expect: { outcome: pass, with: { toolkit.edit_settings: { edits: [{ unsuppress: { code: E501 } }] } } }

  a baseline is of the files as they are when it is recorded:
    inputs: { pass: baseline }
    given: { git.meanwhile: [&saved { paths: [a.py] }, { paths: [] }] }
    expect: { outcome: pass, calls: { check.run: 2, toolkit.write_baseline: 1 } }

  none is recorded while they keep changing:
    inputs: { pass: baseline }
    given: { git.meanwhile: *saved }
    expect: { outcome: error, says: unverified, never: toolkit.write_baseline }
