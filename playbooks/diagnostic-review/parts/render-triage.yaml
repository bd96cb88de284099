# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: render-triage
format: 1
internal: true
description: Words a triage block for people, or writes it as YAML, as SARIF or as GitHub annotations.

inputs:
  block: { type: object, required: true, description: The triage block. }
  totals: { type: object, required: true, description: The counts by severity. }
  format: { enum: [text, yaml, sarif, github], default: text, description: What to write. }
  plan_mode: { type: boolean, default: false, description: Word the summary as advice. }
  tools: { type: array, items: { type: string }, required: true, description: The checkers that ran. }
  settings_path: { type: string, default: the settings, description: Where the suppressions are. }
  prefix: { type: string, default: "", description: "The project's folder in its repository, for SARIF and GitHub." }

policy:
  # How many of the commonest codes the summary names.
  top_codes: 8
  # What each severity is called in SARIF.
  sarif_levels: { error: error, warning: warning, info: note, hint: note }
  # What each severity is called in GitHub's annotations.
  github_levels: { error: error, warning: warning, info: notice, hint: notice }

vars:
  written: ""

tables:
  # The last line of the summary.
  tones:
    nothing_to_do:
      when: item.errors == 0
      then: { advice: "" }
    planning:
      when: inputs.plan_mode
      then: { advice: "You have ${{ templates.errors }}. Consider whether that affects the plan you are designing." }
    unsure:
      when: conditions.coverage_gap && item.type_errors > 0
      then: { advice: "${{ templates.errors }} may be worth a look." }
    direct:
      then: { advice: "Fix the ${{ templates.errors }}." }

conditions:
  coverage_gap: inputs.block.ty_coverage_gap && 'ty' in inputs.tools

templates:
  findings: ${{ inputs.block.?findings.orValue([]) }}
  errors: ${{ plural(inputs.totals.error, 'error') }}

  # ── For people ─────────────────────────────────────────────────────────────────────────────────────────────────────
  headline: >-
    ${{ inputs.tools.join(' and ') }}: ${{ templates.errors }}, ${{ plural(inputs.totals.warning, 'warning') }},
    ${{ inputs.totals.info }} info, ${{ plural(inputs.totals.hint, 'hint') }} (tier: ${{ inputs.block.project_tier }})
  ranking:
    params: [label, counts, most]
    text: >-
      ${{ size(counts) < 2 ? '' : '\n' + label + counts.sortBy(name, [-counts[name], name]).slice(0, most)
      .map(name, name + ' ' + string(counts[name])).join(', ') + (size(counts) > most ? ', …' : '') }}
  by_code: "${{ templates.ranking('By code: ', templates.findings.filter(f, f.code != '').countBy(f, f.code), policy.top_codes) }}"
  type_findings: ${{ templates.findings.filter(f, f.category != null) }}
  place: { params: [f], text: "${{ f.cell == null ? '' : 'cell ' + string(f.cell) + ':' }}${{ f.line }}:${{ f.column }}" }
  line:
    params: [f, place]
    text: >-
      ${{ '  ' + place.pad(7) }} ${{ f.severity.pad(7) }} ${{ f.code }}  ${{ f.message }}${{
      f.scope.name == null ? '' : ' (in ' + f.scope.name + ')' }}${{
      f.suggested_fix == null ? '' : '\n          → ' + f.suggested_fix }}
  by_file: >-
    ${{ templates.findings.groupBy(f, ' ' + f.file).values().map(group,
    '\n\n' + group[0].file + '\n' + group.map(f, templates.line(f, templates.place(f))).join('\n')).join('') }}
  by_category: >-
    ${{ templates.type_findings.groupBy(f, f.category).values().sortBy(group, [group[0].category == 'other', -size(group)]).map(group,
    '\n\n' + group[0].category + ' (' + string(size(group)) + ')\n'
    + group.map(f, templates.line(f, f.file + ':' + templates.place(f))).join('\n')).join('') }}
  stats_line:
    params: [row, width]
    text: >-
      ${{ row.count.pad(6, ' ') }}  ${{ row.code.pad(width) }}  ${{ row.suppressed == 0 ? row.severity
      : row.severity.pad(7) + '  ' + string(row.suppressed) + ' [suppressed]' }}
  stats: >-
    ${{ cel.bind(rows, inputs.block.stats, cel.bind(width, max([0] + rows.map(row, size(row.code))),
    (size(rows) == 0 ? '' : '\n') + rows.map(row, '\n' + templates.stats_line(row, width)).join(''))) }}

  crossed: >-
    ${{ inputs.block.?watch.crossed.orValue([]).map(c, c.severity + ' ' + string(c.count) + ' ≥ ' + string(c.threshold)).join(', ') }}
  watch_note: >-
    Watch threshold crossed (${{ templates.crossed }}).
    ${{ inputs.block.watch.dispatched ? 'health-fix ran, and ended in "' + inputs.block.watch.fixer.outcome + '".'
      + inputs.block.watch.fixer.?set_aside.orValue([]).map(path, '\nA change that needs review was set aside: ' + path).join('')
    : inputs.block.watch.would_have_dispatched ? 'Outside plan mode it would have dispatched health-fix.'
    : inputs.plan_mode ? 'Outside plan mode, with --dispatch, it would have dispatched health-fix.'
    : '--dispatch would call health-fix.' }}
  notes:
    value:
      - "${{ inputs.totals.suppressed == 0 ? '' : plural(inputs.totals.suppressed, 'finding') + ' suppressed by ' + inputs.settings_path + '.' }}"
      - "${{ inputs.block.in_baseline == 0 ? '' : plural(inputs.block.in_baseline, 'finding') + ' already in the baseline.' }}"
      - ${{ inputs.block.skipped.map(one, one.file + ' was not checked, as ' + one.reason + '. Save it as UTF-8, or exclude it.').join('\n') }}
      - >-
        ${{ !conditions.coverage_gap ? '' : 'ty has a coverage gap in this project: with Pydantic, Django or SQLAlchemy '
        + 'it may miss real errors and report some that are not.' }}
      - "${{ templates.crossed == '' ? '' : templates.watch_note }}"
      - ${{ steps.choose_tone.advice }}
  footnotes: ${{ templates.notes.map(note, note != '', '\n' + note).join('') }}
  around: { params: [body], text: "${{ templates.headline + body + (templates.footnotes == '' ? '' : '\\n' + templates.footnotes) }}" }

  # ── For overrides ──────────────────────────────────────────────────────────────────────────────────────────────────
  # `check.write` writes SARIF and annotations. An override may change or call the templates from here on, so under one
  # they write the same documents in its place. They also do in a scenario, where no action runs.
  # A notebook's lines count within a cell, and mean nothing to a reader of the file.
  on_a_line: { params: [f], text: "${{ f.line > 0 && f.cell == null }}" }
  full_message:
    params: [f]
    text: "${{ f.cell == null ? '' : templates.place(f) + ': ' }}${{ f.message }}${{ f.suggested_fix == null ? '' : '\\n' + f.suggested_fix }}"
  rule_id: { params: [f], text: "${{ f.code == '' ? f.tool : f.code }}" }
  region:
    params: [f]
    text: >-
      ${{ merge({'startLine': f.line, 'startColumn': max(f.column, 1)},
      f.end_line == null ? {} : {'endLine': f.end_line, 'endColumn': max(f.end_column, 1)}) }}
  location:
    params: [f]
    text: >-
      ${{ merge({'artifactLocation': {'uri': urlPath(inputs.prefix + f.file), 'uriBaseId': '%SRCROOT%'}},
      templates.on_a_line(f) ? {'region': templates.region(f)} : {}) }}
  sarif_result:
    params: [f]
    value:
      ruleId: ${{ templates.rule_id(f) }}
      level: ${{ policy.sarif_levels[f.severity] }}
      message: { text: "${{ templates.full_message(f) }}" }
      locations: [{ physicalLocation: "${{ templates.location(f) }}" }]
      partialFingerprints: { fixbook/v1: "${{ f.fingerprint }}" }
  sarif_run:
    params: [tool, findings]
    value:
      tool:
        driver:
          name: ${{ tool }}
          rules: "${{ findings.map(f, templates.rule_id(f)).distinct().sort().map(id, {'id': id}) }}"
      columnKind: "${{ tool == 'pyright' ? 'utf16CodeUnits' : 'unicodeCodePoints' }}"
      results: ${{ findings.map(f, templates.sarif_result(f)) }}
  sarif:
    value:
      $schema: https://json.schemastore.org/sarif-2.1.0.json
      version: 2.1.0
      runs: >-
        ${{ distinct(inputs.tools + templates.findings.map(f, f.tool))
        .map(tool, templates.sarif_run(tool, templates.findings.filter(f, f.tool == tool))) }}

  escaped: { params: [text], text: "${{ text.replace('%', '%25').replace('\\r', '%0D').replace('\\n', '%0A') }}" }
  property: { params: [text], text: "${{ templates.escaped(text).replace(':', '%3A').replace(',', '%2C') }}" }
  # GitHub takes columns only for a range within one line.
  span:
    params: [f]
    text: >-
      ,line=${{ f.line }}${{ f.end_line.orValue(f.line) > f.line ? ',endLine=' + string(f.end_line)
      : ',col=' + string(f.column) + (f.end_column == null ? '' : ',endColumn=' + string(f.end_column)) }}
  annotation:
    params: [f]
    text: >-
      ::${{ policy.github_levels[f.severity] }} file=${{ templates.property(inputs.prefix + f.file) }}${{
      templates.on_a_line(f) ? templates.span(f) : '' }},title=${{ templates.property(trim(f.tool + ' ' + f.code))
      }}::${{ templates.escaped(templates.full_message(f)) }}

start: choose_tone
states:
  choose_tone:
    table: tones
    item:
      errors: ${{ inputs.totals.error }}
      type_errors: ${{ size(templates.type_findings.filter(f, f.severity == 'error')) }}
    next:
      yaml: { when: inputs.format == 'yaml', to: as_yaml }
      sarif: { when: inputs.format == 'sarif', to: write_sarif }
      github: { when: inputs.format == 'github', to: write_annotations }
      ranked: { when: inputs.block.pass == 'stats', to: as_table }
      by_category: { when: inputs.block.pass == 'typecheck', to: by_category }
      by_file: { to: by_file }

  write_sarif:
    do: check.write
    with:
      format: sarif
      tools: ${{ inputs.tools }}
      findings: "${{ run.overridden ? [] : templates.findings }}"
      levels: ${{ policy.sarif_levels }}
      prefix: ${{ inputs.prefix }}
    set: { written: "${{ run.overridden ? '' : result.text }}" }
    next: as_sarif
  write_annotations:
    do: check.write
    with:
      format: github
      findings: "${{ run.overridden ? [] : templates.findings }}"
      levels: ${{ policy.github_levels }}
      prefix: ${{ inputs.prefix }}
    set: { written: "${{ result.text }}" }
    next: as_annotations

  by_file:
    outcome: rendered
    outputs:
      text: "${{ templates.around(templates.by_code + templates.ranking('Type checker: ', templates.type_findings.countBy(f, f.category), 6) + templates.by_file) }}"
      document: null
  by_category:
    outcome: rendered
    outputs: { text: "${{ templates.around(templates.by_category) }}", document: null }
  as_table:
    outcome: rendered
    outputs: { text: "${{ templates.around(templates.stats) }}", document: null }
  as_yaml:
    outcome: rendered
    outputs: { text: "${{ templates.around('') }}", document: "${{ toYaml(inputs.block) }}" }
  as_sarif:
    outcome: rendered
    outputs:
      text: ${{ templates.around('') }}
      document: "${{ vars.written != '' ? vars.written : toJson(templates.sarif) + '\\n' }}"
  as_annotations:
    outcome: rendered
    outputs:
      text: ${{ templates.around('') }}
      document: >-
        ${{ vars.written != '' ? vars.written : templates.findings.map(f, templates.annotation(f) + '\n').join('') }}
