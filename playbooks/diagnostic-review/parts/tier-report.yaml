# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: tier-report
format: 1
internal: true
description: >-
  Says how far the Python project's checkers are configured, which type checker each of its packages gets, whether ty has
  a coverage gap in it, and what its settings file overrides and suppresses. It changes nothing.

vars:
  settings_file: null # Its path, if there is one.

schema:
  vars: { settings_file: string }
  outputs:
    project_tier: string!
    ty_coverage_gap: boolean!
    type_checker: string!
    detected: PythonDetection!
    packages: list<PythonPackage>!
    overrides: { tier: string, ty_coverage_gap: boolean, type_checker: string }
    settings_file: string
    suppressions: list<Suppression>!

templates:
  project: ${{ steps.survey.outputs }}
  overrides:
    value:
      tier: ${{ templates.project.settings.tier }}
      ty_coverage_gap: ${{ templates.project.settings.ty_coverage_gap }}
      type_checker: ${{ templates.project.settings.type_checker }}

start: survey
states:
  survey: { call: survey-python, next: reported }

  reported:
    steps:
      - if: templates.project.settings.exists
        set:
          settings_file: ${{ templates.project.settings.path }}
    outcome: reported
    say: >-
      The tier is ${{ templates.project.tier }} (detected: ${{ templates.project.detected.tier }}), and ty has
      ${{ if templates.project.ty_coverage_gap }}a${{ else }}no${{ end }} coverage gap.
    outputs:
      project_tier: ${{ templates.project.tier }}
      ty_coverage_gap: ${{ templates.project.ty_coverage_gap }}
      type_checker: ${{ templates.project.type_checker }}
      detected: ${{ templates.project.detected }}
      packages: ${{ templates.project.?packages.orValue([]) }}
      overrides: ${{ templates.overrides }}
      settings_file: ${{ vars.settings_file }}
      suppressions: ${{ templates.project.settings.suppress }}
