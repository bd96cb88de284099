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
  again: Measurement # One of these very files, whose results are only sorted anew.
  changed:
    type: list<string>
    default: []
    description: The files that differ from the last measurement's. With them, only what they can reach is run again.
  hunks: { type: list<Hunk>, default: [], description: "Where the change since then wrote, as git.hunks gives it." }
  growth: { type: integer, default: 0, description: How many more lines it added than it removed. }
  with_tests: { type: boolean, default: false, description: Run the tests even when the other checks have got worse. }
  compare_errors:
    type: boolean
    default: true
    description: With false, only the tests are compared with `previous`, and no error is called introduced, gone or caused.

policy:
  # How long each check may take.
  timeout: 10m
  # After an error of these kinds a checker has not seen everything, and most counts fall.
  hiding_kinds: [syntax, config, collection, unreadable]
  # When a test fails for the first time, or has ceased to fail, run its job once more before believing it.
  rerun_flips: true

types:
  EarlierResults:
    jobs: Measurement.jobs
    diagnostics: list<Diagnostic>
    changed: list<string>
    defer_tests: boolean
    again: list<string> # The jobs to run again whatever has changed.

schema:
  vars: { earlier: EarlierResults }
  outputs: Measurement

vars:
  # What the next run of the checks may take results from.
  earlier: >-
    ${{ size(inputs.changed) == 0 || size(inputs.?previous.jobs.orValue([])) == 0 ? null
        : {'jobs': inputs.previous.jobs, 'diagnostics': inputs.previous.all,
           'changed': inputs.changed, 'defer_tests': !inputs.with_tests} }}

before:
  run_checks:
    - if: has(inputs.again) && !has(steps.run_checks)
      set:
        earlier: { jobs: "${{ inputs.again.jobs }}", diagnostics: "${{ inputs.again.all }}", changed: [], defer_tests: false }
        is_second_try: true

start: run_checks
phases:
  check:
    description: Run the checks, or only those that the change can reach.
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
        next: match_base
  match_base:
    description: Given a base, say which diagnostics it has too. Those are left out.
    file: phases/match-base.yaml
  classify:
    description: Say of each diagnostic whether it blocks, is a warning or is the environment's, and whether it counts.
    file: phases/classify.yaml
  test:
    description: Run the tests that were put off, unless the change is worse already, and run again those that flipped.
    file: phases/test.yaml
  compare:
    description: Say what has been fixed, brought to light and broken since the last measurement.
    file: phases/compare.yaml

templates:
  sources: ${{ steps.run_checks.checks.map(check, check.source).distinct() }}
  # Lower is better: first by what hides errors, then by blocking errors, then by all that count.
  rank:
    value:
      - ${{ size(templates.hiding) + templates.unchecked }}
      - ${{ size(templates.errors.filter(d, d.class == 'blocking' && d.severity == 'error')) }}
      - ${{ size(templates.errors) }}

  # ── The environment's errors ──
  all_environment: { params: [list], text: "${{ list.orValue([]).filter(d, d.class == 'environment') }}" }
  not_installed: ${{ templates.in_scope.filter(d, d.class == 'environment' && templates.is_not_installed(d)) }}
  missing_packages: >-
    ${{ templates.not_installed.map(d, d.?unresolved.name.orValue(d.message.findAll('[\'"`]([^\'"`]+)')[?0]))
        .filter(name, name != null).distinct() }}
  # However many imports fail for it, that the dependencies are missing is said once.
  said_once:
    value:
      file: ""
      line: 0
      code: ""
      message: >-
        ${{ size(templates.not_installed) }} imports fail because these are not installed:
        ${{ templates.missing_packages.join(', ') }}
  environment: >-
    ${{ size(templates.not_installed) < 2 ? templates.all_environment(templates.in_scope)
        : [merge(templates.not_installed[0], templates.said_once)]
          + templates.all_environment(templates.in_scope).filter(d, !templates.is_not_installed(d)) }}

  # ── What was not checked ──
  incomplete: "${{ steps.run_checks.jobs.map(job, job.evidence != 'complete', {'what': job.command, 'why': job.reason}) }}"
  stopped_in_ignored: >-
    ${{ steps.run_checks.jobs
        .filter(job, size(vars.pardon.ignored) > 0 && job.tool == '' && templates.ignored.exists(d, d.source == job.source))
        .map(job, {'what': job.command, 'why': 'It fails in ignore_paths, and may have stopped there.'}) }}
  not_asked_for: >-
    ${{ cel.bind(ran, steps.run_checks.jobs.map(job, job.id), inputs.?plan.jobs.orValue([])
        .filter(job, job.source != '' && !(job.id in ran) && (size(ran) > 0 || !(job.source in templates.sources)))
        .map(job, {'what': job.source, 'why': 'Other checks were asked for.'}).distinct()) }}
  not_planned: >-
    ${{ inputs.?plan.left_out.orValue([])
        .filter(one, one.kind in ['check', 'test'] && !(one.what in templates.sources))
        .map(one, {'what': one.what, 'why': one.why}) }}
  not_checked: >-
    ${{ templates.behind_old_errors + templates.incomplete + templates.stopped_in_ignored + templates.not_asked_for
        + templates.not_planned }}

states:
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
      old: ${{ templates.old }}
      in_base: ${{ vars.old }}
      in_the_way: ${{ templates.errors.map(d, d.fingerprint in vars.pardon.excused, d.fingerprint) }}
      ignore: ${{ vars.ignore }} # These three are for the next measurement.
      excused: ${{ vars.pardon.excused }}
      hindered: ${{ vars.pardon.hindered }}
      absent: ${{ steps.?pick_wanted.absent.orValue([]).map(d, d.fingerprint) }} # Of `wanted`, where it was looked for.
      failed_imports: ${{ size(templates.not_installed) }}
      hiding: ${{ templates.hiding }}
      unchecked: ${{ templates.unchecked }}
      introduced: ${{ templates.new(templates.heeded.filter(d, inputs.compare_errors), inputs.?previous.all) }}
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
      rank: ${{ templates.rank }}
