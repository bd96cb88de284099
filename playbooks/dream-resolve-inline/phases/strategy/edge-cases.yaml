# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  edge_cases: []
  obligations: {} # What the record promises, by name.

schema:
  vars: { edge_cases: list<string>, obligations: map<string> }

templates:
  date_in:
    params: [days]
    text: ${{ string(timestamp(run.now) + duration(string(days * 24) + 'h')).slice(0, 10) }}

  # Of the services that must change.
  giving_up_speed: ${{ templates.moving.filter(s, s.performance_note != '') }}
  holding_data: ${{ templates.moving.filter(s, s.stored_data != '') }}
  in_a_cycle: ${{ templates.moving.filter(s, size(s.cycle) > 0) }}

  shimmed: ${{ templates.in_a_cycle[0] }}
  peers: ${{ templates.shimmed.cycle }}

tables:
  # Every one that holds applies: the table is asked until it has no more, and `item.noted` are those found so far.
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
      when: size(templates.giving_up_speed) > 0 && !('speed_against_correctness' in item.noted)
      then:
        name: speed_against_correctness
        obligations:
          performance_concern: ${{ templates.giving_up_speed.map(s, s.name + ' - ' + s.performance_note).join('; ') }}
          optimization: Win the speed back within the contract. If that cannot be done, propose an amendment.

    data_migration:
      when: size(templates.holding_data) > 0 && !('data_migration' in item.noted)
      then:
        name: data_migration
        obligations:
          migration_plan: >-
            Add the new fields beside the legacy ones, backfill by stated heuristics, and queue doubtful records for
            manual review. The data: ${{ templates.holding_data.map(s, s.name + ' - ' + s.stored_data).join('; ') }}
          deprecation_date: ${{ templates.date_in(policy.deprecation_days) }}

    circular_dependency:
      when: size(templates.in_a_cycle) > 0 && !('circular_dependency' in item.noted)
      then:
        name: circular_dependency
        obligations:
          shim: >-
            ${{ templates.shimmed.name }} and ${{ templates.peers.join(', ') }} depend on each other. A shim in
            ${{ templates.shimmed.name }} translates between the formats while they move, and each step passes the eval alone.
          shim_removal_date: ${{ templates.date_in(policy.shim_days) }}

    no_more: { then: { name: "", obligations: {} } }

states:
  note_edge_case:
    table: edge_cases
    item:
      noted: ${{ vars.edge_cases }}
    next:
      applies:
        when: result.name != ''
        append:
          edge_cases: ${{ result.name }}
        set:
          obligations: ${{ merge(vars.obligations, result.obligations) }}
        to: note_edge_case
      all_noted: { to: chosen }
