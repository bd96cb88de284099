# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-gate
format: 1
internal: true
description: Checks the nine things that must be true before a conflict counts as resolved.

inputs:
  brain: string! # The brain's folder.
  services: list<ConflictService>! # Those that disagree, and then the consumers.
  truth: GroundTruth! # The locked contract, and how each service stands to it.
  decision: RecordedDecision! # The decision, as it was committed.
  eval_passed: boolean! # Whether the eval passed on the code as it is.

conditions:
  eval_is_cited: size(templates.cited('eval-output')) > 0
  logs_are_cited: inputs.services.all(s, s.logs == '' || s.logs in templates.cited('service-log'))
  history_is_cited: inputs.services.all(s, s.path == '' || s.name in templates.with_history)

templates:
  resolution: ${{ inputs.decision.record.resolution }}
  weighed: ${{ distinct(inputs.decision.record.analysis.counterfactuals.map(c, c.strategy)) }}
  cited: { params: [type], value: "${{ templates.resolution.evidence.filter(e, e.type == type).map(e, e.reference) }}" }
  # A reference is a service's name, and `@` and a commit if one was found.
  with_history: ${{ templates.cited('commit-history').map(r, r.replaceMatches('@[0-9a-f]+$', '')) }}

  items:
    value:
      - name: Ground truth established
        met: ${{ inputs.truth.locked }}
        fact: ${{ inputs.truth.status }}
      - name: Both services compared with it
        met: ${{ inputs.truth.standings.all(s, s.consumer || s.side > 0) }}
        fact: "conforming: ${{ inputs.truth.conforming_service }}"
      - name: Evidence collected
        met: ${{ conditions.eval_is_cited && conditions.logs_are_cited && conditions.history_is_cited }}
        fact: eval output, ${{ plural(size(templates.cited('service-log')), 'log') }}, commit history
      - name: Counterfactuals for at least two strategies
        met: ${{ size(templates.weighed) >= 2 }}
        fact: ${{ templates.weighed.join(', ') }}
      - name: Strategy justified
        met: ${{ trim(templates.resolution.justification) != '' }}
        fact: ${{ templates.resolution.chosen_strategy }}
      - name: All affected services identified
        met: ${{ inputs.services.all(s, s.name in templates.resolution.affected_services) }}
        fact: ${{ templates.resolution.affected_services.join(', ') }}
      - name: Resolution written in the structured format
        met: ${{ size(steps.read_record.faults) == 0 }}
        fact: ${{ steps.read_record.faults[?0].orValue(inputs.decision.conflict_id) }}
      - name: Brain record committed
        met: ${{ steps.read_record.committed && steps.read_record.decision_id == inputs.decision.id }}
        fact: ${{ inputs.decision.path }}
      - name: Eval passes
        met: ${{ inputs.eval_passed }}
        fact: after the last change

  unmet: ${{ templates.items.filter(check, !check.met).map(check, check.name) }}
  checklist: |-
    ${{ for check in templates.items }}
    ${{ if check.met }}[x]${{ else }}[ ]${{ end }} ${{ check.name }} (${{ check.fact }})
    ${{ end }}

start: read_record
states:
  read_record:
    do: brain.verify
    with:
      brain: ${{ inputs.brain }}
      path: ${{ inputs.decision.path }}
    next:
      all_met: { when: size(templates.unmet) == 0, to: met }
      some_unmet:
        say: ${{ trim(templates.checklist) }}
        to: unmet

  met:
    outcome: met
    outputs:
      checklist: ${{ trim(templates.checklist) }}

  unmet:
    outcome: unmet
    exit: 1
    outputs:
      reason: "The hard gate is not met: ${{ templates.unmet.join('; ') }}."
