# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-ground-truth
format: 1
internal: true
description: Finds the locked contract, and works out how each service stands to it.

inputs:
  brain: { type: string, required: true, description: The brain's folder. }
  contracts: { type: array, items: { type: string }, required: true, description: Globs for its contracts. }
  conflict: { type: object, required: true, description: What contract.conflict gave. }

policy:
  # A regular expression for a status line that means locked.
  locked: '(?i)^\W*locked\b'
  # How often the agent may assess a conflict that is given in words.
  max_assessments: 2
  # The fewest characters that count as a quotation.
  min_quotation: 12

vars:
  status: ""
  # By service: conforms, side, deltas, disagreements and other_version. Those that agree have the same side.
  verdicts: {}
  quotation: ""
  assessments: 0
  reason: ""

conditions:
  payloads_conflict: steps.compare.payloads.exists(p, !p.conforms || p.side > 1)
  sides_conflict: values(vars.verdicts).exists(v, !v.conforms) || size(distinct(values(vars.verdicts).map(v, v.side))) > 1

templates:
  contract: ${{ inputs.conflict.contract }}
  with_payload: ${{ inputs.conflict.services.filter(s, s.has_payload) }}
  # Words count for a service with no payload, and for all when the payloads show nothing wrong.
  in_words: ${{ inputs.conflict.services.filter(s, s.assertion != '' && !(s.has_payload && conditions.payloads_conflict)) }}
  assessed: ${{ steps.assess.outputs.reply.services }}
  plain: { params: [text], text: "${{ trim(text.replaceMatches('[*`]', '').replaceMatches('\\\\s+', ' ')) }}" }
  prompt: { file: ../prompts/conflict-assess.md }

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
  delta:
    params: [d]
    text: "${{ d.path }} is ${{ d.kind }} (expected ${{ d.expected }}, found ${{ d.found }})${{ d.breaks ? '' : ', which is allowed' }}"
  findings:
    params: [s]
    text: >-
      ${{ s.deltas.map(d, s.name + ': ' + templates.delta(d))
      + s.disagreements.map(d, s.conforms && templates.first.conforms, s.name + ', against ' + templates.first.name + ': ' + templates.delta(d)) }}
  first: ${{ templates.services.filter(s, s.has_payload)[0] }}
  verdict:
    params: [s]
    text: >-
      ${{ s.name }} ${{ s.side == 0 ? 'gives nothing to check' : s.conforms ? 'conforms' : 'does not conform'
      }}${{ s.other_version == '' ? '' : ', and matches ' + s.other_version }}
  deltas: ${{ flatten(templates.services.map(s, templates.findings(s))) }}
  summary: |-
    Contract: ${{ trim(templates.contract + ' ' + steps.compare.at) }} (${{ vars.status }})
    ${{ (templates.services.map(s, templates.verdict(s)) + templates.deltas).map(line, '  ' + line).join('\n') }}

tables:
  conforming_service:
    different_versions:
      when: item.a.conforms && item.b.other_version != '' || item.b.conforms && item.a.other_version != ''
      then: { name: both-different-versions }
    both: { when: item.a.conforms && item.b.conforms, then: { name: both } }
    only_a: { when: item.a.conforms, then: { name: A } }
    only_b: { when: item.b.conforms, then: { name: B } }
    neither: { then: { name: neither } }

start: read_contract
states:
  read_contract:
    do: brain.read
    with:
      brain: ${{ inputs.brain }}
      path: ${{ templates.contract }}
    set:
      status: ${{ result.status }}
    next:
      missing: { when: "!result.exists", to: list_contracts }
      no_status_of_its_own: { when: result.status == '', to: read_spec }
      has_status: { to: check_lock }

  list_contracts:
    do: brain.contracts
    with:
      brain: ${{ inputs.brain }}
      globs: ${{ inputs.contracts }}
    set:
      reason: >-
        There is no locked contract: the brain has no ${{ templates.contract }}.
        ${{ size(result.paths) == 0 ? 'It has no contracts.' : 'It has ' + result.paths.join(', ').truncate(1000) + '.' }}
    next: unknown

  read_spec:
    do: brain.read
    with:
      brain: ${{ inputs.brain }}
      path: prds/${{ inputs.conflict.task_id }}/shared-dev-spec.md
    set:
      status: ${{ result.status }}
    next: check_lock

  check_lock:
    next:
      locked: { when: vars.status.matches(policy.locked), to: compare }
      spec_not_locked:
        when: has(steps.read_spec)
        set:
          reason: >-
            There is no locked contract: ${{ templates.contract }} has no status, and there is no locked
            prds/${{ inputs.conflict.task_id }}/shared-dev-spec.md.
        to: unknown
      not_locked:
        set:
          reason: 'There is no locked contract: the status of ${{ templates.contract }} is "${{ vars.status }}".'
        to: unknown

  compare:
    do: contract.compare
    with:
      brain: ${{ inputs.brain }}
      path: ${{ templates.contract }}
      text: ${{ steps.read_contract.text }}
      at: ${{ inputs.conflict.at }}
      payloads: "${{ templates.with_payload.map(s, {'name': s.name, 'observed': s.observed}) }}"
    set:
      verdicts: "${{ merge(result.payloads.map(p, {p.name: p})) }}"
    next:
      computed: { when: size(templates.in_words) == 0, to: find_conflict }
      words_in_a_dry_run: { when: run.dry_run, to: unassessed }
      words: { to: assess }

  assess:
    call: dream-resolve-inline-ask
    with:
      brain: ${{ inputs.brain }}
      task: assess-conflict
      prompt: ${{ templates.prompt }}
      reply_schema:
        type: object
        required: [quotation, services]
        properties:
          quotation: { type: string }
          services:
            type: array
            items:
              type: object
              required: [name, conforms, side]
              properties: { name: { type: string }, conforms: { type: boolean }, side: { type: integer, minimum: 1 } }
    set:
      assessments: ${{ vars.assessments + 1 }}
      quotation: ${{ templates.plain(result.outputs.reply.?quotation.orValue('')) }}
    next:
      no_answer:
        when: result.outcome != 'answered'
        set:
          reason: ${{ result.outputs.reason }}
        to: reject_assessment
      quotation_too_short:
        when: size(vars.quotation) < policy.min_quotation
        set: { reason: The assessment quotes too little of the contract to show anything. }
        to: reject_assessment
      quotation_not_in_contract:
        when: "!templates.plain(steps.read_contract.text).contains(vars.quotation)"
        set:
          reason: The assessment quotes "${{ vars.quotation.truncate(200) }}", which is not in ${{ templates.contract }}.
        to: reject_assessment
      service_left_out:
        when: templates.in_words.exists(s, !templates.assessed.exists(a, a.name == s.name))
        set:
          reason: The assessment must cover each of ${{ templates.in_words.map(s, s.name).join(', ') }}.
        to: reject_assessment
      quoted:
        set:
          verdicts: >-
            ${{ merge([vars.verdicts] + templates.assessed.map(a, templates.in_words.exists(s, s.name == a.name),
            {a.name: {'conforms': a.conforms, 'side': a.side}})) }}
        to: find_conflict

  reject_assessment:
    say: ${{ vars.reason }}
    next:
      again: { when: vars.assessments < policy.max_assessments, to: assess }
      spent: { to: unknown }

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
      dry_run: { when: run.dry_run, to: established }
      real_run:
        say: ${{ templates.summary }}
        to: established

  established:
    outcome: established
    outputs:
      text: ${{ steps.read_contract.text }}
      status: ${{ vars.status }}
      locked: ${{ vars.status.matches(policy.locked) }}
      has_status: ${{ !has(steps.read_spec) }}
      uncommitted: ${{ steps.read_contract.uncommitted }}
      at: ${{ steps.compare.at }}
      next_version: ${{ steps.compare.next_version }}
      says: "${{ vars.quotation != '' ? vars.quotation : trim(steps.compare.at + ' { ' + steps.compare.fields.join(', ') + ' }') }}"
      conforming_service: ${{ steps.name_conformer.name }}
      services: ${{ templates.services }}
      standings: ${{ templates.services.map(s, templates.standing(s)) }}
      deltas: ${{ templates.deltas }}
      summary: ${{ templates.summary }}
  unassessed:
    outcome: unassessed
  unknown:
    outcome: unknown
    exit: 1
    outputs:
      reason: ${{ vars.reason }}

invariants:
  only-a-locked-contract-is-truth: { before: [compare, established], require: check_lock.locked }
  an-assessment-must-quote: { before: established, require: [compare.computed, assess.quoted] }
