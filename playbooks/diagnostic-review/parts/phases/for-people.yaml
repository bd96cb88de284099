# yaml-language-server: $schema=../../../../schemas/phase.schema.json
states:
  by_file:
    outcome: rendered
    outputs:
      text: ${{ templates.around(templates.by_code + templates.by_kind_of_type_error + templates.by_file) }}
      document: null
  by_category:
    outcome: rendered
    outputs: { text: "${{ templates.around(templates.by_category) }}", document: null }
  as_table:
    outcome: rendered
    outputs: { text: "${{ templates.around(templates.stats) }}", document: null }

# A part of the text begins with its own line breaks, so one that is empty leaves no gap.
templates:
  around:
    params: [body]
    text: |-
      ${{ templates.headline }}${{ templates.packages }}${{ body }}
      ${{ if templates.footnotes != '' }}
      ${{ templates.footnotes }}
      ${{ end }}

  # ── The head ───────────────────────────────────────────────────────────────────────────────────────────────────────
  headline: >-
    ${{ inputs.tools.join(', ').replaceMatches(', (?=[^,]*$)', ' and ') }}: ${{ templates.errors }}, ${{ plural(inputs.totals.warning, 'warning') }},
    ${{ inputs.totals.info }} info, ${{ plural(inputs.totals.hint, 'hint') }} (tier: ${{ inputs.block.project_tier }})
  packages: >-
    ${{ for one in inputs.block.?packages.orValue([]) }}${{ '\n  ' + one.path }}: ${{ one.tier }}, ${{ one.type_checker }}${{
    if one.python_version != '' }}, Python ${{ one.python_version }}${{ end }}${{ end }}
  by_code: >-
    ${{ templates.ranking('By code: ', templates.findings.filter(f, f.code != '').countBy(f, f.code), policy.top_codes) }}
  by_kind_of_type_error: "${{ templates.ranking('Type checker: ', templates.type_findings.countBy(f, f.category), 6) }}"
  ranking:
    params: [label, counts, most]
    text: |-
      ${{ if size(counts) > 1 }}

      ${{ label }}${{ templates.commonest(counts).slice(0, most).join(', ') }}${{ if size(counts) > most }}, …${{ end }}
      ${{ end }}
  commonest:
    params: [counts]
    text: ${{ counts.sortBy(name, [-counts[name], name]).map(name, name + ' ' + string(counts[name])) }}

  # ── The body ───────────────────────────────────────────────────────────────────────────────────────────────────────
  by_file: |-

    ${{ for group in templates.findings.groupBy(f, ' ' + f.file).values() }}

    ${{ group[0].file }}
    ${{ for f in group }}
    ${{ templates.line(f, templates.place(f)) }}
    ${{ end }}
    ${{ end }}

  by_category: |-

    ${{ for group in templates.categories }}

    ${{ group[0].category }} (${{ size(group) }})
    ${{ for f in group }}
    ${{ templates.line(f, f.file + ':' + templates.place(f)) }}
    ${{ end }}
    ${{ end }}
  # The largest first, and `other` last.
  categories: >-
    ${{ templates.type_findings.groupBy(f, f.category).values().sortBy(group, [group[0].category == 'other', -size(group)]) }}

  line:
    params: [f, place]
    text: |2-
        ${{ place.pad(7) }} ${{ f.severity.pad(7) }} ${{ f.code }}  ${{ f.message }}${{
          if f.scope.name != null }} (in ${{ f.scope.name }})${{ end }}
      ${{ if f.suggested_fix != null }}
                → ${{ f.suggested_fix }}
      ${{ end }}

  stats: |-
    ${{ if size(inputs.block.stats) > 0 }}


    ${{ cel.bind(width, max(inputs.block.stats.map(row, size(row.code))),
        inputs.block.stats.map(row, templates.stats_line(row, width)).join('\n')) }}
    ${{ end }}
  stats_line:
    params: [row, width]
    text: |-
      ${{ if row.suppressed > 0 }}
      ${{ row.count.pad(6, ' ') }}  ${{ row.code.pad(width) }}  ${{ row.severity.pad(7) }}  ${{ row.suppressed }} [suppressed]
      ${{ else }}
      ${{ row.count.pad(6, ' ') }}  ${{ row.code.pad(width) }}  ${{ row.severity }}
      ${{ end }}

  # ── The foot ───────────────────────────────────────────────────────────────────────────────────────────────────────
  footnotes: |-

    ${{ for note in templates.notes.filter(note, note != '') }}
    ${{ note }}
    ${{ end }}
  notes:
    value:
      - |-
        ${{ if inputs.totals.suppressed > 0 }}
        ${{ plural(inputs.totals.suppressed, 'finding') }} suppressed by ${{ inputs.settings_path }}.
        ${{ end }}
      - |-
        ${{ if inputs.block.in_baseline > 0 }}
        ${{ plural(inputs.block.in_baseline, 'finding') }} already in the baseline.
        ${{ end }}
      - |-
        ${{ for one in inputs.block.skipped }}
        ${{ one.file }} was not checked, as ${{ one.reason }}. ${{ one.?remedy.orValue('Save it as UTF-8, or exclude it.') }}
        ${{ end }}
      - ${{ inputs.block.?notes.orValue([]).join('\n') }}
      - >-
        ${{ if conditions.coverage_gap }}ty has a coverage gap in this project: with Pydantic, Django or SQLAlchemy
        it may miss real errors and report some that are not.${{ end }}
      - ${{ if templates.crossed != '' }}${{ templates.watch_note }}${{ end }}
      - ${{ steps.choose_tone.advice }}

  watch_note: Watch threshold crossed (${{ templates.crossed }}). ${{ templates.about_the_fixer }}
  crossed: >-
    ${{ inputs.block.?watch.crossed.orValue([])
        .map(c, c.severity + ' ' + string(c.count) + ' ≥ ' + string(c.threshold)).join(', ') }}
  about_the_fixer: |-
    ${{ if inputs.block.watch.dispatched }}
    health-fix ran, and ended in "${{ inputs.block.watch.fixer.outcome }}".
    ${{ for path in inputs.block.watch.fixer.?set_aside.orValue([]) }}
    A change that needs review was set aside: ${{ path }}
    ${{ end }}
    ${{ else if inputs.block.watch.would_have_dispatched }}
    Outside plan mode it would have dispatched health-fix.
    ${{ else if inputs.plan_mode }}
    Outside plan mode, with --dispatch, it would have dispatched health-fix.
    ${{ else }}
    --dispatch would call health-fix.
    ${{ end }}
