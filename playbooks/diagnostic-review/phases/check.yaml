# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  totals: { error: 0, warning: 0, info: 0, hint: 0, suppressed: 0 }

schema:
  vars: { totals: TriageTotals }

tables:
  # Ruff calls everything an error, so its codes go by their whole letter prefix: ERA001 is not an E.
  severities:
    not_checked:
      when: item.kind != 'finding'
      then: { severity: error }
    as_the_type_checker_says:
      when: item.tool != 'ruff'
      then: {}
    error:
      when: item.code.matches('^(E|F)[0-9]')
      then: { severity: error }
    warning:
      when: item.code.matches('^(W|I|N)[0-9]')
      then: { severity: warning }
    convention:
      then: { severity: info }

  standings:
    suppressed:
      when: item.code.lowerAscii() in vars.project.suppressions && templates.is_suppressed(item)
      then: { standing: suppressed }
    checker_failed:
      when: item.kind == 'config' || (item.kind == 'unreadable' && (item.file == '' || item.code == 'panic'))
      then: { standing: failure }
    in_baseline:
      when: inputs.new_only && item.fingerprint in steps.measure.persisting
      then: { standing: known }
    # Ruff only warns of a file that it cannot read, unless E902 is selected.
    file_skipped:
      when: item.kind == 'unreadable' && item.code == ''
      then: { standing: skipped }
    reported:
      then: { standing: shown }

templates:
  # Any other pass runs both.
  tools_by_pass:
    value:
      lint: [ruff]
      typecheck: ["${{ vars.project.type_checker }}"]
  tools: ${{ templates.tools_by_pass[?inputs.pass].orValue(['ruff', vars.project.type_checker]) }}

  is_suppressed:
    params: [d]
    text: ${{ vars.project.suppressions[d.code.lowerAscii()].exists(s, size(s.globs) == 0 || glob(d.file, s.globs)) }}
  that_are: { params: [standing], text: "${{ steps.filter.filter(d, d.standing == standing) }}" }
  by_severity:
    params: [list]
    text: "${{ merge({'error': 0, 'warning': 0, 'info': 0, 'hint': 0}, list.countBy(d, d.severity)) }}"
  file_counts:
    params: [group]
    text: "${{ merge({'tool': group[0].source, 'file': group[0].file}, templates.by_severity(group)) }}"

  remedy:
    params: [d]
    text: |-
      ${{ if d.kind == 'config' && d.file != '' }}
      Mend ${{ d.file }}.
      ${{ else if d.kind == 'config' }}
      Mend ${{ d.source }}'s config.
      ${{ else if d.file != '' }}
      Upgrade ${{ d.source }}, exclude ${{ d.file }} in its config, or suppress `panic` for that file.
      ${{ else }}
      Run ${{ d.source }} by hand to see why, and reinstall or upgrade it if need be.
      ${{ end }}

states:
  read_baseline:
    do: toolkit.read_baseline
    with:
      path: ${{ policy.baseline }}
    next:
      missing: { when: "!result.exists", to: no_baseline }
      found: { to: measure }

  measure:
    do: check.run
    with:
      sources: ${{ templates.tools }}
      paths: ${{ inputs.path }}
      baseline: ${{ steps.?read_baseline.diagnostics }}
      timeout: ${{ policy.timeout }}
    next: grade

  grade:
    table: severities
    each: ${{ steps.measure.diagnostics }}
    next: filter

  filter:
    table: standings
    each: ${{ steps.grade }}
    next:
      checker_failed: { when: size(templates.that_are('failure')) > 0, to: checker_failed }
      all_ran: { to: cache_status }

  cache_status:
    do: toolkit.cache_status
    with:
      counts: >-
        ${{ steps.filter.filter(d, d.standing != 'suppressed')
            .groupBy(d, d.source + ' ' + d.file).values().map(group, templates.file_counts(group)) }}
      # The type checker that ran replaces the other's counts too.
      tools: "${{ templates.tools + (inputs.pass == 'lint' ? [] : ['ty', 'pyright']) }}"
      paths: ${{ inputs.path }}
    on_error: status_not_cached
    next: count

  status_not_cached:
    say: The status line was not updated. ${{ error.message }}
    next: count

  count:
    set:
      totals: >-
        ${{ merge(templates.by_severity(templates.that_are('shown')), {'suppressed': size(templates.that_are('suppressed'))}) }}
    next:
      stats: { when: inputs.pass == 'stats', to: rank }
      baseline_advised: { when: inputs.pass == 'baseline' && inputs.plan_mode, to: baseline_advised }
      baseline: { when: inputs.pass == 'baseline', to: confirm }
      curate: { when: inputs.pass == 'curate', to: curate }
      triage: { to: categorise }

  no_baseline:
    outcome: error
    say: |-
      --new-only needs a baseline, and ${{ policy.baseline }} does not exist.
      Record one with `fixbook run diagnostic-review baseline`.

  checker_failed:
    outcome: error
    say: |-
      ${{ for d in templates.that_are('failure').slice(0, 5) }}
      ${{ d.source }} could not check the project: ${{ d.message }}
      ${{ templates.remedy(d) }}
      ${{ end }}
