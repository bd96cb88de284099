# yaml-language-server: $schema=../../../../schemas/phase.schema.json
states:
  as_yaml:
    outcome: rendered
    outputs: { text: "${{ templates.around('') }}", document: "${{ toYaml(inputs.block) }}" }

  as_sarif:
    steps:
      - if: "!run.overridden"
        do: check.write
        with:
          format: sarif
          tools: ${{ inputs.tools }}
          findings: ${{ templates.findings }}
          levels: ${{ policy.sarif_levels }}
          prefix: ${{ inputs.prefix }}
        set: { written: "${{ result.text }}" }
      - if: run.overridden
        do: check.hash_lines
        with: { sarif: "${{ toJson(templates.sarif) + '\\n' }}", prefix: "${{ inputs.prefix }}" }
        set: { written: "${{ result.text }}" }
    outcome: rendered
    outputs:
      text: ${{ templates.around('') }}
      document: "${{ if vars.written != '' }}${{ vars.written }}${{ else }}${{ toJson(templates.sarif) + '\\n' }}${{ end }}"

  as_annotations:
    steps:
      - if: "!run.overridden"
        do: check.write
        with:
          format: github
          findings: ${{ templates.findings }}
          levels: ${{ policy.github_levels }}
          prefix: ${{ inputs.prefix }}
        set: { written: "${{ result.text }}" }
    outcome: rendered
    outputs:
      text: ${{ templates.around('') }}
      document: ${{ if vars.written != '' }}${{ vars.written }}${{ else }}${{ templates.annotations }}${{ end }}

# An override may change or call these templates, so under one they write the same documents in place of `check.write`.
# They also do in a scenario, where no action runs.
templates:
  # A notebook's lines count within a cell, and mean nothing to a reader of the file.
  on_a_line: { params: [f], text: "${{ f.line > 0 && f.cell == null }}" }
  full_message:
    params: [f]
    text: |-
      ${{ if f.cell != null }}${{ templates.place(f) }}: ${{ end }}${{ f.message }}${{ if f.suggested_fix != null }}
      ${{ f.suggested_fix }}${{ end }}

  # ── SARIF ──────────────────────────────────────────────────────────────────────────────────────────────────────────
  sarif:
    value:
      $schema: https://json.schemastore.org/sarif-2.1.0.json
      version: 2.1.0
      runs: >-
        ${{ distinct(inputs.tools + templates.findings.map(f, f.tool))
        .map(tool, templates.sarif_run(tool, templates.findings.filter(f, f.tool == tool))) }}
  sarif_run:
    params: [tool, findings]
    value:
      tool:
        driver:
          name: ${{ tool }}
          rules: "${{ findings.map(f, templates.rule_id(f)).distinct().sort().map(id, {'id': id}) }}"
      columnKind: ${{ if tool == 'pyright' }}utf16CodeUnits${{ else }}unicodeCodePoints${{ end }}
      results: ${{ findings.map(f, templates.sarif_result(f)) }}
  sarif_result:
    params: [f]
    value:
      ruleId: ${{ templates.rule_id(f) }}
      level: ${{ policy.sarif_levels[f.severity] }}
      message: { text: "${{ templates.full_message(f) }}" }
      locations: [{ physicalLocation: "${{ templates.location(f) }}" }]
      partialFingerprints: { fixbook/v1: "${{ f.fingerprint }}" }
  rule_id: { params: [f], text: "${{ if f.code != '' }}${{ f.code }}${{ else }}${{ f.tool }}${{ end }}" }
  location:
    params: [f]
    text: >-
      ${{ merge({'artifactLocation': {'uri': urlPath(inputs.prefix + f.file), 'uriBaseId': '%SRCROOT%'}},
      templates.on_a_line(f) ? {'region': templates.region(f)} : {}) }}
  region:
    params: [f]
    text: >-
      ${{ merge({'startLine': f.line, 'startColumn': max(f.column, 1)},
      f.end_line == null ? {} : {'endLine': f.end_line, 'endColumn': max(f.end_column, 1)}) }}

  # ── GitHub's annotations ───────────────────────────────────────────────────────────────────────────────────────────
  annotations: |
    ${{ for f in templates.findings }}
    ${{ templates.annotation(f) }}
    ${{ end }}
  annotation:
    params: [f]
    text: >-
      ::${{ policy.github_levels[f.severity] }} file=${{ templates.property(inputs.prefix + f.file) }}${{
      if templates.on_a_line(f) }}${{ templates.span(f) }}${{ end }},title=${{
      templates.property(trim(f.tool + ' ' + f.code)) }}::${{ templates.escaped(templates.full_message(f)) }}
  # GitHub takes columns only for a range within one line.
  span:
    params: [f]
    text: |-
      ${{ if f.end_line.orValue(f.line) > f.line }}
      ,line=${{ f.line }},endLine=${{ f.end_line }}
      ${{ else }}
      ,line=${{ f.line }},col=${{ f.column }}${{ if f.end_column != null }},endColumn=${{ f.end_column }}${{ end }}
      ${{ end }}
  escaped: { params: [text], text: "${{ text.replace('%', '%25').replace('\\r', '%0D').replace('\\n', '%0A') }}" }
  property: { params: [text], text: "${{ templates.escaped(text).replace(':', '%3A').replace(',', '%2C') }}" }
