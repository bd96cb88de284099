# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-strategy
format: 1
internal: true
description: Chooses REVERT, ADAPT, VERSION or MEDIATE from how the services stand to the contract, with the obligations that follow.

inputs:
  type: { type: string, default: CONTRACT, description: The conflict's type. }
  services:
    type: array
    required: true
    description: All that the rules may see of each service. How new it is and how many tests it has are not here.
    items:
      type: object
      additionalProperties: false
      required: [name, conforms, side]
      properties:
        name: { type: string }
        conforms: { type: boolean }
        side: { type: integer, description: Services that agree have the same side. 0 is none. }
        consumer: { type: boolean, default: false }
        production: { type: boolean, default: false }
        other_version: { type: string, default: "" }
        cycle: { type: array, items: { type: string }, default: [] }
        stored_data: { type: string, default: "" }
        performance_note: { type: string, default: "" }
        improvement: { type: string, default: "" }
  setback: FailedResolution # The first resolution, if it failed.

start: place_production
phases:
  sides:
    description: Work out who is on which side, counting consumers in production and any service that a first try broke.
    file: ../phases/strategy/sides.yaml
  choice:
    description: Take the first strategy whose rule holds, and see who must change under it.
    file: ../phases/strategy/choice.yaml
  edge_cases:
    description: Add the obligations of each edge case that applies.
    file: ../phases/strategy/edge-cases.yaml

policy:
  # Days until the old version of a contract is withdrawn.
  sunset_days: 90
  # Days until a legacy field that stored data needs is removed.
  deprecation_days: 90
  # Days within which a compatibility shim must be gone everywhere.
  shim_days: 30
  # Days until the versioned migration that production has put off.
  migration_days: 30
  # The risk that the record gives for each strategy.
  risk: { REVERT: low, ADAPT: medium, VERSION: high, MEDIATE: high }

vars:
  resolution_steps: []

schema:
  policy: { risk: map<low | medium | high> }
  vars: { resolution_steps: list<ResolutionStep> }

templates:
  one_step:
    value:
      - goal: Make the changes that the decision requires.
        must_change: ${{ templates.must_change }}
        may_change: ${{ templates.open }}

  # Services that depend on each other cannot change at once.
  shim_steps:
    value:
      - goal: >-
          Make the changes that the decision requires, but not yet in ${{ templates.peers.join(', ') }}. Give
          ${{ templates.shimmed.name }} a temporary shim, so that they can go on using its old format.
        must_change: ${{ templates.must_change.filter(name, !(name in templates.peers)) }}
        may_change: ${{ templates.open.filter(name, !(name in templates.peers)) }}
      - goal: Move ${{ templates.peers.join(', ') }} to the new format, so that nothing needs the shim.
        must_change: ${{ templates.must_change.filter(name, name in templates.peers) }}
        may_change: ${{ templates.open.filter(name, name in templates.peers) }}
      - goal: Remove the temporary shim from ${{ templates.shimmed.name }}.
        must_change: ["${{ templates.shimmed.name }}"]
        may_change: ["${{ templates.shimmed.name }}"]

  summary: |-
    Strategy: ${{ vars.choice.strategy }}. ${{ vars.choice.why }}
      must change: ${{ if size(templates.must_change) > 0 }}${{ templates.must_change.join(', ') }}${{ else }}the contract${{ end }}
      blast radius: ${{ keys(templates.blast_radius).map(name, name + ' ' + string(templates.blast_radius[name])).join(', ') }}
      edge cases: ${{ if size(vars.edge_cases) > 0 }}${{ vars.edge_cases.join(', ') }}${{ else }}none${{ end }}
      ${{ for name, obligation in vars.obligations }}
      ${{ name }}: ${{ obligation }}
      ${{ end }}

states:
  chosen:
    steps:
      - set:
          resolution_steps: ${{ templates.one_step }}
      - if: "'circular_dependency' in vars.edge_cases"
        set:
          resolution_steps: ${{ templates.shim_steps }}
    outcome: chosen
    outputs:
      strategy: ${{ vars.choice.strategy }}
      why: ${{ vars.choice.why }}
      winners: ${{ templates.on_side(vars.choice.side).map(s, s.name) }}
      must_change: ${{ templates.must_change }}
      affected: ${{ templates.everyone }}
      edge_cases: ${{ vars.edge_cases }}
      obligations: ${{ vars.obligations }}
      counterfactuals: ${{ keys(templates.blast_radius).map(strategy, templates.counterfactual(strategy)) }}
      steps: ${{ vars.resolution_steps }}
      summary: ${{ trim(templates.summary) }}

invariants:
  production-is-never-made-to-change: { before: chosen, assert: "!templates.moving.exists(s, s.production)" }
