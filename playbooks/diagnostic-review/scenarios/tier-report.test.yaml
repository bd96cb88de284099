# yaml-language-server: $schema=../../../schemas/scenario.schema.json
playbook: tier-report
scenarios:
  an override is told apart from what was detected:
    given:
      toolkit.settings: { tier: configured }
      toolkit.survey: { configured: [ruff], dependencies: [django] }
    expect:
      outputs:
        project_tier: configured
        ty_coverage_gap: true
        detected: { tier: partial }
        overrides: { tier: configured, ty_coverage_gap: null }

  the settings file is named when there is one:
    given:
      toolkit.settings: { exists: true, path: .toolkit.local.md }
    expect: { outputs: { settings_file: .toolkit.local.md } }

  and not when it has yet to be made:
    given:
      toolkit.settings: { exists: false, path: .toolkit.local.md }
    expect: { outputs: { settings_file: null } }
