# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: run-slice-tests
format: 1
internal: true
description: Runs the test files of every slice that covers a changed path, or else the full suite.

inputs:
  changed: list<string>! # The files of the fix.
  slices: list<PlanSlice>! # What findings.slices gave.
  only_record: { type: boolean, default: false, description: "Before an edit: only note how each test ends, as `tests`." }
  tests_before: { type: list<string>, default: [], description: That output. Those tests must still run. }

policy:
  # The files that each runner can be handed. One that is not named here gets `javascript`, and an unknown one gets all.
  test_files:
    javascript:
      - "**/*{.,-,_}{test,spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
      - "**/{test,tests,__tests__}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
    pytest: ["**/{test_*,*_test}.py"]
    go: ["**/*_test.go"]
    cargo: ["**/tests/*.rs", "**/tests/*/main.rs"]
  # What only looks like a test file.
  not_tests:
    - "**/{.*,venv,vendor,target,dist,site-packages}/**"
    - "**/{fixtures,__fixtures__,__mocks__,testdata}/**"
    - "**/{test,tests,__tests__}/**/{helpers,support}/**"
    - "**/{helper,helpers,setup,util,utils,*.d}.{js,mjs,cjs,ts,mts,cts}"
  # Changed files that need no slice. Any other that no slice's tests cover brings in the full suite.
  untested_files: ["**/*.{md,rst,adoc}"]
  # The time allowed to the tests.
  timeout: 10m
  # The most failures that are spelled out.
  max_failures_shown: 10

vars:
  # The slices that cover a changed path,
  covering: ${{ inputs.slices.filter(slice, inputs.changed.exists(path, glob(path, slice.touched_paths))) }}
  tested: [] # and those of them that have a test file.
  files: [] # The test files to run. None means all.
  suite: the full test suite
  compared: null # The files whose recorded tests must have run. Null means all.

schema:
  vars: { covering: list<PlanSlice>, tested: list<PlanSlice>, files: list<string>, compared: list<string>? }
  outputs: { tests_run: string, details: string, tests: list<string> }

conditions:
  verifying: "!inputs.only_record"

start: match_slices
phases:
  choose:
    description: Pick the test files of the fix's slices, unless they leave some of it untested.
    states:
      match_slices:
        next:
          no_slice:
            when: size(vars.covering) == 0
            say: { if: conditions.verifying, text: No slice covers the fix. }
            to: choose_run
          covered: { to: find_runner }

      find_runner:
        do: test.command
        next: list_tests

      list_tests:
        do: file.glob
        with:
          patterns: ${{ templates.test_globs }}
          ignore: ${{ policy.not_tests }}
        set:
          tested: ${{ vars.covering.filter(slice, size(templates.tests_of(slice)) > 0) }}
        next:
          no_test_file:
            when: size(vars.tested) == 0
            say: { if: conditions.verifying, text: No test file belongs to the fix's slices. }
            to: choose_run
          fix_reaches_further:
            when: size(templates.uncovered) > 0
            say: { if: conditions.verifying, text: "No slice has tests for ${{ templates.uncovered.join(', ') }}." }
            to: choose_run
          slices_suffice:
            set:
              files: ${{ distinct(flatten(vars.tested.map(slice, templates.tests_of(slice))) + templates.changed_tests) }}
              suite: >-
                the tests of slice${{ if size(vars.tested) > 1 }}s${{ end }}
                ${{ vars.tested.map(slice, slice.id).join(', ') }}
            to: choose_run

    templates:
      # `command` is a runner that is not known.
      globs_by_runner: "${{ merge(policy.test_files, {'command': flatten(values(policy.test_files))}) }}"
      test_globs: ${{ templates.globs_by_runner[?string(steps.find_runner.runner)].orValue(policy.test_files.javascript) }}
      tests_of: { params: [slice], text: "${{ steps.list_tests.paths.filter(path, glob(path, slice.touched_paths)) }}" }
      changed_tests: ${{ inputs.changed.filter(path, path in steps.list_tests.paths) }}
      changed_code: >-
        ${{ inputs.changed.filter(path, !(path in templates.changed_tests) && !glob(path, policy.untested_files)) }}
      uncovered: ${{ templates.changed_code.filter(path, !vars.tested.exists(slice, glob(path, slice.touched_paths))) }}

  run:
    description: Run them. They pass only if some ran, and none that ran before the fix is skipped or gone.
    states:
      choose_run:
        next:
          before_the_edit: { when: inputs.only_record, to: record_tests }
          after_it: { to: run_tests }

      record_tests:
        do: test.record
        with:
          files: ${{ vars.files }}
          timeout: ${{ policy.timeout }}
        # That does not stop the run, since the fix may bring the first test.
        say: { if: "result.?reason.orValue('') != ''", text: "No test ran before the edit. ${{ result.reason }}" }
        next: recorded

      run_tests:
        do: test.run
        with:
          files: ${{ vars.files }}
          timeout: ${{ policy.timeout }}
        next:
          passed: { when: result.passed, to: look_for_lost }
          nothing_ran: { when: "!result.ran", to: not_run }
          first_failure: { when: size(inputs.tests_before) > 0 && !has(steps.look_for_flips), to: look_for_flips }
          failed: { to: failed }

      # A test that has begun to fail is run once more before it is believed.
      look_for_flips:
        do: test.compare
        with:
          before: ${{ inputs.tests_before }}
          after: ${{ steps.run_tests.records }}
        on_error: failed
        next:
          flipped: { when: size(result.broken) > 0, to: run_tests }
          failed_before_too: { to: failed }

      look_for_lost:
        next:
          nothing_recorded: { when: size(inputs.tests_before) == 0, to: passed }
          only_some_files:
            when: steps.run_tests.narrowed
            set:
              compared: ${{ vars.files + inputs.changed }}
            to: compare_tests
          whole_suite: { to: compare_tests }

      compare_tests:
        do: test.compare
        with:
          before: ${{ inputs.tests_before }}
          after: ${{ steps.run_tests.records }}
          files: ${{ vars.compared }}
        # A fix may be taken up long after the run that made it has been pruned.
        on_error:
          say: The tests were not compared with those from before the fix. ${{ error.message }}
          to: passed
        next:
          some_lost: { when: size(result.lost) > 0, to: lost }
          all_ran: { to: passed }

states:
  passed:
    outcome: passed
    outputs:
      tests_run: ${{ templates.tests_run }}

  failed:
    outcome: failed
    exit: 1
    outputs:
      details: ${{ templates.failures }}

  lost:
    outcome: failed
    exit: 1
    outputs:
      details: |-
        These ran before the fix, and are now skipped or gone:
        ${{ templates.lost_tests.map(test, templates.failure({'file': test.file, 'message': test.name})).join('\n') }}

  not_run:
    outcome: not_run
    exit: 1
    outputs:
      details: ${{ steps.run_tests.reason }}

  recorded:
    outcome: recorded
    outputs:
      tests: ${{ steps.record_tests.records }}

templates:
  tests_run: >-
    ${{ if steps.run_tests.narrowed }}${{ vars.suite }}${{ else }}the full test suite${{ end }}${{ templates.count }}
    (${{ truncate(string(steps.run_tests.command), 300) }})
  count: ${{ if steps.run_tests.tests != null }}, ${{ plural(steps.run_tests.tests, 'test') }}${{ end }}

  failure: { params: [f], text: "${{ if f.file != '' }}${{ f.file }}: ${{ end }}${{ f.message }}" }
  failures: |-
    ${{ steps.run_tests.failures.slice(0, policy.max_failures_shown).map(f, templates.failure(f)).join('\n\n') }}${{
    if templates.failures_not_shown > 0 }}

    and ${{ templates.failures_not_shown }} more.${{ end }}
  failures_not_shown: ${{ size(steps.run_tests.failures) - policy.max_failures_shown }}
  lost_tests: ${{ steps.compare_tests.lost.slice(0, policy.max_failures_shown) }}

invariants:
  zero-tests-are-no-pass: { before: passed, assert: steps.run_tests.ran && steps.run_tests.tests != 0 }
