# yaml-language-server: $schema=../../schemas/playbook.schema.json
playbook: diagnostic-review
format: 1
description: >-
  Triages what ruff and ty find in a Python project: by severity, without the suppressed noise, each finding with the
  code around it and a suggested fix.

# A review runs from agents' hooks, so it waits for no other run unless it comes to write.
lock: on_write

inputs:
  pass:
    enum: [all, lint, typecheck, stats, explain, rule, configure, baseline, curate]
    default: all
    positional: true
    description: What to do.
  code: { type: string, default: "", positional: true, description: "For explain and rule: a ruff or ty code." }
  path: { type: array, items: { type: string }, default: [], description: Check only this file or folder. }
  format: { enum: [text, yaml, sarif, github], default: text, description: What to print. }
  new_only: { type: boolean, default: false, description: Leave out what is in the baseline. }
  plan_mode: { type: boolean, default: false, description: "Advise: call no fixer, and change no file of the project." }
  dispatch:
    type: boolean
    description: Let a crossed watch threshold call health-fix. By default, as `watch.dispatch` in the settings says.
  "yes": { type: boolean, default: false, description: "For configure and curate: accept every proposal." }
  tier: { enum: [configured, partial, unconfigured], description: "For configure: the tier to record, in place of the detected one." }

policy:
  # How much code comes with a finding of each severity: module, function or line.
  depth: { error: module, warning: function, info: line, hint: line }
  # How many lines either side a line scope has.
  context_lines: 2
  # The source of a function with more lines is given on its first finding only, as a module's always is.
  longest_repeat: 200
  # The file that `baseline` writes and --new-only reads.
  baseline: .fixbook/diagnostic-baseline.json
  # How long each checker may take.
  timeout: 10m
  # What to suggest, by code, when the tool has no fix of its own.
  fixes:
    invalid-syntax: Mend the syntax first, since it hides other findings.
    E402: Move the import to the top of the file.
    E501: Break the line, or run `ruff format`.
    E701: Put the statement after the colon on a line of its own.
    E702: Put each statement on a line of its own.
    E721: Use isinstance(), or compare the types with `is`.
    E722: Name the exception to catch, or at least `Exception`.
    E741: Choose a name that cannot be taken for a digit.
    E902: Make the file readable, and save it as UTF-8.
    F401: Remove the import, or list it in `__all__`.
    F403: Import the names that are used.
    F405: Import this name by itself.
    F811: Remove or rename one of the two definitions.
    F821: Define the name, import it, or correct its spelling.
    F841: Use the variable, or drop the assignment.
    N801: Write the class's name in CapWords.
    N802: Write the function's name in snake_case.
    N803: Write the argument's name in snake_case.
    N806: Write the variable's name in snake_case.
    B006: Default to None, and make the value inside the function.
    B008: Make the call inside the function.
    B904: Raise it `from` the caught exception, or `from None`.
    io: Make the file readable, and save it as UTF-8.
    invalid-argument-type: Pass a value of the parameter's type, or widen its annotation.
    invalid-assignment: Convert the value, or correct the annotation.
    invalid-return-type: Return the declared type on every path, or correct the annotation.
    missing-argument: Pass the argument, or give the parameter a default.
    possibly-missing-attribute: Narrow the type first, as with `is not None`.
    too-many-positional-arguments: Drop the extra arguments, or pass them by keyword.
    unknown-argument: Correct the keyword, or add the parameter.
    unresolved-attribute: Correct the attribute's name, or narrow the type first.
    import-not-found: Install the package in the project's environment, or correct the module's name.
    unresolved-import: Install the package in the project's environment, or correct the module's name.
    unresolved-reference: Define the name, import it, or correct its spelling.
    unsupported-operator: Convert or narrow an operand.
    reportArgumentType: Pass a value of the parameter's type, or widen its annotation.
    reportAssignmentType: Convert the value, or correct the annotation.
    reportMissingImports: Install the package in the project's environment, or correct the module's name.
    reportOptionalMemberAccess: Narrow the type first, as with `is not None`.
    reportUndefinedVariable: Define the name, import it, or correct its spelling.

vars:
  measured: "" # For a baseline: a snapshot from before the checkers ran.
  project: null # What survey-python found.
  shown: [] # The diagnostics to report, in order.
  totals: { error: 0, warning: 0, info: 0, hint: 0, suppressed: 0 }
  watch: { crossed: [], dispatched: false, would_have_dispatched: false, fixer: null }
  result: {} # The part of the triage block that is this pass's own.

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

  categories:
    lint:
      when: item.tool == 'ruff'
      then: { category: null }
    missing_import:
      when: item.code in ['import-not-found', 'missing-module-member', 'unresolved-import', 'possibly-missing-import', 'reportMissingImports', 'reportMissingModuleSource']
      then: { category: missing imports }
    unresolved_reference:
      when: item.code.matches('unresolved-(reference|global)$|^report(UndefinedVariable|(Possibly)?Unbound(Variable)?)$')
      then: { category: unresolved references }
    optional_attribute:
      when: item.code == 'reportOptionalMemberAccess' || (item.code.endsWith('-attribute') && item.message.matches('`None`|\\| None|None \\|'))
      then: { category: attribute access on Optional }
    parameter_mismatch:
      when: item.code.matches('-arguments?$|^invalid-argument-type$|^no-matching-overload$|^parameter-|^report(ArgumentType|CallIssue)$')
      then: { category: parameter-type mismatches }
    incompatible_type:
      when: >-
        item.code.matches('^invalid-(assignment|return-type|parameter-default|method-override|yield|await)$')
        || item.code.matches('^(unsupported-operator|call-non-callable|not-callable|not-iterable|not-subscriptable)$')
        || item.code.matches('^report(AssignmentType|ReturnType|OperatorIssue|IndexIssue|Incompatible|Optional)')
      then: { category: type incompatibilities }
    other:
      then: { category: other }

conditions:
  lists_findings: inputs.pass in ['all', 'lint', 'typecheck']
  explains: inputs.pass in ['explain', 'rule']
  may_dispatch: inputs.?dispatch.orValue(vars.project.settings.dispatch)

templates:
  tools: >-
    ${{ inputs.pass == 'lint' ? ['ruff'] : inputs.pass == 'typecheck' ? [vars.project.type_checker] : ['ruff', vars.project.type_checker] }}
  is_suppressed:
    params: [d]
    text: ${{ vars.project.suppressions[d.code.lowerAscii()].exists(s, size(s.globs) == 0 || glob(d.file, s.globs)) }}
  that_are: { params: [standing], text: "${{ steps.filter.filter(d, d.standing == standing) }}" }
  by_severity:
    params: [list]
    text: "${{ merge({'error': 0, 'warning': 0, 'info': 0, 'hint': 0}, list.countBy(d, d.severity)) }}"
  order: { value: { error: 0, warning: 1, info: 2, hint: 3 } }
  crossed: >-
    ${{ cel.bind(limits, vars.project.settings.thresholds, limits.filter(severity, vars.totals[severity] >= limits[severity])
    .map(severity, {'severity': severity, 'count': vars.totals[severity], 'threshold': limits[severity]})) }}

  finding:
    params: [d, scope]
    value:
      file: ${{ d.file }}
      cell: ${{ d.?cell }}
      line: ${{ d.line }}
      column: ${{ d.column }}
      end_line: ${{ d.?end_line }}
      end_column: ${{ d.?end_column }}
      tool: ${{ d.tool }}
      code: ${{ d.code }}
      severity: ${{ d.severity }}
      category: ${{ d.category }}
      message: ${{ d.message.replaceMatches(r'\s*\n\s*', ' ') }}
      scope:
        kind: ${{ scope.kind }}
        name: ${{ scope.name }}
        start_line: ${{ scope.start_line }}
        end_line: ${{ scope.end_line }}
        source: ${{ scope.source }}
      scope_degraded: ${{ scope.degraded }}
      suggested_fix: "${{ d.suggestion != '' ? d.suggestion : policy.fixes[?d.code] }}"
      suppressed: false
      fingerprint: ${{ d.fingerprint }}
  stats_row:
    params: [group]
    value:
      code: ${{ group[0].code }}
      tool: ${{ group[0].tool }}
      severity: ${{ group[0].severity }}
      count: ${{ size(group) }}
      suppressed: ${{ size(group.filter(d, d.standing == 'suppressed')) }}
  left_out:
    value:
      in_baseline: ${{ size(templates.that_are('known')) }}
      skipped: "${{ templates.that_are('skipped').map(d, {'file': d.file, 'reason': d.message}) }}"
  header:
    value:
      pass: ${{ inputs.pass }}
      project_tier: ${{ vars.project.tier }}
      ty_coverage_gap: ${{ vars.project.ty_coverage_gap }}
      suppressions_active: ${{ size(vars.project.settings.suppress) }}
  block: ${{ merge(templates.header, vars.result) }}
  block_as_yaml: "${{ inputs.format == 'yaml' ? toYaml(templates.block) : null }}"
  remedy:
    params: [d]
    text: >-
      ${{ d.kind == 'config' ? 'Mend ' + (d.file == '' ? d.source + "'s config" : d.file) + '.'
      : d.file != '' ? 'Upgrade ' + d.source + ', exclude ' + d.file + ' in its config, or suppress `panic` for that file.'
      : 'Run ' + d.source + ' by hand to see why, and reinstall or upgrade it if need be.' }}

start: check_usage
states:
  check_usage:
    next:
      code_missing: { when: conditions.explains && inputs.code == '', to: needs_code }
      code_unwanted: { when: "!conditions.explains && inputs.code != ''", to: takes_no_code }
      no_findings_to_format: { when: "inputs.format in ['sarif', 'github'] && !conditions.lists_findings", to: needs_findings }
      needs_whole_picture:
        when: (inputs.new_only && inputs.pass in ['baseline', 'curate']) || (size(inputs.path) > 0 && inputs.pass == 'curate')
        to: needs_everything
      understood: { to: survey }

  survey:
    call: survey-python
    set:
      project: ${{ result.outputs }}
    next:
      explain: { when: conditions.explains, to: explain }
      configure: { when: inputs.pass == 'configure', to: configure }
      new_only: { when: inputs.new_only, to: read_baseline }
      to_be_recorded: { when: inputs.pass == 'baseline' && !inputs.plan_mode, to: note_files }
      everything: { to: measure }

  # ── Measure and classify ───────────────────────────────────────────────────────────────────────────────────────────
  read_baseline:
    do: toolkit.read_baseline
    with:
      path: ${{ policy.baseline }}
    next:
      missing: { when: "!result.exists", to: no_baseline }
      found: { to: measure }

  note_files:
    do: git.snapshot
    set:
      measured: ${{ result.id }}
    next: measure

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
        ${{ steps.filter.filter(d, d.standing != 'suppressed').groupBy(d, d.source + ' ' + d.file).values()
        .map(group, merge({'tool': group[0].source, 'file': group[0].file}, templates.by_severity(group))) }}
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
      totals: "${{ merge(templates.by_severity(templates.that_are('shown')), {'suppressed': size(templates.that_are('suppressed'))}) }}"
    next:
      stats: { when: inputs.pass == 'stats', to: rank }
      baseline_advised: { when: inputs.pass == 'baseline' && inputs.plan_mode, to: baseline_advised }
      baseline: { when: inputs.pass == 'baseline', to: confirm }
      curate: { when: inputs.pass == 'curate', to: curate }
      triage: { to: categorise }

  rank:
    set:
      result: >-
        ${{ merge({'stats': (templates.that_are('shown') + templates.that_are('suppressed')).groupBy(d, d.tool + ' ' + d.code).values()
        .map(group, templates.stats_row(group)).sortBy(row, [-row.count, row.code])}, templates.left_out) }}
    next: report

  # ── Triage ─────────────────────────────────────────────────────────────────────────────────────────────────────────
  categorise:
    table: categories
    each: ${{ templates.that_are('shown') }}
    set:
      shown: ${{ cel.bind(order, templates.order, result.sortBy(d, [d.file, order[d.severity], d.?cell.orValue(0), d.line, d.column])) }}
    next: scope

  scope:
    do: code.scopes
    with:
      # The checkers have parsed these files already, and are stricter than tree-sitter.
      places: >-
        ${{ cel.bind(broken, steps.filter.filter(d, d.kind == 'syntax').countBy(d, d.file),
        vars.shown.map(d, {'path': d.file, 'cell': d.?cell.orValue(0), 'line': d.line, 'column': d.column,
        'depth': policy.depth[d.severity], 'parses': d.kind == 'unreadable' ? null : !(d.file in broken)})) }}
      context_lines: ${{ policy.context_lines }}
      longest_repeat: ${{ policy.longest_repeat }}
      classes: false
    set:
      result:
        findings: ${{ vars.shown.indices().map(i, templates.finding(vars.shown[i], result.scopes[i])) }}
        totals: ${{ vars.totals }}
    next: watch

  # ── Watch ──────────────────────────────────────────────────────────────────────────────────────────────────────────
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
      error_source: ${{ templates.tools }}
      only: ${{ toJson(templates.block) }}
      scope: all
      excerpts: "${{ vars.result.findings.map(f, f.scope.source != null, {'file': f.file, 'line': f.scope.start_line, 'source': f.scope.source}) }}"
    # The findings are of the tools run as they were here.
    policy: { discover: false }
    set:
      watch: "${{ merge(vars.watch, {'crossed': templates.crossed, 'dispatched': true, 'fixer': merge({'outcome': result.outcome}, result.outputs)}) }}"
    next:
      # Nothing was really fixed, so the findings stand.
      rehearsed: { when: run.dry_run, to: sum_up }
      review_again: { to: measure }

  sum_up:
    set:
      result: "${{ merge(vars.result, templates.left_out, {'watch': vars.watch}) }}"
    next: report

  report:
    call: render-triage
    with:
      block: ${{ templates.block }}
      totals: ${{ vars.totals }}
      format: ${{ inputs.format }}
      plan_mode: ${{ inputs.plan_mode }}
      tools: ${{ templates.tools }}
      settings_path: ${{ vars.project.settings.path }}
      prefix: ${{ vars.project.prefix }}
    next:
      errors_remain: { when: vars.totals.error > 0, to: errors_remain }
      files_skipped: { when: size(templates.that_are('skipped')) > 0, to: incomplete }
      no_errors: { to: no_errors }

  # ── The other passes ───────────────────────────────────────────────────────────────────────────────────────────────
  explain:
    call: explain-code
    with:
      code: ${{ inputs.code }}
    next:
      explained:
        when: result.outcome == 'explained'
        set:
          result: "${{ {'explanation': merge(result.outputs, {'suggested_fix': policy.fixes[?result.outputs.code]})} }}"
        to: explained
      unknown: { to: unknown_code }

  confirm:
    call: still-measured
    with:
      since: ${{ vars.measured }}
      earlier: ${{ steps.?confirm.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: write_baseline }
      outdated: { when: result.outcome == 'changed', to: note_files }
      never_settles: { to: not_recorded }

  write_baseline:
    do: toolkit.write_baseline
    with:
      path: ${{ policy.baseline }}
      diagnostics: ${{ steps.measure.diagnostics }}
      paths: ${{ inputs.path }}
      protected_paths: ${{ policyOf('inspected-edit').protected_paths }}
    set:
      result: { baseline: { path: "${{ policy.baseline }}", count: "${{ result.count }}", written: true } }
    next: baseline_recorded

  configure:
    call: propose-settings
    with:
      project: ${{ vars.project }}
      tier: ${{ inputs.?tier }}
    set:
      result: ${{ result.outputs }}
    next: change_settings

  curate:
    call: curate-suppressions
    with:
      diagnostics: ${{ steps.filter }}
      tools: ${{ templates.tools }}
      suppressions: ${{ vars.project.suppressions.values().flatten() }}
    set:
      result: ${{ result.outputs }}
    next: change_settings

  change_settings:
    call: change-settings
    with:
      proposals: ${{ vars.result.proposals }}
      "yes": ${{ inputs.yes }}
      plan_mode: ${{ inputs.plan_mode }}
    set:
      result: "${{ merge(vars.result, {'proposals': result.outputs.proposals}) }}"
    next: survey_again

  survey_again:
    call: survey-python
    set:
      project: ${{ result.outputs }}
    next: settled

  # ── Outcomes ───────────────────────────────────────────────────────────────────────────────────────────────────────
  no_errors: &reported
    outcome: pass
    say: ${{ steps.report.outputs.text }}
    document: ${{ steps.report.outputs.document }}
    outputs: ${{ templates.block }}
  errors_remain: { <<: *reported, outcome: fail, exit: 1 }
  incomplete: { <<: *reported, outcome: incomplete, exit: 1 }

  explained: &done
    outcome: pass
    say: ${{ vars.result.explanation.page }}
    document: ${{ templates.block_as_yaml }}
    outputs: ${{ templates.block }}
  settled:
    <<: *done
    say: ${{ vars.result.summary + '\n' + steps.change_settings.outputs.text }}
  baseline_recorded:
    <<: *done
    say: ${{ policy.baseline }} holds ${{ plural(vars.result.baseline.count, 'finding') }}. --new-only shows the others.
  baseline_advised:
    <<: *done
    set:
      result: { baseline: { path: "${{ policy.baseline }}", count: "${{ size(steps.filter) }}", written: false } }
    say: Outside plan mode, ${{ plural(size(steps.filter), 'finding') }} would be recorded in ${{ policy.baseline }}.

  checker_failed:
    outcome: error
    say: |-
      ${{ templates.that_are('failure').slice(0, 5).map(d, d.source + ' could not check the project: ' + d.message + '\n' + templates.remedy(d)).join('\n') }}
  not_recorded:
    outcome: error
    say: No baseline was recorded. ${{ steps.confirm.message }}
  no_baseline:
    outcome: error
    say: |-
      --new-only needs a baseline, and ${{ policy.baseline }} does not exist.
      Record one with `fixbook run diagnostic-review baseline`.
  unknown_code:
    outcome: error
    say: |-
      ${{ steps.explain.outputs.tool }} has no rule "${{ inputs.code }}".
      ${{ steps.explain.outputs.hint }}
  needs_code:
    outcome: error
    say: |-
      ${{ inputs.pass }} needs a code.
      For example: fixbook run diagnostic-review ${{ inputs.pass }} F401
  takes_no_code:
    outcome: error
    say: |-
      Only explain and rule take a code, so ${{ inputs.pass }} has no use for "${{ inputs.code }}".
      To check one file or folder, give it with --path.
  needs_findings:
    outcome: error
    say: |-
      --format ${{ inputs.format }} lists findings, and ${{ inputs.pass }} gives none.
      Use it with all, lint or typecheck.
  needs_everything:
    outcome: error
    say: |-
      ${{ inputs.pass }} has to see every finding.
      Leave out ${{ inputs.new_only ? '--new-only' : '--path' }}.

invariants:
  plan-mode-changes-nothing:
    before: [dispatch, toolkit.edit_settings, toolkit.write_baseline]
    assert: "!inputs.plan_mode"
  dispatch-only-when-allowed: { before: dispatch, assert: conditions.may_dispatch && !vars.watch.dispatched }
  dispatch-only-the-scoped-and-unsuppressed: { before: dispatch, require: scope, since: measure }
  only-configure-and-curate-write-settings: { before: toolkit.edit_settings, require: [configure, curate] }
  no-report-when-a-checker-failed: { before: [report, write_baseline, curate], require: filter.all_ran, since: measure }
  report-what-the-fixer-left: { before: report, require: [measure, dispatch.rehearsed], since: watch.crossed }
