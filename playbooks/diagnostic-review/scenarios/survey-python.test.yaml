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
