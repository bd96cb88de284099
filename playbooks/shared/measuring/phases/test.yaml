# yaml-language-server: $schema=../../../../schemas/phase.schema.json
schema:
  vars: { first_try: list<string> }

vars:
  is_second_try: false # Tests that flipped are being run again,
  first_try: [] # and these are the records of their first run.

conditions:
  took_earlier_results: steps.run_checks.jobs.exists(job, job.reused)
  tests_are_waiting: steps.run_checks.jobs.exists(job, job.deferred)

templates:
  test_records: ${{ steps.run_checks.jobs.map(job, job.test_record != '', job.test_record) }}
  new_failures: >-
    ${{ templates.new(steps.classify.filter(d, d.kind == 'test' && d.class != 'environment' && !(d.fingerprint in vars.old)),
        inputs.?previous.all) }}
  # With no earlier result, a failure is no flip, and may be luck all the same.
  newly_failing: >-
    ${{ cel.bind(sources, templates.new_failures.map(d, d.source), steps.run_checks.jobs
          .filter(job, job.test_record != '' && !job.passed && !job.deferred && job.source in sources).map(job, job.id)) }}
  in_question: ${{ distinct(steps.compare_tests.flipped_jobs + templates.newly_failing) }}

states:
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
          earlier:
            jobs: ${{ steps.run_checks.jobs }}
            diagnostics: ${{ steps.run_checks.diagnostics }}
            changed: []
            defer_tests: false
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
      first: { when: "!has(inputs.previous) || !inputs.compare_errors", to: measured }
      believed: { to: account }
