# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  explain:
    call: explain-code
    with:
      code: ${{ inputs.code }}
      type_checkers: ${{ templates.type_checkers }}
    next:
      explained:
        when: result.outcome == 'explained'
        set:
          result:
            explanation: "${{ merge(result.outputs, {'suggested_fix': policy.fixes[?result.outputs.code]}) }}"
        to: explained
      unknown: { to: unknown_code }

  unknown_code:
    outcome: error
    say: |-
      ${{ steps.explain.outputs.tool }} has no rule "${{ inputs.code }}".
      ${{ steps.explain.outputs.hint }}
