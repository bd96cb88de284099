# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: survey-python
defaults:
  policy: { gap_packages: [pydantic, django, sqlalchemy] }
scenarios:
  a config for the linter and one for a type checker is the configured tier:
    given:
      toolkit.survey: { configured: [ruff, pyright], dependencies: [django] }
    expect: { outputs: { tier: configured, ty_coverage_gap: true, type_checker: ty } }

  two type checkers and no linter is partial:
    given:
      toolkit.survey: { configured: [ty, pyright], dependencies: [django-stubs] }
    expect: { outputs: { tier: partial, ty_coverage_gap: false } }

  the settings override what is detected:
    given:
      toolkit.settings: { tier: partial, ty_coverage_gap: false }
      toolkit.survey: { dependencies: [pydantic] }
    expect: { outputs: { tier: partial, ty_coverage_gap: false, detected: { tier: unconfigured, ty_coverage_gap: true } } }

  pyright stands in when ty is absent:
    given:
      toolkit.survey: { installed: [pyright] }
    expect: { outputs: { type_checker: pyright } }

  a pinned ty has no stand-in:
    given:
      toolkit.settings: { type_checker: ty }
      toolkit.survey: { installed: [pyright] }
    expect: { outputs: { type_checker: ty } }

  mypy stands in when it is the only type checker:
    given:
      toolkit.survey: { installed: [mypy] }
    expect: { outputs: { type_checker: mypy, tier: unconfigured } }

  a pin wins over mypy's config:
    given:
      toolkit.settings: { type_checker: ty }
      toolkit.survey: { installed: [ty, mypy], configured: [ruff, mypy] }
    expect: { outputs: { type_checker: ty, tier: configured } }

  each package has its own checker and tier, and the workspace has the weakest:
    given:
      toolkit.survey:
        packages:
          - { path: ., is_package: false, installed: &all [ty, mypy, pyright] }
          - { path: a, is_package: true, installed: *all, configured: [ruff, mypy], dependencies: [django] }
          - { path: b, is_package: true, installed: *all, configured: [ruff, mypy, ty] }
          - { path: c, is_package: true, installed: *all, configured: [ruff, mypy, pyright] }
          - { path: d, is_package: true, installed: *all, configured: [ruff], dependencies: [mypy] }
          - { path: e, is_package: true, installed: [ty], configured: [mypy] }
          - { path: f, is_package: true, installed: [], configured: [mypy] }
    expect:
      outputs:
        tier: partial
        ty_coverage_gap: true
        packages:
          - { type_checker: ty, tier: unconfigured }
          - { type_checker: mypy, tier: configured }
          - { type_checker: ty }
          - { type_checker: pyright }
          - { type_checker: mypy, tier: partial }
          - { type_checker: ty, stands_in_for: mypy }
          - { type_checker: mypy }
