# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # The levels of the results that are in scope. SARIF's fourth is `none`.
  levels: [error, warning, note]
  # From this security severity on, a result is P1. GitHub calls that high.
  p1_security_severity: 7
  # From this one on it is P2, as is any error.
  p2_security_severity: 4
  # The most characters of what a rule says of itself, in each of its findings.
  max_explanation: 600

schema:
  policy: { p1_security_severity: number, p2_security_severity: number }

tables:
  priority:
    dangerous: { when: item.security_severity >= policy.p1_security_severity, then: { priority: P1 } }
    serious: { when: item.security_severity >= policy.p2_security_severity || item.level == 'error', then: { priority: P2 } }
    minor: { then: { priority: P3 } }

states:
  read_report:
    do: findings.read_report
    with:
      file: ${{ inputs.?file }}
      max_explanation: ${{ policy.max_explanation }}
    set:
      origin: ${{ result.name }} (${{ result.scanners.join(', ') }})
      complete: ${{ size(result.failures) == 0 }}
    say:
      - if: size(result.failures) > 0
        text: "The scan did not finish, so there may be more findings: ${{ truncate(result.failures[0], 300) }}"
      - if: result.dismissed > 0
        text: Left out ${{ plural(result.dismissed, 'result') }} that the report marks as suppressed, passed or absent.
      - if: size(templates.unplaced) > 0
        text: >-
          Out of scope, for naming no file of this project: ${{ plural(size(templates.unplaced), 'result') }},
          such as the one in ${{ toJson(templates.unplaced[0].path) }}.
    next: rank_results

  rank_results:
    each: ${{ steps.read_report.results }}
    table: priority
    set:
      findings: ${{ result.map(one, templates.from_result(one)) }}
    next: merge

templates:
  unplaced: ${{ steps.read_report.results.filter(one, !one.exists) }}
  # Semgrep's ids are long paths, whose last part is the name.
  short_rule: { params: [rule], text: "${{ rule.split('.').slice(-1)[0] }}" }
  from_result:
    params: [one]
    value:
      id: ${{ slug(one.scanner + ' ' + templates.short_rule(one.rule), 40) }}-${{ hash(one.fingerprint).slice(0, 10) }}
      reviewer: ${{ one.scanner }}
      priority: ${{ one.priority }}
      in_scope: ${{ one.level in policy.levels && templates.can_be_fixed_here(one) }}
      title: ${{ templates.title(one.message) }}
      description: ${{ templates.result_in_words(one) }}
      location: ${{ templates.location(one) }}
      suggested_fix: ${{ one.suggestion }}
      imported:
        scanner: ${{ one.scanner }}
        rule: ${{ one.rule }}
        fingerprint: ${{ one.fingerprint }}
        sighting: ${{ one.sighting }}
  result_in_words:
    params: [one]
    text: |-
      ${{ one.scanner }} reports${{ if one.rule != '' }} ${{ one.rule }}${{ end }}: ${{ one.message }}
      ${{ if size(one.also_at) > 0 }}
      The same code is on line ${{ one.also_at.join(' and ') }} too, which is part of this finding.
      ${{ end }}
      ${{ for place in one.related }}
      See ${{ place }}
      ${{ end }}
      ${{ if one.explanation != '' && one.explanation != one.message }}

      ${{ fence(one.explanation) }}
      ${{ end }}
      ${{ if one.url != '' }}

      ${{ one.url }}
      ${{ end }}
