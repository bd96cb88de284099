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
      # A crash that is suppressed fails nothing, but its file is no more checked for that.
      skipped: >-
        ${{ (templates.that_are('skipped') + templates.that_are('suppressed').filter(d, d.code == 'panic'))
            .map(d, templates.skipped_file(d)) }}
      packages: ${{ templates.packages.filter(one, templates.packages.exists(other, other.path != '.')) }}
      notes: ${{ templates.notes.filter(note, note != '' && inputs.pass != 'lint') }}
  skipped_file:
    params: [d]
    value:
      file: ${{ d.file }}
      reason: ${{ if d.code == 'panic' }}${{ d.source }} crashed on it${{ else }}${{ d.message }}${{ end }}
      remedy: |-
        ${{ if d.standing == 'suppressed' }}
        The settings suppress that.
        ${{ else if d.code == 'panic' }}
        ${{ templates.remedy(d) }}
        ${{ else if d.tool == 'mypy' && d.file.endsWith('.ipynb') }}
        Pin ty or pyright in the settings to check it.
        ${{ else if d.tool == 'mypy' }}
        Mend that, or exclude it in mypy's config.
        ${{ else }}
        Save it as UTF-8, or exclude it.
        ${{ end }}
  notes:
    value:
      - >-
        ${{ if vars.recorded_with != null }}${{ vars.recorded_with }} ran, as it did for the baseline. To change to
        ${{ templates.surveyed.map(one, one.type_checker).distinct().join(' and ') }}, record a new baseline.${{ end }}
      - >-
        ${{ for one in templates.packages.filter(one, one.?stands_in_for != null).slice(0, 1) }}This project uses
        ${{ one.stands_in_for }}, which is not installed. ${{ one.type_checker }} stood in, and may report what
        ${{ one.stands_in_for }} is told to ignore.${{ end }}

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
