# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  totals: { error: 0, warning: 0, info: 0, hint: 0, suppressed: 0 }
  recorded_with: null # The type checker of the baseline, where the project would now get another.
  calls: null # How each package is checked. Null when each tool simply runs at the root.

schema:
  vars: { totals: TriageTotals, recorded_with: string, calls: result<toolkit.plan> }

conditions:
  # mypy has to be led round the files that stop it.
  needs_plan: inputs.pass != 'lint' && ('mypy' in templates.tools || templates.packages.exists(one, one.path != '.'))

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
    elsewhere:
      when: vars.calls != null && templates.is_elsewhere(item)
      then: { standing: elsewhere }
    suppressed:
      when: item.code.lowerAscii() in vars.project.suppressions && templates.is_suppressed(item)
      then: { standing: suppressed }
    # The checker gave its report on the other files. No baseline makes up for this one.
    crashed_on_file:
      when: >-
        item.code == 'panic' && item.file != ''
        && steps.measure.jobs.exists(job, job.source == item.source && job.evidence == 'cut_short')
      then: { standing: skipped }
    checker_failed:
      when: item.kind == 'config' || (item.kind == 'unreadable' && (item.file == '' || item.code == 'panic'))
      then: { standing: failure }
    in_baseline:
      when: inputs.new_only && item.fingerprint in steps.measure.persisting && (item.kind != 'unreadable' || item.code != '')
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
      typecheck: ${{ templates.type_checkers }}
  tools: ${{ templates.tools_by_pass[?inputs.pass].orValue(['ruff'] + templates.type_checkers) }}
  surveyed: >-
    ${{ vars.project.?packages.orValue([{'path': '.', 'type_checker': vars.project.type_checker}]) }}
  packages: >-
    ${{ templates.surveyed.map(one, merge(one, {'type_checker': vars.recorded_with.orValue(one.type_checker)})) }}
  type_checkers: ${{ templates.packages.map(one, one.type_checker).distinct() }}
  named_in_baseline: >-
    ${{ distinct(steps.read_baseline.?type_checkers.orValue([]) + steps.read_baseline.diagnostics.map(d, d.tool))
        .filter(tool, tool in ['ty', 'mypy', 'pyright']) }}
  # One that names none was recorded with ty.
  of_baseline: ${{ (templates.named_in_baseline + ['ty'])[0] }}

  is_under: { params: [file, path], text: "${{ path == '.' || (file + '/').startsWith(path + '/') }}" }
  # mypy also reports on what a file imports, which may be outside the paths, or another checker's to judge.
  is_elsewhere:
    params: [d]
    text: >-
      ${{ d.kind != 'config' && d.file != ''
          && ((size(vars.calls.paths) > 0 && !vars.calls.paths.exists(path, templates.is_under(d.file, path)))
            || (d.tool == 'mypy' && templates.holder(d.file).exists(one, one.type_checker != 'mypy'))) }}
  holder:
    params: [file]
    text: ${{ templates.packages.filter(one, templates.is_under(file, one.path)).sortBy(one, size(one.path)).slice(-1) }}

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
      # Against a baseline of another checker's findings, all would seem new.
      of_another_checker:
        when: >-
          vars.project.settings.type_checker == null && size(templates.named_in_baseline) <= 1
          && templates.type_checkers != [templates.of_baseline]
          && templates.surveyed.all(one, templates.of_baseline in one.?installed.orValue([]))
        set:
          recorded_with: ${{ templates.of_baseline }}
        to: measure
      found: { to: measure }

  measure:
    steps:
      - if: conditions.needs_plan
        do: toolkit.plan
        with:
          tools: ${{ templates.tools }}
          packages: "${{ templates.packages.map(one, {'path': one.path, 'type_checker': one.type_checker}) }}"
          paths: ${{ inputs.path }}
        set:
          calls: ${{ result }}
    do: check.run
    with:
      sources: ${{ templates.tools }}
      plan: ${{ dyn(vars.calls.?plan) }}
      paths: ${{ inputs.path.filter(path, vars.calls.?plan == null) }}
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
        ${{ steps.filter.filter(d, !(d.standing in ['suppressed', 'elsewhere']))
            .groupBy(d, d.source + ' ' + d.file).values().map(group, templates.file_counts(group)) }}
      # The type checker that ran replaces the others' counts too.
      tools: "${{ templates.tools + (inputs.pass == 'lint' ? [] : ['ty', 'mypy', 'pyright']) }}"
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
