# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: run-one-check
format: 1
internal: true
description: Runs one verification command, and says whether it passed, failed or did not run.

inputs:
  slot: { type: string, required: true, description: "What it is, such as `build`. For `tests`, some test must run." }
  command: { type: string, required: true, description: The command. }
  test_selection: { type: TestSelection, default: {}, description: "For `tests`, the `command` and `pattern` that it is made of." }
  tests_before:
    type: list<string>
    default: []
    description: What test.record gave before the edit. Those tests must still run.
  is_baseline: { type: boolean, default: false, description: "Nothing has been edited yet, and later runs are compared with this." }
  before: { type: list<CheckOutcome>, default: [], description: The checks before the edit. Their errors are not the edit's. }
  since: { type: string, description: A snapshot of the files that those ran on. }

policy:
  # How long it may take.
  timeout: 10m
  # The most errors to keep, and the most characters of each.
  max_errors: 10
  max_error_length: 1500

schema:
  vars:
    verdict: CheckVerdict
    errors: list<string>
    tags: list<string>
    diagnostics: result<check.run>.diagnostics
    old: list<OldFailure>
    first_try: list<string>
  outputs: CheckOutcome

vars:
  verdict: not_run
  errors: []
  tags: []
  is_second_try: false
  diagnostics: []
  old: []
  first_try: []

conditions:
  can_compare: size(inputs.tests_before) > 0

templates:
  # Output that no parser knows is summed up by its first line that speaks of an error, or else by its last.
  telling_line:
    params: [lines]
    text: >-
      ${{ lines.slice(1).filter(line, line.matches('(?i)error\\b.*:|\\bfail|exception') && !line.matches('^\\s|^npm '))[?0]
          .orValue(lines.slice(-1)[0]) }}
  message:
    params: [d]
    text: |-
      ${{ if d.kind == 'unreadable' && d.message.contains('\n') }}
      ${{ templates.telling_line(d.message.split('\n')) }}
      ${{ end }}
      ${{ d.message }}
  place:
    params: [d]
    text: "${{ if d.file != '' }}${{ d.file }}${{ if d.line > 0 }}:${{ d.line }}${{ end }}: ${{ end }}"
  # The first line of each says it in short.
  described:
    params: [diagnostics]
    text: >-
      ${{ diagnostics.slice(0, policy.max_errors)
          .map(d, inputs.slot + ': ' + templates.place(d) + trim(d.code + ' ' + templates.message(d)))
          .map(text, text.truncate(policy.max_error_length)) }}
  lost:
    params: [test]
    text: "tests: ${{ if test.file != '' }}${{ test.file }}: ${{ end }}skipped or gone, which is no pass: ${{ test.name }}"
  tags:
    params: [diagnostics]
    text: ${{ [inputs.slot] + diagnostics.map(d, d.code != '', d.code).distinct().slice(0, policy.max_errors) }}
  errors_only: ${{ steps.run_command.diagnostics.filter(d, d.severity == 'error' || d.?fails_check.orValue(false)) }}

  # ── What failed before the edit ──
  earlier_runs: ${{ inputs.before.filter(was, was.slot == inputs.slot && was.?command == inputs.command) }}
  earlier: ${{ templates.earlier_runs.map(was, was.?diagnostics.orValue([])).flatten() }}
  old_failure:
    params: [d]
    value:
      slot: ${{ inputs.slot }}
      error: ${{ templates.described([d])[0] }}
      file: ${{ d.file }}
      test: ${{ if d.kind == 'test' }}${{ d.message.split('\n')[0] }}${{ end }}
      is_same: >-
        ${{ !has(d.interrupted) && (d.kind != 'unreadable' || cel.bind(known, templates.earlier.map(was, templates.gist(was)).flatten(),
            templates.gist(d).all(line, line in known))) }}
  # The lines of unreadable output, without positions, times and durations.
  gist:
    params: [d]
    text: ${{ d.message.replaceMatches(r'(?<=:|line )\d+|\d+(?=:\d)|\b[\d.]+ ?m?s\b', '').split('\n') }}

start: choose_runner
states:
  choose_runner:
    next:
      tests_at_first: { when: inputs.slot == 'tests' && inputs.is_baseline, to: note_tests }
      tests: { when: inputs.slot == 'tests', to: run_tests }
      other: { to: run_command }

  # Only a test that fails twice can show, by passing later, that something was mended.
  note_tests:
    do: test.record
    with: &tests
      command: ${{ inputs.test_selection.?command.orValue(inputs.command) }}
      pattern: ${{ inputs.test_selection.?pattern }}
      timeout: ${{ policy.timeout }}
    on_error: could_not_run
    next:
      none_ran:
        when: result.reason != ''
        set:
          errors: ["tests: ${{ result.reason }}"]
        to: done
      passed: { when: size(result.failures) == 0, set: { verdict: passed }, to: done }
      failed_once:
        when: "!vars.is_second_try && !result.failures.exists(d, has(d.interrupted))"
        set: { is_second_try: true, first_try: "${{ result.records }}" }
        to: note_tests
      failed:
        set:
          verdict: failed
          errors: ${{ templates.described(result.failures) }}
          diagnostics: ${{ result.failures }}
        to: done

  run_tests:
    do: test.run
    with: *tests
    on_error: could_not_run
    next:
      passed_those_it_ran: { when: result.passed && conditions.can_compare, to: compare_tests }
      first_failure: { when: result.ran && !result.passed && conditions.can_compare && !vars.is_second_try, to: look_for_flips }
      passed: { when: result.passed, set: { verdict: passed }, to: done }
      failed:
        when: result.ran
        set: &failures
          verdict: failed
          errors: ${{ templates.described(steps.run_tests.failures) }}
          tags: ${{ templates.tags(steps.run_tests.failures) }}
          diagnostics: ${{ steps.run_tests.failures }}
        to: done
      none_ran:
        set:
          errors: ["tests: ${{ result.reason }}"]
          tags: [tests, not_run]
        to: done

  # A test that has begun to fail is run once more before it is believed.
  look_for_flips:
    do: test.compare
    with:
      before: ${{ inputs.tests_before }}
      after: ${{ steps.run_tests.records }}
    set: { is_second_try: true }
    on_error: could_not_run
    next:
      flipped: { when: size(result.broken) > 0, to: run_tests }
      failed_before_too: { set: *failures, to: done }

  compare_tests:
    do: test.compare
    with:
      before: ${{ inputs.tests_before }}
      after: ${{ steps.run_tests.records }}
    on_error: could_not_run
    next:
      some_lost:
        when: size(result.lost) > 0
        set:
          verdict: failed
          errors: ${{ result.lost.slice(0, policy.max_errors).map(test, templates.lost(test)) }}
          tags: [tests, lost_tests]
        to: done
      all_ran: { set: { verdict: passed }, to: done }

  run_command:
    do: check.run
    with:
      sources: ["${{ inputs.command }}"]
      # With a baseline, a dry run assumes a pass.
      baseline: []
      timeout: ${{ policy.timeout }}
    on_error: could_not_run
    next:
      passed: { when: size(templates.errors_only) == 0, set: { verdict: passed }, to: done }
      failed:
        set:
          verdict: failed
          errors: ${{ templates.described(templates.errors_only) }}
          tags: ${{ templates.tags(templates.errors_only) }}
          diagnostics: ${{ templates.errors_only }}
        to: done

  could_not_run:
    set:
      errors: ["${{ inputs.slot }}: ${{ error.message }}"]
      tags: ["${{ inputs.slot }}", not_run]
    next:
      as_before:
        when: inputs.slot != 'tests' && templates.earlier_runs.exists(was, was.verdict == 'not_run')
        set:
          errors: []
          old: [{ slot: "${{ inputs.slot }}", error: "${{ vars.errors[0] }}", file: "", test: "", is_same: true }]
        to: done
      default: { to: done }

  done:
    steps:
      - name: leave_out_old_errors
        if: size(vars.diagnostics) > 0 && size(templates.earlier) > 0
        do: check.compare
        with:
          before: ${{ templates.earlier }}
          after: ${{ vars.diagnostics }}
          since: ${{ inputs.?since }}
          lenient: true
        set:
          errors: ${{ templates.described(result.introduced) }}
          tags: ${{ templates.tags(result.introduced) }}
          old: ${{ result.persisting.map(d, templates.old_failure(d)) }}
      # An old failure must not cover for a test that was skipped, or for another of the same name.
      - name: look_behind_old_errors
        if: size(vars.old) > 0 && size(vars.errors) == 0 && conditions.can_compare && has(steps.run_tests)
        do: test.compare
        with:
          before: ${{ inputs.tests_before }}
          after: ${{ steps.run_tests.records }}
        set:
          errors: >-
            ${{ (result.lost.map(test, templates.lost(test))
                + result.broken.map(test, 'tests: passed before, and now fails: ' + test.name)).slice(0, policy.max_errors) }}
    outcome: done
    outputs:
      slot: ${{ inputs.slot }}
      verdict: ${{ vars.verdict }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}
      command: ${{ inputs.command }}
      diagnostics: ${{ vars.diagnostics }}
      old: ${{ vars.old }}
      records: ${{ steps.?run_tests.records.orValue(steps.?note_tests.records.orValue([])) }}
      first_try: ${{ vars.first_try }}
      some_passed: ${{ steps.?run_tests.results.orValue([]).exists(test, test.status == 'passed') }}

invariants:
  a-pass-was-measured:
    { before: done, assert: "vars.verdict != 'passed' || has(steps.run_tests) || has(steps.run_command) || has(steps.note_tests)" }
