# yaml-language-server: $schema=../../../schemas/phase.schema.json
vars:
  watch: { crossed: [], dispatched: false, would_have_dispatched: false, fixer: null }

schema:
  vars: { watch: TriageWatch }

conditions:
  may_dispatch: inputs.?dispatch.orValue(vars.project.settings.dispatch)

templates:
  # The severities whose count has reached its threshold in the settings.
  crossed: >-
    ${{ cel.bind(limits, vars.project.settings.thresholds, limits
        .filter(severity, vars.totals[severity] >= limits[severity])
        .map(severity, {'severity': severity, 'count': vars.totals[severity], 'threshold': limits[severity]})) }}

states:
  watch:
    next:
      fixer_has_run: { when: vars.watch.dispatched, to: sum_up }
      under_thresholds: { when: size(templates.crossed) == 0, to: sum_up }
      planning:
        when: inputs.plan_mode
        set:
          watch: "${{ merge(vars.watch, {'crossed': templates.crossed, 'would_have_dispatched': conditions.may_dispatch}) }}"
        to: sum_up
      not_allowed:
        when: "!conditions.may_dispatch"
        set:
          watch: "${{ merge(vars.watch, {'crossed': templates.crossed}) }}"
        to: sum_up
      crossed:
        say: A watch threshold is crossed. Calling health-fix on ${{ plural(size(vars.shown), 'finding') }}.
        to: dispatch

  dispatch:
    call: health-fix
    with:
      error_source: ${{ vars.calls.?checks.orValue(templates.tools) }}
      only: ${{ toJson(templates.block) }}
      scope: all
      excerpts: >-
        ${{ vars.result.findings.filter(f, f.scope.source != null)
            .map(f, {'file': f.file, 'line': f.scope.start_line, 'source': f.scope.source}) }}
    # The findings are of the tools run as they were here.
    policy: { discover: false }
    set:
      watch: >-
        ${{ merge(vars.watch, {'crossed': templates.crossed, 'dispatched': true,
            'fixer': merge({'outcome': result.outcome}, result.outputs)}) }}
    next:
      # Nothing was really fixed, so the findings stand.
      rehearsed: { when: run.dry_run, to: sum_up }
      review_again: { to: measure }
