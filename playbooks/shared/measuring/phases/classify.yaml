# yaml-language-server: $schema=../../../../schemas/phase.schema.json
schema:
  vars:
    only: list<string>
    ignore: Ignoring
    pardon: { excused: list<string>, ignored: map<integer>, hindered: map<integer> }

vars:
  only: ${{ inputs.?previous.only }} # The fingerprints of the wanted diagnostics, or null for all.
  ignore: >-
    ${{ merge({'paths': [], 'single_file_tools': [], 'counted': []},
          inputs.?ignore.orValue(inputs.?previous.?ignore.orValue({}))) }}
  pardon:
    excused: [] # The fingerprints of the errors in ignored paths that no change has caused,
    ignored: {} # and, as keys, of those among them that hide nothing else.
    hindered: {} # For each check, how much keeps it from seeing everything.

tables:
  # Code cannot fix the environment, so such errors are reported and left.
  error_classes:
    cannot_run:
      when: item.kind == 'unreadable' && item.code in ['missing-tool', 'nothing-checked']
      then: { class: environment }
    native_module:
      when: >-
        conditions.came_from_running && templates.symptoms(item).matches(
          'NODE_MODULE_VERSION|invalid ELF header|ERR_DLOPEN_FAILED|Could not locate the bindings file')
      then: { class: environment }
    # Tests may be about connections, so from them only the system's own words count.
    no_connection:
      when: >-
        conditions.came_from_running
        && templates.symptoms(item).matches('(?i)ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connection refused|could not connect to')
        && (!(item.kind in ['test', 'unreadable']) || conditions.system_could_not_connect)
      then: { class: environment }
    wrong_runtime_version:
      when: >-
        conditions.came_from_running && templates.symptoms(item).matches(
          '(?i)unsupported engine|engine "node" is incompatible|requires (node|python)\\S* (version )?[>v0-9]')
      then: { class: environment }
    not_downloaded:
      when: >-
        conditions.came_from_running
        && item.message.matches('using offline mode|--offline was specified|module lookup disabled by GOPROXY=off')
      then: { class: environment }
    needs_nightly_rust:
      when: item.code == 'E0554'
      then: { class: environment }
    package_not_installed:
      when: templates.is_not_installed(item)
      then: { class: environment }
    warning:
      when: item.severity != 'error' && !item.?fails_check.orValue(false)
      then: { class: warning }
    blocking:
      then: { class: blocking }

conditions:
  came_from_running: item.kind != 'finding' && item.kind != 'syntax'
  system_could_not_connect: >-
    [r'(?i)connect ECONNREFUSED|AggregateError.*ECONNREFUSED|getaddrinfo (ENOTFOUND|EAI_AGAIN)',
     r'(?i)(errno \d+\]|connect:|failed:) connection refused|connection refused \(os error',
     r'(?i)could not connect to (server|redis)'].exists(words, templates.symptoms(item).matches(words))
  sees_more_than_before: >-
    !has(inputs.previous) || size(templates.hiding) < size(inputs.previous.hiding)
    || templates.unchecked < inputs.previous.?unchecked.orValue(0)

templates:
  # ── What is the environment's ──
  # What went wrong, without the test's name, and nothing of a failed assertion, which may quote any words.
  symptoms:
    params: [d]
    text: |-
      ${{ if d.kind != 'test' }}
      ${{ templates.without_verdicts(d.message) }}
      ${{ else if !templates.past_title(d).split('\n')[0].matches(r'(?i)^\W*(error: )?(assert|expect)') }}
      ${{ templates.without_verdicts(templates.past_title(d)) }}
      ${{ end }}
  past_title:
    params: [d]
    text: ${{ d.message.substring(d.message.indexOf('\n') + 1) }}
  without_verdicts:
    params: [text]
    text: >-
      ${{ text.split('\n').filter(line, !line.matches(r'(?i)assert|expect|^\W*(not ok|ok |fail|pass|[✖●✓✔]|\d+\) )')).join('\n') }}
  # The manifests decide. Only where they say nothing, an import that starts like a path or an alias is the project's own.
  is_not_installed:
    params: [d]
    text: >-
      ${{ d.?unresolved.cause == 'not_installed'
          || (d.code in ['TS2307', 'TS2688', 'unresolved-import', 'import-not-found', 'reportMissingImports']
            && !has(d.unresolved) && !d.message.matches('^[^\'"`]*[\'"`](\\.|/|@/|~|#|src/)')) }}

  # ── What is in an ignored path ──
  ignored_globs: >-
    ${{ vars.ignore.paths.map(path, path.replaceMatches(r'(?<=^!?)\.?/|/$', '')).map(path, [path, path + '/**']).flatten() }}
  hides_others:
    params: [d]
    text: >-
      ${{ (d.kind in policy.hiding_kinds && !(d.kind == 'syntax' && d.tool in vars.ignore.single_file_tools))
          || (d.kind != 'test' && steps.run_checks.jobs.exists(job, job.source == d.source && size(job.unchecked) > 0)) }}
  hindered: >-
    ${{ (steps.classify.map(d, templates.hides_others(d), d.source)
        + steps.run_checks.jobs.map(job, job.unchecked.map(one, job.source)).flatten()).countBy(source, source) }}
  came_to_light:
    params: [d, hindered]
    text: >-
      ${{ hindered[?d.source].orValue(0) < inputs.?previous.?hindered[?d.source].orValue(0)
          && !inputs.hunks.exists(hunk, hunk.file == d.file) }}
  # At first all that are there. Later only those that were hidden, in a file that the change did not write.
  newly_excused:
    params: [globs, hindered]
    text: >-
      ${{ steps.classify
          .filter(d, d.file != '' && glob(d.file, globs) && !(d.fingerprint in vars.ignore.counted))
          .filter(d, !has(inputs.previous) || templates.came_to_light(d, hindered))
          .map(d, d.fingerprint) }}
  excused: >-
    ${{ distinct(inputs.?previous.?excused.orValue([]) + templates.newly_excused(templates.ignored_globs, templates.hindered)) }}
  pardon:
    value:
      excused: ${{ templates.excused }}
      ignored: >-
        ${{ cel.bind(excused, templates.excused.countBy(print, print),
              steps.classify.filter(d, d.fingerprint in excused && !templates.hides_others(d)).countBy(d, d.fingerprint)) }}
      hindered: ${{ templates.hindered }}

  # ── What counts ──
  heeded: ${{ steps.classify.filter(d, !(d.fingerprint in vars.pardon.ignored || d.fingerprint in vars.old)) }}
  hiding: ${{ templates.heeded.filter(d, d.kind in policy.hiding_kinds) }}
  unchecked: ${{ size(steps.run_checks.jobs.map(job, job.unchecked).flatten()) }}
  asked_for: >-
    ${{ steps.classify.filter(d, vars.only != null ? d.fingerprint in vars.only : d.class != 'warning' || inputs.scope == 'all') }}
  in_scope: ${{ templates.asked_for.filter(d, !(d.fingerprint in vars.pardon.ignored || d.fingerprint in vars.old)) }}
  ignored: ${{ templates.asked_for.filter(d, d.fingerprint in vars.pardon.ignored && !(d.fingerprint in vars.old)) }}
  errors: ${{ templates.in_scope.filter(d, d.class != 'environment') }}
  # Where a check has left some of the code unchecked, any error may be the reason.
  obstacles: "${{ templates.unchecked > 0 ? steps.classify.filter(d, d.class != 'warning') : templates.hiding }}"

states:
  classify:
    table: error_classes
    each: ${{ steps.run_checks.diagnostics }}
    set:
      pardon: "${{ size(vars.ignore.paths) > 0 ? templates.pardon : vars.pardon }}"
    next:
      pick: { when: has(inputs.wanted) && conditions.sees_more_than_before, to: pick_wanted }
      as_they_are: { to: weigh }

  pick_wanted:
    do: check.select
    with:
      diagnostics: ${{ steps.run_checks.diagnostics }}
      wanted: ${{ inputs.wanted }}
    next:
      # What was asked for may be there still, behind an error that hides it.
      some_unseen:
        when: size(result.absent) > 0
        set:
          only: ${{ distinct(result.selected + templates.obstacles.map(d, d.fingerprint)) }}
        to: weigh
      all_seen:
        set:
          only: ${{ result.selected }}
        to: weigh
