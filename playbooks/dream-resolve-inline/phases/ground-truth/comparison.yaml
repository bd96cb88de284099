# yaml-language-server: $schema=../../../../schemas/phase.schema.json
vars:
  verdicts: {} # By service.
  quotation: "" # The passage that the agent's assessment rests on.
  assessments: 0

schema:
  vars: { verdicts: map<ContractVerdict> }

conditions:
  payloads_conflict: steps.compare.payloads.exists(p, !p.conforms || p.side > 1)

templates:
  with_payload: ${{ inputs.conflict.services.filter(s, s.has_payload) }}
  # Words count for a service with no payload, and for all when the payloads show nothing wrong.
  in_words: >-
    ${{ inputs.conflict.services.map(s, merge(s, {'assertion': trim(templates.account(s))}))
    .filter(s, s.assertion != '' && !(s.has_payload && conditions.payloads_conflict)) }}
  # A payload that could not be checked, as against protobuf or GraphQL, is assessed with the words.
  account:
    params: [s]
    text: |-
      ${{ s.assertion }}
      ${{ if s.has_payload && size(steps.compare.payloads) == 0 }}
      Its payload is ${{ toJson(s.observed) }}
      ${{ end }}
  prompt: { file: ../../prompts/conflict-assess.md }
  assessed: ${{ steps.assess.outputs.reply.services }}
  # The agent has no say on a service that it was not asked about.
  assessed_verdicts: >-
    ${{ templates.assessed.filter(a, templates.in_words.exists(s, s.name == a.name))
    .map(a, {a.name: {'conforms': a.conforms, 'side': a.side}}) }}
  # A quotation need not repeat the contract's emphasis or line breaks.
  plain:
    params: [text]
    text: ${{ trim(text.replaceMatches('[*`]', '').replaceMatches('\\s+', ' ')) }}

states:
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
          verdicts: ${{ merge([vars.verdicts] + templates.assessed_verdicts) }}
        to: find_conflict

  reject_assessment:
    say: ${{ vars.reason }}
    next:
      again: { when: vars.assessments < policy.max_assessments, to: assess }
      spent: { to: unknown }
