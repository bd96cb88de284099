# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  configure:
    call: propose-settings
    with:
      project: ${{ vars.project }}
      tier: ${{ inputs.?tier }}
    set:
      result: ${{ result.outputs }}
    next: change_settings

  curate:
    call: curate-suppressions
    with:
      diagnostics: ${{ steps.filter }}
      tools: ${{ templates.tools }}
      suppressions: ${{ vars.project.suppressions.values().flatten() }}
    set:
      result: ${{ result.outputs }}
    next: change_settings

  change_settings:
    call: change-settings
    with:
      proposals: ${{ vars.result.proposals }}
      "yes": ${{ inputs.yes }}
      plan_mode: ${{ inputs.plan_mode }}
    set:
      result: "${{ merge(vars.result, {'proposals': result.outputs.proposals}) }}"
    next: survey_again

  # The block's header tells of the settings as they now are.
  survey_again:
    call: survey-python
    set:
      project: ${{ result.outputs }}
    next: settled
