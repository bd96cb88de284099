# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: survey-python
format: 1
internal: true
description: Reads a Python project's toolkit settings, and works out its tier, its type checker and ty's coverage gap.

policy:
  # The names that one rule has had in versions of ty. A suppression of one holds for all.
  renamed_rules: [[unresolved-import, import-not-found], [call-non-callable, not-callable]]
  # The packages whose run-time magic ty does not fully model.
  gap_packages: [pydantic, django, sqlalchemy]

tables:
  tiers:
    configured:
      when: item.linter && item.type_checker
      then: { tier: configured }
    partial:
      when: item.linter || item.type_checker
      then: { tier: partial }
    unconfigured:
      then: { tier: unconfigured }

vars:
  type_checker: ty

schema:
  outputs:
    tier: string!
    ty_coverage_gap: boolean!
    type_checker: string!
    detected: PythonDetection!
    settings: ToolkitSettings!
    suppressions: map<list<SuppressionMatcher>>! # By code in lower case.
    prefix: string! # The project's folder in its repository.

templates:
  gap_packages: ${{ steps.look.dependencies.filter(name, name in policy.gap_packages) }}
  under_each_name:
    params: [s]
    text: >-
      ${{ distinct([s.key] + policy.renamed_rules.filter(names, s.key in names).flatten()).map(key, merge(s, {'key': key})) }}
  matcher:
    params: [s]
    value:
      written: ${{ s }}
      key: ${{ s.code.lowerAscii().replaceMatches('^ty-', '') }}
      # A folder stands for the files in it.
      globs: ${{ s.files + s.files.filter(one, !one.contains('*')).map(one, one.replaceMatches('/$', '') + '/**') }}

start: read_settings
states:
  read_settings:
    do: toolkit.settings
    next: look

  look:
    do: toolkit.survey
    next:
      pinned:
        when: steps.read_settings.type_checker != null
        set:
          type_checker: ${{ steps.read_settings.type_checker }}
        to: detect_tier
      pyright_stands_in:
        when: "!('ty' in result.installed) && 'pyright' in result.installed"
        set:
          type_checker: pyright
        to: detect_tier
      ty: { to: detect_tier }

  detect_tier:
    table: tiers
    item:
      linter: ${{ 'ruff' in steps.look.configured }}
      type_checker: ${{ 'ty' in steps.look.configured || 'pyright' in steps.look.configured }}
    next: surveyed

  surveyed:
    outcome: surveyed
    outputs:
      tier: ${{ steps.read_settings.tier.orValue(steps.detect_tier.tier) }}
      ty_coverage_gap: ${{ steps.read_settings.ty_coverage_gap.orValue(size(templates.gap_packages) > 0) }}
      type_checker: ${{ vars.type_checker }}
      detected:
        tier: ${{ steps.detect_tier.tier }}
        ty_coverage_gap: ${{ size(templates.gap_packages) > 0 }}
        gap_packages: ${{ templates.gap_packages }}
        configured: ${{ steps.look.configured }}
        installed: ${{ steps.look.installed }}
      settings: ${{ steps.read_settings }}
      suppressions: >-
        ${{ steps.read_settings.suppress.map(s, templates.under_each_name(templates.matcher(s))).flatten().groupBy(s, s.key) }}
      prefix: ${{ steps.look.prefix }}
