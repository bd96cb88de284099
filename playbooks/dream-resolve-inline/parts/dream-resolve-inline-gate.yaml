# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-gate
format: 1
internal: true
description: Checks the nine things that must be true before a conflict counts as resolved.

inputs:
  brain: { type: string, required: true, description: The brain's folder. }
  services: { type: array, required: true, description: The services that contract.conflict gave. }
  truth: { type: object, required: true, description: What dream-resolve-inline-ground-truth gave. }
  decision: { type: object, required: true, description: What dream-resolve-inline-record gave. }
  eval_passed: { type: boolean, required: true, description: Whether the eval passed on the code as it is. }

templates:
  resolution: ${{ inputs.decision.record.resolution }}
  weighed: ${{ distinct(inputs.decision.record.analysis.counterfactuals.map(c, c.strategy)) }}
  cited: { params: [type], text: "${{ templates.resolution.evidence.map(e, e.type == type, e.reference) }}" }
  items:
    value:
      - name: Ground truth established
        met: ${{ inputs.truth.locked }}
        fact: ${{ inputs.truth.status }}
      - name: Both services compared with it
        met: ${{ inputs.truth.standings.all(s, s.consumer || s.side > 0) }}
        fact: "conforming: ${{ inputs.truth.conforming_service }}"
      - name: Evidence collected
        met: >-
          ${{ size(templates.cited('eval-output')) > 0
          && inputs.services.all(s, s.logs == '' || s.logs in templates.cited('service-log'))
          && inputs.services.all(s, s.path == '' || templates.cited('commit-history').exists(r, r.startsWith(s.name))) }}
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
        fact: ${{ (steps.read_record.faults + [inputs.decision.conflict_id])[0] }}
      - name: Brain record committed
        met: ${{ steps.read_record.committed && steps.read_record.decision_id == inputs.decision.id }}
        fact: ${{ inputs.decision.path }}
      - name: Eval passes
        met: ${{ inputs.eval_passed }}
        fact: after the last change
  unmet: ${{ templates.items.map(i, !i.met, i.name) }}
  checklist: "${{ templates.items.map(i, (i.met ? '[x] ' : '[ ] ') + i.name + ' (' + i.fact + ')').join('\\n') }}"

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
        say: ${{ templates.checklist }}
        to: unmet

  met:
    outcome: met
    outputs:
      checklist: ${{ templates.checklist }}
  unmet:
    outcome: unmet
    exit: 1
    outputs:
      reason: "The hard gate is not met: ${{ templates.unmet.join('; ') }}."
