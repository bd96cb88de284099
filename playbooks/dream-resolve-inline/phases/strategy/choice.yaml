# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  choice: null

schema:
  vars:
    choice:
      strategy: ResolutionStrategy
      side: integer # The side whose format wins, or 0 for none.
      why: string

conditions:
  contract_is_outnumbered: size(templates.on_side(templates.rival_side)) > size(templates.on_side(templates.contract_side))

tables:
  # The first rule that holds wins.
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
        side: ${{ templates.live[?0].side.orValue(templates.contract_side) }}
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
      when: conditions.third_involved && conditions.contract_is_outnumbered
      then:
        strategy: ADAPT
        side: ${{ templates.rival_side }}
        why: ${{ templates.names(templates.on_side(templates.rival_side)) }} rely on the new format, so adopting it changes least.

    legitimate_improvement:
      when: size(templates.improvers) > 0
      then:
        strategy: ADAPT
        side: ${{ templates.improvers[0].side }}
        why: "An improvement is claimed: ${{ templates.improvers[0].improvement }}"

    clear_deviation:
      then:
        strategy: REVERT
        side: ${{ templates.contract_side }}
        why: ${{ templates.names(templates.deviating) }} departed from the locked contract.

templates:
  improvers: ${{ templates.deviating.filter(s, s.improvement != '') }}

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
      REVERT: ${{ vars.services.filter(s, !s.conforms || (conditions.widened && s.consumer)).map(s, s.name) }}
      ADAPT: ${{ vars.services.filter(s, s.side != vars.choice.side || (conditions.widened && s.consumer)).map(s, s.name) }}
      VERSION: ${{ templates.everyone }}
      MEDIATE: ${{ templates.everyone }}
  open: ${{ templates.may_change[vars.choice.strategy] }}

  # The record weighs all four, whichever was chosen, by how many services each would reach.
  side_to_adopt: "${{ vars.choice.strategy == 'ADAPT' ? vars.choice.side : templates.rival_side }}"
  blast_radius:
    value:
      REVERT: ${{ size(templates.deviating) }}
      ADAPT: ${{ size(vars.services) - size(templates.on_side(templates.side_to_adopt)) }}
      VERSION: ${{ size(vars.services) }}
      MEDIATE: ${{ size(vars.services) }}
  counterfactual:
    params: [strategy]
    value:
      strategy: ${{ strategy }}
      blast_radius: ${{ templates.blast_radius[strategy] }}
      risk: ${{ policy.risk[strategy] }}

states:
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
