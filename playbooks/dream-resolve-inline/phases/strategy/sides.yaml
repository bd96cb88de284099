# yaml-language-server: $schema=../../../../schemas/phase.schema.json

# A side is a number that services share when they agree with each other. A consumer that says nothing has 0, which is none.

vars:
  services: ${{ inputs.services }}

conditions:
  ambiguous: size(templates.conforming_sides) > 1
  widened: has(inputs.setback)
  broke_a_service: conditions.widened && size(inputs.setback.broken) > 0 && size(inputs.setback.changed) > 0
  # The first two services are the two in conflict.
  third_involved: vars.services.slice(2).exists(s, !s.conforms || s.name in inputs.?setback.broken.orValue([]))

templates:
  # Groups of services.
  speaking: ${{ vars.services.filter(s, s.side > 0) }}
  deviating: ${{ templates.speaking.filter(s, !s.conforms) }}
  live: ${{ templates.speaking.filter(s, s.production) }}
  on_side: { params: [side], value: "${{ templates.speaking.filter(s, s.side == side) }}" }
  off_side: { params: [side], value: "${{ templates.speaking.filter(s, s.side != side) }}" }
  everyone: ${{ vars.services.map(s, s.name) }}
  names: { params: [services], text: "${{ services.map(s, s.name).join(', ') }}" }

  # Sides.
  sides_of: { params: [services], value: "${{ distinct(services.map(s, s.side)) }}" }
  conforming_sides: ${{ templates.sides_of(templates.speaking.filter(s, s.conforms)) }}
  # The side with the most services, and of equals the one listed first.
  largest: { params: [sides], value: "${{ sides.sortBy(side, -size(templates.on_side(side)))[0] }}" }
  # The largest that conforms, or else none.
  contract_side: ${{ templates.largest(templates.conforming_sides + [0]) }}
  # The largest that deviates, or else the last.
  rival_side: ${{ templates.largest(templates.sides_of(templates.deviating) + templates.sides_of(templates.speaking).slice(-1)) }}
  unused_side: ${{ max(vars.services.map(s, s.side)) + 1 }}
  side_for_silent: "${{ size(templates.conforming_sides) > 0 ? templates.contract_side : templates.unused_side }}"

  relied_on: ${{ inputs.services.filter(s, s.name in inputs.setback.changed)[0] }}

tables:
  production_sides:
    # A consumer in production that gives no payload must not be overlooked, so it counts as following the contract.
    silent_in_production:
      when: item.production && item.side == 0
      then:
        side: ${{ templates.side_for_silent }}
    as_given: { then: {} }

  widened_sides:
    # A service that a change broke relied on what the changed service did before.
    broken_by_the_change:
      when: conditions.broke_a_service && item.name in inputs.setback.broken
      then:
        side: ${{ templates.relied_on.side }}
        conforms: ${{ templates.relied_on.conforms }}
    as_given: { then: {} }

states:
  place_production:
    table: production_sides
    each: ${{ vars.services }}
    set:
      services: ${{ result }}
    next: widen

  widen:
    table: widened_sides
    each: ${{ vars.services }}
    next:
      third_service_broke:
        when: conditions.broke_a_service
        set:
          services: ${{ result }}
        to: choose
      as_given: { to: choose }
