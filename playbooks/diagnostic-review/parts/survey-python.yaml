# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: survey-python
format: 1
internal: true
description: >-
  Reads a Python project's toolkit settings, and works out the tier, the type checker and ty's coverage gap of the
  project and of each package in it.

inputs:
  path: { type: list<string>, default: [], description: Only the packages with these files or folders count. }

policy:
  # The names that one rule has had in versions of ty. A suppression of one holds for all.
  renamed_rules:
    - [unresolved-import, import-not-found]
    - [call-non-callable, not-callable]
    - [unresolved-attribute, missing-attribute]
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

  # Which type checker a package gets.
  type_checkers:
    pinned:
      when: steps.read_settings.type_checker != null
      then: { type_checker: "${{ vars.type_checker }}" }
    its_own_ty:
      when: "'ty' in item.configured && 'ty' in item.installed"
      then: { type_checker: ty }
    # Beside pyright, mypy is mostly there to check a few files from outside.
    pyright_before_mypy:
      when: templates.wants_mypy(item) && 'pyright' in item.configured && 'pyright' in item.installed
      then: { type_checker: pyright }
    its_own_mypy:
      when: templates.wants_mypy(item) && 'mypy' in item.installed
      then: { type_checker: mypy }
    in_place_of_mypy:
      when: templates.wants_mypy(item) && !('ty' in item.configured) && vars.type_checker in item.installed
      then: { type_checker: "${{ vars.type_checker }}", stands_in_for: mypy }
    mypy_is_missing:
      when: templates.wants_mypy(item) && !('ty' in item.configured)
      then: { type_checker: mypy }
    usual:
      then: { type_checker: "${{ vars.type_checker }}" }

vars:
  type_checker: ty # For a package that has none of its own.
  packages: [] # Those in view, or the project as its own one package.

schema:
  vars: { packages: list<PythonPackage> }
  outputs:
    tier: string!
    ty_coverage_gap: boolean!
    type_checker: string! # That of the first package.
    packages: list<PythonPackage>!
    detected: PythonDetection!
    settings: ToolkitSettings!
    suppressions: map<list<SuppressionMatcher>>! # By code in lower case.
    prefix: string! # The project's folder in its repository.

templates:
  whole_project:
    value:
      path: .
      is_package: true
      python_version: ""
      installed: ${{ steps.look.installed }}
      configured: ${{ steps.look.configured }}
      dependencies: ${{ steps.look.dependencies }}
  members: ${{ steps.look.?packages.orValue([]) }}
  in_view: ${{ templates.members + [templates.whole_project].filter(one, size(templates.members) == 0) }}
  # The scripts at the root of a workspace do not speak for it.
  leading: ${{ vars.packages.filter(one, one.is_package || !vars.packages.exists(other, other.is_package)) }}
  wants_mypy:
    params: [one]
    text: >-
      ${{ 'mypy' in one.configured || cel.bind(tools, one.dependencies + steps.look.dependencies,
          'mypy' in tools && !(tools + one.configured).exists(name, name in ['ty', 'pyright'])) }}
  has_configs:
    params: [configured]
    value:
      linter: ${{ 'ruff' in configured }}
      type_checker: ${{ configured.exists(name, name in ['ty', 'mypy', 'pyright']) }}
  weakest: >-
    ${{ templates.leading.sortBy(one, {'unconfigured': 0, 'partial': 1}[?one.tier].orValue(2))[0] }}
  package:
    params: [one, tier]
    value:
      path: ${{ one.path }}
      is_package: ${{ one.is_package }}
      python_version: ${{ one.python_version }}
      tier: ${{ tier }}
      type_checker: ${{ one.type_checker }}
      stands_in_for: ${{ one.?stands_in_for }}
      installed: ${{ one.installed }}
      configured: ${{ one.configured }}
      gap_packages: ${{ one.dependencies.filter(name, name in policy.gap_packages) }}
  gap_packages: ${{ vars.packages.map(one, one.gap_packages).flatten().distinct() }}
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
    with:
      paths: ${{ inputs.path }}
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
      mypy_stands_in:
        when: "!('ty' in result.installed) && 'mypy' in result.installed"
        set:
          type_checker: mypy
        to: detect_tier
      ty: { to: detect_tier }

  detect_tier:
    steps:
      - { name: choose_checkers, table: type_checkers, each: "${{ templates.in_view }}" }
      - table: tiers
        each: ${{ templates.in_view.map(one, templates.has_configs(one.configured)) }}
        set:
          packages: ${{ result.indices().map(i, templates.package(steps.choose_checkers[i], result[i].tier)) }}
    # A workspace has the tier of its least configured package.
    table: tiers
    item: ${{ templates.has_configs(templates.weakest.configured) }}
    next: surveyed

  surveyed:
    outcome: surveyed
    outputs:
      tier: ${{ steps.read_settings.tier.orValue(steps.detect_tier.tier) }}
      ty_coverage_gap: ${{ steps.read_settings.ty_coverage_gap.orValue(size(templates.gap_packages) > 0) }}
      type_checker: ${{ templates.leading[0].type_checker }}
      packages: ${{ vars.packages }}
      detected:
        tier: ${{ steps.detect_tier.tier }}
        ty_coverage_gap: ${{ size(templates.gap_packages) > 0 }}
        gap_packages: ${{ templates.gap_packages }}
        configured: ${{ templates.weakest.configured }}
        installed: ${{ steps.look.installed }}
      settings: ${{ steps.read_settings }}
      suppressions: >-
        ${{ steps.read_settings.suppress.map(s, templates.under_each_name(templates.matcher(s))).flatten().groupBy(s, s.key) }}
      prefix: ${{ steps.look.prefix }}
