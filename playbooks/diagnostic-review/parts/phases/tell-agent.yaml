# yaml-language-server: $schema=../../../../schemas/phase.schema.json
tables:
  tones:
    no_errors:
      when: templates.total('error') == 0
      then: { advice: "" }
    planning:
      when: inputs.plan_mode
      then: { advice: Consider whether the errors affect the plan you are designing. }
    coverage_gap:
      when: vars.blocks.exists(block, block.ty_coverage_gap && block.findings.exists(f, f.tool == 'ty'))
      then: { advice: "These may be worth a look, though ty can be wrong about Pydantic, Django and SQLAlchemy." }
    direct:
      then: { advice: Nothing was changed. Fix the errors that bear on your task. }

templates:
  report:
    params: [advice]
    value:
      - ${{ templates.headline }} ${{ advice }}
      - |-
        ${{ for why in templates.not_checked }}
        Not checked - ${{ why }}
        ${{ end }}
      - ${{ vars.blocks.map(block, block.?notes.orValue([])).flatten().join('\n') }}
      - ${{ if templates.unreviewed > 0 }}Not checked - ${{ plural(templates.unreviewed, 'more file') }}.${{ end }}
      - |-
        ${{ for f in vars.findings.slice(0, policy.max_findings) }}
        ${{ templates.line(f) }}
        ${{ end }}
      - |-
        ${{ if templates.unlisted > 0 }}
        ${{ templates.unlisted }} more: `fixbook run diagnostic-review` lists them all.
        ${{ end }}

  headline: >-
    fixbook triage (${{ vars.blocks.map(block, block.pass).join(', ') }}): ${{ plural(templates.total('error'), 'error') }},
    ${{ plural(templates.total('warning'), 'warning') }}, ${{ templates.total('info') + templates.total('hint') }} info,
    ${{ sum(vars.blocks.map(block, block.totals.suppressed)) }} suppressed.
  line:
    params: [f]
    text: >-
      ${{ f.file }}:${{ if f.cell != null }}cell ${{ f.cell }}:${{ end }}${{ f.line }}:${{ f.column }}
      ${{ f.severity }} ${{ f.code }} ${{ f.message.truncate(160) }}${{ if f.scope.name != null }}
      (in ${{ f.scope.name }})${{ end }}${{ if f.suggested_fix != null }}
      → ${{ f.suggested_fix.truncate(100) }}${{ end }}

  total: { params: [severity], text: "${{ size(vars.findings.filter(f, f.severity == severity)) }}" }
  unlisted: ${{ size(vars.findings) - policy.max_findings }}
  unreviewed: ${{ size(templates.named_files) - policy.max_files }}
  not_checked: >-
    ${{ vars.failures + vars.blocks.map(block, block.skipped.map(one, one.file + ': ' + one.reason)).flatten() }}

states:
  choose_tone:
    table: tones
    item: {}
    next: triaged
