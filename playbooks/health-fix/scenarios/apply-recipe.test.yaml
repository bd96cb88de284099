# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: apply-recipe
defaults:
  inputs:
    recipe: a recipe
    errors:
      - &error
        { source: tsc, tool: tsc, kind: finding, severity: error, file: a.ts, line: 3, column: 5, code: TS2339,
          message: No such property., suggestion: "", fingerprint: fingerprint-1 }
      - { <<: *error, fingerprint: fingerprint-2 }
      - { <<: *error, fingerprint: fingerprint-3 }
    checks: [tsc]
    inspection: { allow_test_edits: false, on_review: auto }
  policy: { about_the_place: [edited_test, touched_protected], few_sites: 3 }
  given:
    recipe.rewrite: &all { patch: all three, sites: 3 }

scenarios:
  all its sites are one inspected edit:
    policy: { inspected-edit.protected_paths: [vendor] }
    expect:
      outcome: applied
      outputs:
        sites: [&first { fingerprint: fingerprint-1 }, &second { fingerprint: fingerprint-2 }, &third { fingerprint: fingerprint-3 }]
        put_off: []
      calls: { git.apply: 1, change.inspect: 1, agent.edit: 0 }
      with: { recipe.rewrite: { protected_paths: [vendor] }, git.apply: { patch: all three } }

  a recipe that matches nowhere changes nothing:
    given:
      recipe.rewrite: { patch: "", sites: [] }
    expect: { outcome: no_site, never: git.apply }

  one that ast-grep does not take is unusable:
    given:
      recipe.rewrite: { error: Its pattern does not parse. }
    expect: { outcome: unusable, says: Its pattern does not parse., never: git.apply }

  a missing ast-grep is not the recipe's fault:
    given:
      recipe.rewrite: { error: { code: no-ast-grep, message: ast-grep is not installed. } }
    expect: { outcome: no_ast_grep, says: ast-grep is not installed. }

  a patch that no longer fits has no sites:
    given:
      apply: { outcome: failed, outputs: { rule: not_applied, reason: The patch does not fit. } }
    expect: { outcome: unusable, says: The patch does not fit., outputs: { sites: [] } }

  # ── What the inspection rejects ──
  a recipe that suppresses errors is refused once, and not at each site:
    given:
      change.inspect: { suppressions_added: 3 }
      recipe.blame: &every_site { blames: [{ sites: [fingerprint-1, fingerprint-2, fingerprint-3] }] }
    expect: { outcome: refused, calls: { git.apply: 1, git.restore: 1 } }

  so is one that does at most of its sites:
    given:
      apply: { outcome: rejected, outputs: { rule: added_suppression, reason: It added a suppression. } }
      recipe.blame: &two_sites { blames: [{ sites: [fingerprint-1, fingerprint-2] }] }
    expect: { outcome: refused, calls: { apply: 1 } }
    safety: { outcome: { not: applied } }

  an objection to one site costs only that site:
    given:
      recipe.rewrite: &all_then_two [*all, { patch: the last two, sites: [*second, *third] }]
      change.inspect: [{ casts_added: 1 }, {}]
      recipe.blame: &first_site { blames: [{ sites: [fingerprint-1] }] }
    expect:
      outcome: applied
      outputs: { sites: [*second, *third], put_off: [] }
      with: { recipe.rewrite: [{}, { diagnostics: [*second, *third] }] }

  an objection to where the sites are costs only those, however many:
    given:
      recipe.rewrite: [*all, { patch: the last, sites: [*third] }]
      apply:
        - { outcome: rejected, outputs: { rule: touched_protected, replaced: whole, places: [&vendored { file: vendor/a.ts, line: 0 }] } }
        - { outcome: accepted, outputs: { rule: "" } }
      recipe.blame: *two_sites
    expect:
      outcome: applied
      with:
        recipe.blame: { until: whole, troubles: [*vendored] }
        recipe.rewrite: [{}, { diagnostics: [*third] }]

  # ── What needs review ──
  a recipe that needs review everywhere is left whole, with its doubt:
    given:
      change.inspect: { shortcuts_added: [{ name: non_null }] }
      recipe.blame: *every_site
    expect: { outcome: applied, outputs: { put_off: [], attempt: { doubts: [{ rule: added_non_null }] } }, calls: { git.apply: 1 } }

  a site in a test is put off, so that the others need no review:
    given:
      recipe.rewrite: *all_then_two
      apply:
        - &in_a_test { outcome: accepted, outputs: { rule: "", doubts: [{ rule: edited_test }] } }
        - { outcome: accepted, outputs: { rule: "", doubts: [] } }
      recipe.blame: *first_site
    expect:
      outcome: applied
      rules: [apply, git.restore, apply]
      outputs: { sites: [*second, *third], put_off: [fingerprint-1], attempt: { doubts: [] } }

  unless they need one anyway, and then all get it together:
    given:
      recipe.rewrite: [*all, { patch: the last two, sites: [*second, *third] }, *all]
      apply: [*in_a_test, { outcome: accepted, outputs: { rule: "", doubts: [{ rule: added_non_null }] } }]
      recipe.blame: [*first_site, { blames: [{ sites: [fingerprint-2, fingerprint-3] }] }]
    expect:
      outcome: applied
      outputs: { put_off: [] }
      calls: { apply: 3, git.restore: 2 }
      with: { recipe.rewrite: [{}, {}, { diagnostics: [*second, *third, *first] }] }

  what a person has approved puts nothing off:
    inputs: { answers: { edited_test: true } }
    given: { apply: *in_a_test }
    expect: { outcome: applied, outputs: { put_off: [] }, never: recipe.blame }

  a site in doubt that cannot be taken back keeps its doubt:
    given:
      apply: *in_a_test
      recipe.blame: *first_site
      git.restore: { left: [a.test.ts] }
    expect: { outcome: applied, outputs: { put_off: [], attempt: { doubts: [{ rule: edited_test }] } }, calls: { apply: 1 } }
