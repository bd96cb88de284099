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
  setback: { type: object, description: "After a failed resolution: the services that it `changed`, and those left `broken`." }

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
  services: ${{ inputs.services }}
  choice: null
  edge_cases: []
  obligations: {}

conditions:
  ambiguous: size(templates.conforming_sides) > 1
  widened: has(inputs.setback)
  third_involved: vars.services.slice(2).exists(s, !s.conforms || s.name in inputs.?setback.broken.orValue([]))

templates:
  date_in: { params: [days], text: "${{ string(timestamp(run.now) + duration(string(days * 24) + 'h')).slice(0, 10) }}" }
  names: { params: [services], text: "${{ services.map(s, s.name).join(', ') }}" }
  everyone: ${{ vars.services.map(s, s.name) }}
  speaking: ${{ vars.services.filter(s, s.side > 0) }}
  deviating: ${{ templates.speaking.filter(s, !s.conforms) }}
  live: ${{ templates.speaking.filter(s, s.production) }}
  on_side: { params: [side], text: "${{ templates.speaking.filter(s, s.side == side) }}" }
  off_side: { params: [side], text: "${{ templates.speaking.filter(s, s.side != side) }}" }
  sides_of: { params: [services], text: "${{ distinct(services.map(s, s.side)) }}" }
  conforming_sides: ${{ templates.sides_of(templates.speaking.filter(s, s.conforms)) }}
  # The side with the most services, and of equals the one listed first.
  largest: { params: [sides], text: "${{ sides.sortBy(side, -size(templates.on_side(side)))[0] }}" }
  contract_side: ${{ templates.largest(templates.conforming_sides + [0]) }}
  rival_side: ${{ templates.largest(templates.sides_of(templates.deviating) + templates.sides_of(templates.speaking).slice(-1)) }}
  side_for_silent: "${{ size(templates.conforming_sides) > 0 ? templates.contract_side : max(vars.services.map(s, s.side)) + 1 }}"
  # A service that a change broke relied on what the changed service did before.
  relied_on: ${{ inputs.services.filter(s, s.name in inputs.setback.changed)[0] }}

  # The services that must change under each strategy.
  movers:
    params: [side]
    value:
      REVERT: ${{ templates.deviating }}
      ADAPT: ${{ templates.off_side(side) }}
      VERSION: []
      MEDIATE: ${{ vars.services.filter(s, !s.consumer) }}
  moving: ${{ templates.movers(vars.choice.side)[vars.choice.strategy] }}
  must_change: ${{ templates.moving.map(s, s.name) }}
  # Those on the winning side stay as they are, so that no fix can be made at the wrong end.
  may_change:
    value:
      REVERT: ${{ vars.services.map(s, !s.conforms || (conditions.widened && s.consumer), s.name) }}
      ADAPT: ${{ vars.services.map(s, s.side != vars.choice.side || (conditions.widened && s.consumer), s.name) }}
      VERSION: ${{ templates.everyone }}
      MEDIATE: ${{ templates.everyone }}
  open: ${{ templates.may_change[vars.choice.strategy] }}
  blast_radius:
    value:
      REVERT: ${{ size(templates.deviating) }}
      ADAPT: "${{ size(vars.services) - size(templates.on_side(vars.choice.strategy == 'ADAPT' ? vars.choice.side : templates.rival_side)) }}"
      VERSION: ${{ size(vars.services) }}
      MEDIATE: ${{ size(vars.services) }}
  counterfactual:
    params: [strategy]
    value:
      strategy: ${{ strategy }}
      blast_radius: ${{ templates.blast_radius[strategy] }}
      risk: ${{ policy.risk[strategy] }}

  shimmed: ${{ templates.moving.filter(s, size(s.cycle) > 0)[0] }}
  peers: ${{ templates.shimmed.cycle }}
  one_step:
    value:
      - goal: Make the changes that the decision requires.
        must_change: ${{ templates.must_change }}
        may_change: ${{ templates.open }}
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
      must change: ${{ size(templates.must_change) == 0 ? 'the contract' : templates.must_change.join(', ') }}
      blast radius: ${{ keys(templates.blast_radius).map(name, name + ' ' + string(templates.blast_radius[name])).join(', ') }}
      edge cases: ${{ size(vars.edge_cases) == 0 ? 'none' : vars.edge_cases.join(', ')
      }}${{ keys(vars.obligations).map(name, '\n  ' + name + ': ' + vars.obligations[name]).join('') }}

tables:
  # `side` is the side whose format wins, or 0 for none.
  strategies:
    different_versions:
      when: item.type == 'VERSION' || templates.deviating.exists(s, s.other_version != '')
      then: { strategy: VERSION, side: 0, why: The services follow different versions of the contract. }
    production_on_both_sides:
      when: size(templates.sides_of(templates.live)) > 1
      then: { strategy: VERSION, side: 0, why: "Both formats serve real traffic, so neither can be dropped at once." }
    production_deviates:
      when: templates.live.exists(s, !s.conforms)
      then:
        strategy: ADAPT
        side: ${{ templates.live[0].side }}
        why: The format of ${{ templates.names(templates.live) }} is in production, which is never broken to match staging.
    ambiguous_contract:
      when: conditions.ambiguous
      then:
        strategy: ADAPT
        side: "${{ size(templates.live) > 0 ? templates.live[0].side : templates.contract_side }}"
        why: Services that disagree both conform, so the fault is the contract's. It must name one format.
    production_conforms:
      when: size(templates.live) > 0
      then:
        strategy: REVERT
        side: ${{ templates.contract_side }}
        why: Production follows the contract, so ${{ templates.names(templates.deviating) }} must too.
    speed_against_correctness:
      when: templates.deviating.exists(s, s.performance_note != '')
      then:
        strategy: REVERT
        side: ${{ templates.contract_side }}
        why: ${{ templates.names(templates.deviating) }} left the contract for speed, and correctness wins.
    contract_outdated:
      when: size(templates.sides_of(templates.speaking)) == 1
      then:
        strategy: ADAPT
        side: ${{ templates.rival_side }}
        why: The services agree with each other, and none with the contract.
    neither_conforms:
      when: size(templates.conforming_sides) == 0
      then: { strategy: MEDIATE, side: 0, why: "No service follows the contract, and they do not agree with each other." }
    data_migration:
      when: templates.deviating.exists(s, s.stored_data != '')
      then:
        strategy: ADAPT
        side: ${{ templates.contract_side }}
        why: Stored data is in the old shape, so the contract must carry the legacy field until it is migrated.
    third_service:
      when: conditions.third_involved && size(templates.on_side(templates.rival_side)) > size(templates.on_side(templates.contract_side))
      then:
        strategy: ADAPT
        side: ${{ templates.rival_side }}
        why: ${{ templates.names(templates.on_side(templates.rival_side)) }} rely on the new format, so adopting it changes least.
    legitimate_improvement:
      when: templates.deviating.exists(s, s.improvement != '')
      then:
        strategy: ADAPT
        side: ${{ templates.deviating.filter(s, s.improvement != '')[0].side }}
        why: "An improvement is claimed: ${{ templates.deviating.filter(s, s.improvement != '')[0].improvement }}"
    clear_deviation:
      then:
        strategy: REVERT
        side: ${{ templates.contract_side }}
        why: ${{ templates.names(templates.deviating) }} departed from the locked contract.

  # Every one that holds applies. `item.noted` are those found so far.
  edge_cases:
    ambiguous_contract:
      when: conditions.ambiguous && !('ambiguous_contract' in item.noted)
      then:
        name: ambiguous_contract
        obligations:
          spec_defect: The contract allowed both formats, so no service is at fault. It must now name one.
          pattern_candidate: Have spec reviews ask for an explicit format on every field like this one.
    service_in_production:
      when: size(templates.live) > 0 && !('service_in_production' in item.noted)
      then:
        name: service_in_production
        obligations:
          production_constraint: What ${{ templates.names(templates.live) }} serves in production must keep working.
          version_migration_date: ${{ templates.date_in(policy.migration_days) }}
    third_service:
      when: conditions.third_involved && !('third_service' in item.noted)
      then:
        name: third_service
        obligations:
          cascade: The conflict reaches beyond two services. It is resolved for ${{ templates.everyone.join(', ') }} together.
    speed_against_correctness:
      when: templates.moving.exists(s, s.performance_note != '') && !('speed_against_correctness' in item.noted)
      then:
        name: speed_against_correctness
        obligations:
          performance_concern: ${{ templates.moving.map(s, s.performance_note != '', s.name + ' - ' + s.performance_note).join('; ') }}
          optimization: Win the speed back within the contract. If that cannot be done, propose an amendment.
    data_migration:
      when: templates.moving.exists(s, s.stored_data != '') && !('data_migration' in item.noted)
      then:
        name: data_migration
        obligations:
          migration_plan: >-
            Add the new fields beside the legacy ones, backfill by stated heuristics, and queue doubtful records for
            manual review. The data: ${{ templates.moving.map(s, s.stored_data != '', s.name + ' - ' + s.stored_data).join('; ') }}
          deprecation_date: ${{ templates.date_in(policy.deprecation_days) }}
    circular_dependency:
      when: templates.moving.exists(s, size(s.cycle) > 0) && !('circular_dependency' in item.noted)
      then:
        name: circular_dependency
        obligations:
          shim: >-
            ${{ templates.shimmed.name }} and ${{ templates.peers.join(', ') }} depend on each other. A shim in
            ${{ templates.shimmed.name }} translates between the formats while they move, and each step passes the eval alone.
          shim_removal_date: ${{ templates.date_in(policy.shim_days) }}
    no_more: { then: { name: "", obligations: {} } }

start: place_production
states:
  # A consumer in production that gives no payload must not be overlooked, so it counts as following the contract.
  place_production:
    set:
      services: "${{ vars.services.map(s, s.production && s.side == 0 ? merge(s, {'side': templates.side_for_silent}) : s) }}"
    next: widen

  widen:
    next:
      third_service_broke:
        when: conditions.widened && size(inputs.setback.broken) > 0 && size(inputs.setback.changed) > 0
        set:
          services: >-
            ${{ vars.services.map(s, s.name in inputs.setback.broken
            ? merge(s, {'side': templates.relied_on.side, 'conforms': templates.relied_on.conforms}) : s) }}
        to: choose
      as_given: { to: choose }

  choose:
    table: strategies
    item:
      type: ${{ inputs.type }}
    set:
      choice: ${{ result }}
    next:
      two_versions:
        when: result.strategy == 'VERSION'
        set:
          obligations:
            migration_plan: Serve both versions, chosen by URL or Accept header, and move every consumer before the sunset.
            sunset_date: ${{ templates.date_in(policy.sunset_days) }}
        to: note_edge_case
      one_format: { to: note_edge_case }

  note_edge_case:
    table: edge_cases
    item:
      noted: ${{ vars.edge_cases }}
    next:
      applies:
        when: result.name != ''
        set:
          edge_cases: ${{ vars.edge_cases + [result.name] }}
          obligations: ${{ merge(vars.obligations, result.obligations) }}
        to: note_edge_case
      all_noted: { to: chosen }

  chosen:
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
      steps: "${{ 'circular_dependency' in vars.edge_cases ? templates.shim_steps : templates.one_step }}"
      summary: ${{ templates.summary }}

invariants:
  production-is-never-made-to-change: { before: chosen, assert: "!templates.moving.exists(s, s.production)" }
