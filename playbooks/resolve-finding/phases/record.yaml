# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  # A record that is there, and not yet resolved, keeps its other fields.
  write_record:
    do: file.write
    with:
      path: ${{ templates.record_path }}
      format: json
      data: ${{ merge(steps.read_record.data.orValue({}), templates.record, templates.scanner_field) }}
    next: forget_fix

  forget_fix:
    do: store.set
    with:
      key: ${{ templates.note_key }}
    next: resolved

templates:
  record_path: ${{ policy.resolutions_folder }}/${{ inputs.finding_id }}.json
  record:
    value:
      finding_id: ${{ inputs.finding_id }}
      status: resolved
      resolved_at: ${{ run.now }}
      files_changed: ${{ vars.fix.files }}
      fix_summary: ${{ inputs.?summary.orValue(templates.fix_summary) }}
      deviated_from_suggested_fix: ${{ templates.deviation_reason != null }}
      deviation_reason: ${{ templates.deviation_reason }}
      anti_patterns_consulted: ${{ distinct(vars.anti_patterns.map(entry, entry.id)) }}
      tests_run: ${{ steps.run_tests.outputs.tests_run }}
      tests_passed: true
  scanner_run: ${{ trim(steps.?rescan.message.orValue('') + ' ' + vars.fix.?scan.?note.orValue('')) }}
  scanner_field: "${{ merge([{'scanner_run': templates.scanner_run}].filter(field, field.scanner_run != '')) }}"
  fix_summary: >-
    ${{ if vars.fix.summary != '' }}${{ vars.fix.summary }}${{ else }}${{ templates.plain_summary }}${{ end }}${{
    if size(vars.fix.adjusted) > 0 }} (Adjusted by hand afterwards: ${{ vars.fix.adjusted.join(', ') }}.)${{ end }}
  plain_summary: "Changed ${{ vars.fix.files.join(', ') }} to resolve: ${{ vars.finding.title }}"
  deviation_reason: "${{ conditions.has_suggestion ? inputs.?deviation_reason.orValue(vars.fix.deviation_reason) : null }}"

  confirmation: |-
    Resolved: ${{ inputs.finding_id }} (${{ templates.priority }})
      Title:          ${{ vars.finding.title }}
      Files changed:  ${{ vars.fix.files.join(', ') }}
      Tests run:      ${{ steps.run_tests.outputs.tests_run }}
    ${{ if templates.scanner_run != '' }}
      Scanner:        ${{ templates.scanner_run }}
    ${{ end }}
      Resolution record: ${{ templates.record_path }}${{
      if templates.deviation_reason != null }}${{ templates.deviation_note }}${{ end }}
  priority: ${{ if vars.finding.priority != '' }}${{ vars.finding.priority }}${{ else }}no priority${{ end }}
  deviation_note: "\n\n  Note: fix deviated from suggested_fix — see deviation_reason in the resolution record."
