# yaml-language-server: $schema=../../../../schemas/phase.schema.json
conditions:
  sides_conflict: values(vars.verdicts).exists(v, !v.conforms) || size(distinct(values(vars.verdicts).map(v, v.side))) > 1

templates:
  # A consumer that says nothing is taken to follow the contract, and is on no side.
  silent: { value: { conforms: true, side: 0, deltas: [], disagreements: [], other_version: "" } }
  services: ${{ inputs.conflict.services.map(s, merge(s, templates.silent, vars.verdicts[?s.name].orValue({}))) }}

  # All that the strategy's rules may see. Versions, commits, logs and tests are left out on purpose.
  standing:
    params: [s]
    value:
      name: ${{ s.name }}
      consumer: ${{ s.consumer }}
      conforms: ${{ s.conforms }}
      side: ${{ s.side }}
      other_version: ${{ s.other_version }}
      production: ${{ s.production }}
      cycle: ${{ s.cycle }}
      stored_data: ${{ s.stored_data }}
      performance_note: ${{ s.performance_note }}
      improvement: ${{ s.improvement }}

  # The same in words, for people, the agent and the record.
  summary: |-
    Contract: ${{ trim(templates.contract + ' ' + steps.compare.at) }} (${{ vars.status }})
      ${{ for service in templates.services }}
      ${{ templates.verdict(service) }}
      ${{ end }}
      ${{ for delta in templates.deltas }}
      ${{ delta }}
      ${{ end }}
  verdict:
    params: [s]
    text: >-
      ${{ s.name }} ${{ if s.side == 0 }}gives nothing to check${{ else if s.conforms }}conforms${{ else }}does not
      conform${{ end }}${{ if s.other_version != '' }}, and matches ${{ s.other_version }}${{ end }}
  shape: "${{ steps.compare.at }} { ${{ steps.compare.fields.join(', ') }} }"

  deltas: ${{ flatten(templates.services.map(s, templates.findings(s))) }}
  # Where two conform, the contract shows no difference, so one is held against the other.
  findings:
    params: [s]
    value: >-
      ${{ s.deltas.map(d, s.name + ': ' + templates.delta(d))
      + s.disagreements.filter(d, s.conforms && templates.first.conforms)
      .map(d, s.name + ', against ' + templates.first.name + ': ' + templates.delta(d)) }}
  first: ${{ templates.services.filter(s, s.has_payload)[0] }}
  delta:
    params: [d]
    text: >-
      ${{ d.path }} is ${{ d.kind }}
      (expected ${{ d.expected }}, found ${{ d.found }})${{ if !d.breaks }}, which is allowed${{ end }}

tables:
  conforming_service:
    different_versions:
      when: (item.a.conforms && item.b.other_version != '') || (item.b.conforms && item.a.other_version != '')
      then: { name: both-different-versions }
    both: { when: item.a.conforms && item.b.conforms, then: { name: both } }
    only_a: { when: item.a.conforms, then: { name: A } }
    only_b: { when: item.b.conforms, then: { name: B } }
    neither: { then: { name: neither } }

states:
  find_conflict:
    next:
      found: { when: conditions.sides_conflict, to: name_conformer }
      none:
        set:
          reason: >-
            Every service conforms to ${{ templates.contract }} and agrees with the others, so the conflict file shows no
            conflict. Give the payloads that differ, or an assertion in words.
        to: unknown

  name_conformer:
    table: conforming_service
    item:
      a: ${{ templates.services[0] }}
      b: ${{ templates.services[1] }}
    next:
      # A dry run ends with the summary, so it is not said twice.
      dry_run: { when: run.dry_run, to: established }
      real_run:
        say: ${{ trim(templates.summary) }}
        to: established
