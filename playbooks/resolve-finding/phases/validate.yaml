# yaml-language-server: $schema=../../../schemas/phase.schema.json
states:
  read_finding:
    call: read-finding
    with:
      id: ${{ inputs.finding_id }}
      file: ${{ policy.findings_file }}
    next:
      found:
        when: result.outcome == 'found'
        set:
          finding: ${{ result.outputs.finding }}
        to: read_record
      refused:
        when: result.outcome == 'refused'
        set: &relay
          problem: ${{ result.outputs.problem }}
        to: refused
      unusable: { set: *relay, to: cannot_resolve }

  read_record:
    do: file.read
    with:
      path: ${{ templates.record_path }}
      format: json
    next:
      none_yet: { when: "!result.exists", to: load_anti_patterns }
      not_a_record:
        when: type(result.data) != 'map'
        set:
          problem: |-
            Cannot resolve: ${{ templates.record_path }} exists, and is not a resolution record.
            Move it away, and re-run.
        to: cannot_resolve
      already_resolved: { when: "result.data.?status.orValue('') == 'resolved'", to: already_resolved }
      still_open: { to: load_anti_patterns }
