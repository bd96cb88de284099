# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: propose-settings
format: 1
internal: true
description: Says what the toolkit's settings should hold for a project, section by section.

inputs:
  project: { type: outputs<survey-python>, required: true, description: What is known of the project. }
  tier: { type: string, description: "The tier to propose, in place of the detected one." }

policy:
  # The watch section of a new settings file. With dispatch off, a crossed threshold is only reported.
  watch: { error: 5, dispatch: false }

templates:
  detected: ${{ inputs.project.detected }}
  configs: |-
    ${{ if size(templates.detected.configured) > 0 }}
    there is a config for ${{ templates.detected.configured.join(' and ') }}
    ${{ else }}
    no checker has a config
    ${{ end }}
  packages: |-
    ${{ if templates.detected.ty_coverage_gap }}
    depends on ${{ templates.detected.gap_packages.join(' and ') }}
    ${{ else }}
    has no dependency that ty is known to miss things in
    ${{ end }}

  detections:
    value:
      - section: tier
        why: |-
          ${{ if has(inputs.tier) }}
          As --tier says.
          ${{ else }}
          Detected, as ${{ templates.configs }}. --tier records another.
          ${{ end }}
        edit: { set: { tier: "${{ inputs.?tier.orValue(templates.detected.tier) }}" } }
      - section: ty_coverage_gap
        why: The project ${{ templates.packages }}.
        edit: { set: { ty_coverage_gap: "${{ templates.detected.ty_coverage_gap }}" } }
  # What only a new settings file gets.
  scaffold:
    value:
      - section: suppress
        why: "Findings to leave out go here, each as { code, files, reason }."
        edit: { set: { suppress: [] } }
      - section: watch
        why: So many findings are reported as a crossed threshold, and with dispatch on they call health-fix.
        edit: { set: { watch: "${{ policy.watch }}" } }

vars:
  proposals: []

schema:
  vars: { proposals: list<SettingsProposal> }
  outputs: { summary: string!, detected: PythonDetection!, proposals: list<SettingsProposal>! }

start: propose
states:
  propose:
    next:
      update:
        when: inputs.project.settings.exists
        set:
          proposals: ${{ templates.detections }}
        to: proposed
      scaffold:
        set:
          proposals: ${{ templates.detections + templates.scaffold }}
        to: proposed

  proposed:
    outcome: proposed
    outputs:
      summary: "Detected tier ${{ templates.detected.tier }}: ${{ templates.configs }}. The project ${{ templates.packages }}."
      detected: ${{ templates.detected }}
      proposals: ${{ vars.proposals }}
