# yaml-language-server: $schema=../../../schemas/phase.schema.json
policy:
  # With more failed imports of packages that are not installed, the checks have not seen the code, though the base had them too.
  max_failed_imports: 20

states:
  run_checks:
    call: measure-errors
    with:
      sources: ${{ templates.sources }}
      plan: ${{ steps.choose_checks.outputs.?plan }}
      scope: ${{ inputs.scope }}
      previous: "${{ vars.before == null ? null : templates.tests_of(vars.before) }}"
      compare_errors: false
    set:
      now: ${{ result.outputs }}
    on_error: not_run
    next: compare

  not_run:
    next:
      ran_on_the_base:
        when: size(templates.base_sources) > 0
        append:
          seen: ${{ templates.whole('broke_checks', 'The checks ran on the base, and now do not. ' + error.message, error.hint) }}
        to: weigh
      never_ran: { to: no_verdict }

  no_verdict:
    outcome: error
    say: ["${{ error.message }}", "${{ error.hint }}"]

  compare:
    do: check.compare
    with:
      before: ${{ vars.?before.all.orValue([]) }}
      after: ${{ vars.now.all }}
      renames: ${{ steps.find_base.renames }}
      since: ${{ steps.find_base.snapshot }}
      lenient: true
    set:
      old: ${{ result.?old.orValue([]).countBy(print, print) }}
      unmasked: ${{ result.fixed.map(d, templates.masks_its_file(d), d.file) }}
    next: find_uninstalled

  find_uninstalled:
    if: size(steps.measure_base.outputs.?declaring.orValue([])) > 0
    do: install.changes
    with:
      since: ${{ steps.find_base.snapshot }}
      until: ${{ steps.find_base.now }}
    append:
      seen: >-
        ${{ result.dependencies.filter(one, one.change in ['upgraded', 'downgraded'] && !(one.installed in ['', one.to]))
            .map(one, templates.of_uninstalled(one)) }}
    next: find_untouched

  # A skip or a deletion has a finding and a level of its own, which is not that of the other tests that its file loses.
  find_untouched:
    if: size(templates.maybe_shown) > 0
    do: change.untouched_tests
    with:
      watch: ${{ steps.inspect.outputs.watch }}
      tests: ${{ templates.maybe_shown }}
    next: classify

  classify:
    table: origins
    each: ${{ vars.now.errors.filter(d, !(d.fingerprint in vars.old)) }}
    append:
      seen: ${{ result.map(d, templates.of_error(d)) + templates.lost_tests + templates.about_checks + templates.blind_spots }}
    next: confirm

  # A verdict belongs to the files that were measured.
  confirm:
    call: still-measured
    with:
      since: ${{ steps.find_base.now }}
      earlier: ${{ vars.changes }}
    set:
      changes: ${{ result.outputs.changes }}
    next:
      holds: { when: result.outcome == 'same', to: remember }
      outdated: { when: result.outcome == 'changed', to: find_base }
      never_settles:
        append:
          seen: ${{ templates.whole('unchecked', result.message, 'Run the gate when nothing else writes there.') }}
        to: weigh

  # These files are the next change's base, once they are committed.
  remember:
    if: >-
      vars.before != null && policyOf('measure-base').remember && policyOf('measure-base').prepare == ''
      && size(vars.now.environment) + size(vars.now.hiding) == 0
    do: check.remember
    with:
      key: ${{ [steps.find_base.tree_now, steps.measure_base.outputs.?terms] }}
      measurement: ${{ templates.as_a_base }}
      test_records: ${{ vars.now.tests }}
    on_error:
      say: The measurement could not be kept. ${{ error.message }}
    next: weigh

tables:
  # What an error that the base did not show is put down to.
  origins:
    no_base:
      when: vars.before == null
      then: { rule: maybe_old_error, remedy: "Fix it if this change caused it. ${{ steps.measure_base.message }}" }
    was_hidden:
      when: conditions.base_could_not_show_it
      then:
        rule: maybe_old_error
        remedy: >-
          Fix it if this change caused it. Another error kept the base from being checked this far. If the base only
          lacked a build, give its command as measure-base.prepare in the policy.
    test:
      when: item.kind == 'test'
      then: { rule: failing_test, remedy: "Make the test pass, by fixing the code under test." }
    error:
      then: { rule: new_error, remedy: "${{ templates.remedy_for(item) }}" }

vars:
  now: null # The change's measurement.
  old: {} # As keys, the fingerprints of its diagnostics that the base had too.
  unmasked: [] # The files that the base could not load, or whose imports it could not resolve.
  changes: [] # The files that others changed, a list for each time that they put it out of date.

schema:
  vars: { now: Measurement, old: map<integer>, unmasked: list<string>, changes: list<list<string>> }

conditions:
  base_could_not_show_it: >-
    (templates.hindrances(vars.before, item.source) > templates.hindrances(vars.now, item.source)
      && !(item.file in steps.find_base.files))
    || (item.file != '' && item.file in vars.unmasked)

templates:
  as_a_base: "${{ merge(vars.now, {'errors': []}) }}" # `all` has them too.
  # Tests keep their identity from the base. Other errors are matched afterwards, across renames and moves.
  tests_of:
    params: [measurement]
    text: "${{ merge(measurement, {'all': measurement.all.filter(d, d.kind == 'test'), 'errors': [], 'only': null}) }}"
  hindrances:
    params: [measurement, source]
    text: >-
      ${{ size(measurement.hiding.filter(d, d.source == source && !templates.hides_only_its_file(d)))
          + size(measurement.jobs.filter(job, job.source == source && size(job.unchecked) > 0)) }}
  masks_its_file:
    params: [d]
    text: >-
      ${{ d.kind in ['syntax', 'collection']
          || (!(d.file in steps.find_base.files) && glob(d.code, policyOf('account-for-change').masking_codes)) }}
  hides_only_its_file:
    params: [d]
    text: ${{ d.kind == 'syntax' && d.tool in policyOf('health-fix').?single_file_tools.orValue([]) }}

  # ── As findings ──
  whole:
    params: [rule, message, remedy]
    value: { rule: "${{ rule }}", file: "", line: 0, message: "${{ message }}", remedy: "${{ remedy }}" }
  words:
    params: [d]
    text: "${{ d.source }}: ${{ trim(d.code + ' ' + d.message.split('\\n').slice(0, 12).join('\\n').truncate(1000)) }}"
  of_error:
    params: [d]
    value:
      rule: ${{ d.rule }}
      file: ${{ d.file }}
      line: ${{ d.line }}
      message: ${{ templates.words(d) }}
      remedy: ${{ d.remedy }}
  remedy_for:
    params: [d]
    text: |-
      ${{ if d.suggestion != '' }}
      ${{ d.suggestion }}
      ${{ else if d.file == '' || d.file in steps.find_base.files }}
      Fix it at its cause, and do not silence it.
      ${{ else }}
      The change did not touch this file, and broke it. Bring it in line with the change.
      ${{ end }}

  # Where the diff shows how a test was lost, that finding has the line.
  maybe_shown: >-
    ${{ cel.bind(shown, vars.seen.map(one, one.rule in ['deleted_test', 'emptied_test', 'skipped_test'], one.file),
        vars.now.lost_tests.filter(test, test.file in shown || (test.file == '' && size(shown) > 0))) }}
  lost_tests: >-
    ${{ cel.bind(shown, templates.maybe_shown,
        (vars.now.lost_tests.filter(test, !(test in shown)) + steps.?find_untouched.tests.orValue([]))
          .map(test, templates.of_lost_test(test))) }}
  of_lost_test:
    params: [test]
    value:
      rule: lost_test
      file: ${{ test.file }}
      line: 0
      message: "A test that ran on the base does not run now: ${{ test.name }}"
      remedy: Let every test run.

  about_checks: >-
    ${{ templates.base_sources.filter(source, !(source in templates.sources) && !(source in vars.?now.sources.orValue([])))
          .map(source, templates.whole('lost_check', 'The base ran ' + source + ', and this change does not.',
            'Keep the check, unless another takes its place.'))
        + templates.nothing_to_run.filter(one, size(templates.sources + templates.base_sources) == 0) }}
  nothing_to_run:
    value:
      - >-
        ${{ templates.whole('unchecked', 'This project has no check that fixbook can find, so only the diff was read.',
            'Name one under `checks` in .fixbook/config.yaml, or with --error-source.') }}

  # ── What kept the checks from seeing the change ──
  blind_spots: >-
    ${{ vars.now.environment.filter(d, d.kind == 'unreadable' || !(d.fingerprint in vars.old)
            || vars.now.failed_imports > policy.max_failed_imports)
          .map(d, templates.of_error(merge(d, {'rule': 'unchecked', 'remedy': 'Install or start what is missing.'})))
        + vars.now.hiding.filter(d, d.class != 'environment' && d.fingerprint in vars.old && !templates.is_harmless(d))
          .map(d, templates.of_error(merge(d, {'rule': 'unchecked', 'remedy': templates.mend_first})))
        + templates.stopped_short.map(job, templates.whole('unchecked', job.command + ': ' + job.reason, templates.mend_first)) }}
  of_uninstalled:
    params: [one]
    value:
      rule: unchecked
      file: ${{ one.manifests[0] }}
      line: 0
      message: The change declares another version of ${{ one.name }}, and the checks ran with ${{ one.installed }}.
      remedy: Install what the change declares, and run the gate again.
  # As when an old failure ends a test binary, or keeps a package from being built.
  stopped_short: >-
    ${{ vars.now.jobs.filter(job, size(job.unchecked) > 0
        && vars.now.errors.all(d, d.fingerprint in vars.old) && size(vars.now.hiding) + size(vars.now.environment) == 0) }}
  mend_first: The base has this too, and it may hide errors of the change. Mend it first.
  # A broken file that the change left alone hides only itself. A command that says just what it said has no news, though
  # it is no evidence either, so a pass needs another check's.
  is_harmless:
    params: [d]
    text: >-
      ${{ (templates.hides_only_its_file(d) && !(d.file in steps.find_base.files))
          || (d.kind == 'unreadable' && !has(d.interrupted) && vars.now.jobs.exists(job, job.evidence == 'complete')
            && vars.?before.hiding.orValue([]).exists(was, was.fingerprint == d.fingerprint)) }}
