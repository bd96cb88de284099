# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: measure-errors
format: 1
internal: true
description: Runs the checks, says what each diagnostic is, and ranks the files so that two measurements can be compared.

inputs:
  sources: list<string>! # The checks to run.
  plan: CheckPlan # What choose-checks gave with them.
  scope: { enum: [blocking-only, all], default: blocking-only, description: Whether warnings count too. }
  wanted: list<Diagnostic> # Only these diagnostics count.
  previous: Measurement # The last one, whose errors then keep their identity.
  ignore: Ignoring # The errors to leave out. By default, as in the last measurement.
  changed:
    type: list<string>
    default: []
    description: The files that differ from the last measurement's. With them, only what they can reach is run again.
  hunks: { type: list<Hunk>, default: [], description: "Where the change since then wrote, as git.hunks gives it." }
  growth: { type: integer, default: 0, description: How many more lines it added than it removed. }
  with_tests: { type: boolean, default: false, description: Run the tests even when the other checks have got worse. }

policy:
  # How long each check may take.
  timeout: 10m
  # After an error of these kinds a checker has not seen everything, and most counts fall.
  hiding_kinds: [syntax, config, collection, unreadable]
  # When a test fails for the first time, or has ceased to fail, run its job once more before believing it.
  rerun_flips: true

schema:
  vars: { only: list<string>, first_try: list<string>, ignore: Ignoring, excused: list<string>, ignored: map<integer> }
  outputs: Measurement

vars:
  only: ${{ inputs.?previous.only }} # The fingerprints of the wanted diagnostics, or null for all.
  ignore: "${{ merge({'paths': [], 'single_file_tools': [], 'counted': []}, inputs.?ignore.orValue(inputs.?previous.?ignore.orValue({}))) }}"
  # The fingerprints of the errors in ignored paths that no change has caused,
  excused: []
  ignored: {} # and, as keys, of those among them that hide nothing else.
  # What the next run of the checks may take results from.
  earlier: >-
    ${{ size(inputs.changed) == 0 || size(inputs.?previous.jobs.orValue([])) == 0 ? null
    : {'jobs': inputs.previous.jobs, 'diagnostics': inputs.previous.all, 'changed': inputs.changed, 'defer_tests': !inputs.with_tests} }}
  is_second_try: false # Tests that flipped are being run again,
  first_try: [] # and these are the records of their first run.

tables:
  # Code cannot fix the environment, so such errors are reported and left.
  error_classes:
    cannot_run:
      when: item.kind == 'unreadable' && item.code in ['missing-tool', 'nothing-checked']
      then: { class: environment }
    native_module:
      when: >-
        conditions.came_from_running
        && templates.symptoms(item).matches('NODE_MODULE_VERSION|invalid ELF header|ERR_DLOPEN_FAILED|Could not locate the bindings file')
      then: { class: environment }
    # Tests may be about connections, so from them only the system's own words count.
    no_connection:
      when: >-
        conditions.came_from_running
        && templates.symptoms(item).matches(item.kind in ['test', 'unreadable']
          ? r'(?i)connect ECONNREFUSED|AggregateError.*ECONNREFUSED|getaddrinfo (ENOTFOUND|EAI_AGAIN)|(errno \d+\]|connect:|failed:) connection refused|connection refused \(os error|could not connect to (server|redis)'
          : '(?i)ECONNREFUSED|ENOTFOUND|EAI_AGAIN|connection refused|could not connect to')
      then: { class: environment }
    wrong_runtime_version:
      when: >-
        conditions.came_from_running
        && templates.symptoms(item).matches('(?i)unsupported engine|engine "node" is incompatible|requires (node|python)\\S* (version )?[>v0-9]')
      then: { class: environment }
    not_downloaded:
      when: conditions.came_from_running && item.message.matches('using offline mode|--offline was specified|module lookup disabled by GOPROXY=off')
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
  ignores_some: size(vars.ignore.paths) > 0
  took_earlier_results: steps.run_checks.jobs.exists(job, job.reused)
  tests_are_waiting: steps.run_checks.jobs.exists(job, job.deferred)

templates:
  # What went wrong, without the test's name, and nothing of a failed assertion, which may quote any words.
  symptoms:
    params: [d]
    text: >-
      ${{ cel.bind(lines, d.message.split('\n'), cel.bind(said, d.kind == 'test' && size(lines) > 1 ? lines.slice(1) : lines,
          d.kind == 'test' && said[0].matches(r'(?i)^\W*(error: )?(assert|expect)') ? ''
          : said.filter(line, !line.matches(r'(?i)assert|expect|^\W*(not ok|ok |fail|pass|[✖●✓✔]|\d+\) )')).join('\n'))) }}
  # The manifests decide. Only where they say nothing, an import that starts like a path or an alias is the project's own.
  is_not_installed:
    params: [d]
    text: >-
      ${{ has(d.unresolved) ? d.unresolved.cause == 'not_installed'
      : d.code in ['TS2307', 'TS2688', 'unresolved-import', 'import-not-found', 'reportMissingImports']
        && !d.message.matches('^[^\'"`]*[\'"`](\\.|/|@/|~|#|src/)') }}
  not_installed: ${{ templates.in_scope.filter(d, d.class == 'environment' && templates.is_not_installed(d)) }}
  missing_packages: >-
    ${{ templates.not_installed.map(d, has(d.unresolved) ? [d.unresolved.name] : d.message.findAll('[\'"`]([^\'"`]+)').slice(0, 1)).flatten().distinct() }}
  # However many imports fail for it, that the dependencies are missing is said once.
  environment: >-
    ${{ size(templates.not_installed) < 2 ? templates.all_environment(templates.in_scope)
    : [merge(templates.not_installed[0], {'file': '', 'line': 0, 'code': '', 'message':
        string(size(templates.not_installed)) + ' imports fail because these are not installed: ' + templates.missing_packages.join(', ')})]
      + templates.all_environment(templates.in_scope).filter(d, !templates.is_not_installed(d)) }}
  unchecked: ${{ size(steps.run_checks.jobs.map(job, job.unchecked).flatten()) }}
  rank: ${{ [size(templates.hiding) + templates.unchecked, size(templates.errors.filter(d, d.class == 'blocking' && d.severity == 'error')), size(templates.errors)] }}
  test_records: ${{ steps.run_checks.jobs.map(job, job.test_record != '', job.test_record) }}
  # With no earlier result, a failure is no flip, and may be luck all the same.
  newly_failing: >-
    ${{ cel.bind(sources, templates.new(steps.classify.filter(d, d.kind == 'test' && d.class != 'environment'), inputs.?previous.all).map(d, d.source),
        steps.run_checks.jobs.map(job, job.test_record != '' && !job.passed && !job.deferred && job.source in sources, job.id)) }}
  in_question: ${{ distinct(steps.compare_tests.flipped_jobs + templates.newly_failing) }}
  sources: ${{ steps.run_checks.checks.map(check, check.source).distinct() }}
  not_checked: >-
    ${{ cel.bind(ran, steps.run_checks.jobs.map(job, job.id),
        steps.run_checks.jobs.map(job, job.evidence != 'complete', {'what': job.command, 'why': job.reason})
        + steps.run_checks.jobs.map(job, size(vars.ignored) > 0 && job.tool == '' && templates.ignored.exists(d, d.source == job.source),
            {'what': job.command, 'why': 'It fails in ignore_paths, and may have stopped there.'})
        + inputs.?plan.jobs.orValue([]).map(job, job.source != '' && !(job.id in ran), {'what': job.source, 'why': 'Other checks were asked for.'}).distinct()
        + inputs.?plan.left_out.orValue([]).map(one, one.kind in ['check', 'test'] && !(one.what in templates.sources), {'what': one.what, 'why': one.why})) }}
  hiding: ${{ templates.heeded.filter(d, d.kind in policy.hiding_kinds) }}
  heeded: ${{ steps.classify.filter(d, !(d.fingerprint in vars.ignored)) }}
  asked_for: >-
    ${{ steps.classify.filter(d, vars.only != null ? d.fingerprint in vars.only : d.class != 'warning' || inputs.scope == 'all') }}
  in_scope: ${{ templates.asked_for.filter(d, !(d.fingerprint in vars.ignored)) }}
  ignored: ${{ templates.asked_for.filter(d, d.fingerprint in vars.ignored) }}
  # For each check, how much keeps it from seeing everything.
  hindered: >-
    ${{ (steps.classify.map(d, templates.hides_others(d), d.source)
        + steps.run_checks.jobs.map(job, job.unchecked.map(one, job.source)).flatten()).countBy(source, source) }}
  # At first all that are there. Later only those that were hidden, in a file that the change did not write.
  excused: >-
    ${{ cel.bind(globs, vars.ignore.paths.map(path, path.replaceMatches(r'(?<=^!?)\.?/|/$', '')).map(path, [path, path + '/**']).flatten(),
        cel.bind(hindered, templates.hindered, distinct(inputs.?previous.?excused.orValue([]) + steps.classify.map(d,
          d.file != '' && glob(d.file, globs) && !(d.fingerprint in vars.ignore.counted) && (!has(inputs.previous)
            || (hindered[?d.source].orValue(0) < inputs.previous.?hindered[?d.source].orValue(0) && !inputs.hunks.exists(hunk, hunk.file == d.file))),
          d.fingerprint)))) }}
  hides_others:
    params: [d]
    text: >-
      ${{ (d.kind in policy.hiding_kinds && !(d.kind == 'syntax' && d.tool in vars.ignore.single_file_tools))
      || (d.kind != 'test' && steps.run_checks.jobs.exists(job, job.source == d.source && size(job.unchecked) > 0)) }}
  to_ignore: >-
    ${{ cel.bind(excused, templates.excused.countBy(print, print),
        steps.classify.filter(d, d.fingerprint in excused && !templates.hides_others(d)).countBy(d, d.fingerprint)) }}
  errors: ${{ templates.in_scope.filter(d, d.class != 'environment') }}
  new:
    params: [list, earlier]
    text: ${{ cel.bind(known, earlier.orValue([]).map(d, d.fingerprint), list.filter(d, !(d.fingerprint in known))) }}
  all_environment: { params: [list], text: "${{ list.orValue([]).filter(d, d.class == 'environment') }}" }
  # An edit that imports a package which no manifest has needs something that is not there, too.
  lacking: { params: [list], text: "${{ list.orValue([]).filter(d, d.class == 'environment' || d.?unresolved.cause == 'undeclared') }}" }
  introduced_environment: ${{ templates.new(templates.lacking(templates.heeded), templates.lacking(inputs.?previous.all)) }}

start: run_checks
states:
  run_checks:
    do: check.run
    with:
      sources: ${{ inputs.sources }}
      plan: ${{ inputs.?plan }}
      earlier: ${{ vars.earlier }}
      baseline: ${{ inputs.?previous.all }}
      list_tests: false
      timeout: ${{ policy.timeout }}
    next: classify

  classify:
    table: error_classes
    each: ${{ steps.run_checks.diagnostics }}
    set:
      excused: "${{ conditions.ignores_some ? templates.excused : [] }}"
      ignored: "${{ conditions.ignores_some ? templates.to_ignore : {} }}"
    next:
      pick:
        when: >-
          has(inputs.wanted) && (!has(inputs.previous) || size(templates.hiding) < size(inputs.previous.hiding)
          || templates.unchecked < inputs.previous.?unchecked.orValue(0))
        to: pick_wanted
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
          only: "${{ distinct(result.selected + (templates.unchecked > 0 ? steps.classify.filter(d, d.class != 'warning') : templates.hiding).map(d, d.fingerprint)) }}"
        to: weigh
      all_seen:
        set:
          only: ${{ result.selected }}
        to: weigh

  weigh:
    next:
      no_tests_waiting: { when: "!conditions.tests_are_waiting", to: compare_tests }
      # The change will be undone, so the tests need not be run for it.
      already_worse:
        when: "!inputs.with_tests && has(inputs.previous) && templates.rank > inputs.previous.rank"
        to: compare_tests
      # The tests may be all that stands before a pass, which needs a complete run anyway.
      only_tests_left:
        when: conditions.took_earlier_results && templates.errors.all(d, d.kind in ['test', 'collection'])
        set: { earlier: null }
        to: run_checks
      tests_next:
        set:
          earlier: { jobs: "${{ steps.run_checks.jobs }}", diagnostics: "${{ steps.run_checks.diagnostics }}", changed: [], defer_tests: false }
        to: run_checks

  compare_tests:
    do: test.compare
    with:
      before: ${{ inputs.?previous.tests.orValue([]) }}
      after: ${{ templates.test_records }}
      first_try: ${{ vars.first_try }}
    next:
      flipped:
        when: policy.rerun_flips && !vars.is_second_try && size(templates.in_question) > 0
        set:
          is_second_try: true
          first_try: ${{ templates.test_records }}
          earlier:
            jobs: ${{ steps.run_checks.jobs }}
            diagnostics: ${{ steps.run_checks.diagnostics }}
            changed: []
            defer_tests: ${{ conditions.tests_are_waiting }}
            again: ${{ templates.in_question }}
        to: run_checks
      first: { when: "!has(inputs.previous)", to: measured }
      believed: { to: account }

  account:
    call: account-for-change
    with:
      before: "${{ merge({'errors': [], 'hiding': []}, inputs.previous) }}"
      after:
        all: ${{ steps.classify }}
        errors: ${{ templates.errors }}
        # With `wanted`, no other diagnostic may appear either.
        new: "${{ templates.new(has(inputs.wanted) ? templates.heeded : templates.errors, inputs.previous.?all) }}"
        introduced_environment: ${{ templates.introduced_environment }}
        hiding: ${{ templates.hiding }}
        unchecked: ${{ templates.unchecked }}
        jobs: ${{ steps.run_checks.jobs }}
        broken_tests: ${{ steps.compare_tests.broken }}
        lost_tests: ${{ steps.compare_tests.lost }}
        mended_tests: ${{ steps.compare_tests.mended }}
      hunks: ${{ inputs.hunks }}
      growth: ${{ inputs.growth }}
    next: measured

  measured:
    outcome: measured
    outputs:
      sources: ${{ templates.sources }}
      plan: ${{ inputs.?plan }}
      jobs: ${{ steps.run_checks.jobs }}
      partial: ${{ conditions.took_earlier_results || conditions.tests_are_waiting }} # Some results are from before.
      not_checked: ${{ templates.not_checked }}
      only: ${{ vars.only }}
      all: ${{ steps.classify }}
      errors: ${{ templates.errors }}
      environment: ${{ templates.environment }}
      ignored: ${{ templates.ignored }}
      in_the_way: ${{ templates.errors.map(d, d.fingerprint in vars.excused, d.fingerprint) }}
      ignore: ${{ vars.ignore }} # These three are for the next measurement.
      excused: ${{ vars.excused }}
      hindered: "${{ conditions.ignores_some ? templates.hindered : {} }}"
      absent: ${{ steps.?pick_wanted.absent.orValue([]).map(d, d.fingerprint) }} # Of `wanted`, where it was looked for.
      failed_imports: ${{ size(templates.not_installed) }}
      hiding: ${{ templates.hiding }}
      unchecked: ${{ templates.unchecked }}
      introduced: ${{ templates.new(templates.heeded, inputs.?previous.all) }}
      introduced_environment: ${{ templates.introduced_environment }}
      gone: ${{ steps.?account.outputs.gone.orValue([]) }}
      uncovered: ${{ steps.?account.outputs.uncovered.orValue([]) }}
      caused: ${{ steps.?account.outputs.caused.orValue([]) }}
      harm: ${{ steps.?account.outputs.harm.orValue([]) }}
      met: ${{ steps.?account.outputs.met.orValue([]) }}
      tests: ${{ steps.?compare_tests.records.orValue([]) }} # For the next measurement.
      tests_run: ${{ !conditions.tests_are_waiting }}
      broken_tests: ${{ steps.?compare_tests.broken.orValue([]) }}
      lost_tests: ${{ steps.?compare_tests.lost.orValue([]) }}
      mended_tests: ${{ steps.?compare_tests.mended.orValue([]) }}
      flaky_tests: ${{ steps.?compare_tests.flaky.orValue([]) }}
      # Lower is better: first by what hides errors, then by blocking errors, then by all that count.
      rank: ${{ templates.rank }}
