# yaml-language-server: $schema=../../../schemas/phase.schema.json
templates:
  stats_row:
    params: [group]
    value:
      code: ${{ group[0].code }}
      tool: ${{ group[0].tool }}
      severity: ${{ group[0].severity }}
      count: ${{ size(group) }}
      suppressed: ${{ size(group.filter(d, d.standing == 'suppressed')) }}
  commonest_first: >-
    ${{ (templates.that_are('shown') + templates.that_are('suppressed'))
        .groupBy(d, d.tool + ' ' + d.code).values().map(group, templates.stats_row(group))
        .sortBy(row, [-row.count, row.code]) }}
  left_out:
    value:
      in_baseline: ${{ size(templates.that_are('known')) }}
      skipped: "${{ templates.that_are('skipped').map(d, {'file': d.file, 'reason': d.message}) }}"

states:
  rank:
    set:
      result: "${{ merge({'stats': templates.commonest_first}, templates.left_out) }}"
    next: report

  sum_up:
    set:
      result: "${{ merge(vars.result, templates.left_out, {'watch': vars.watch}) }}"
    next: report

  report:
    call: render-triage
    with:
      block: ${{ templates.block }}
      totals: ${{ vars.totals }}
      format: ${{ inputs.format }}
      plan_mode: ${{ inputs.plan_mode }}
      tools: ${{ templates.tools }}
      settings_path: ${{ vars.project.settings.path }}
      prefix: ${{ vars.project.prefix }}
    next:
      errors_remain: { when: vars.totals.error > 0, to: errors_remain }
      files_skipped: { when: size(templates.that_are('skipped')) > 0, to: incomplete }
      no_errors: { to: no_errors }
