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

policy:
  # How long it may take.
  timeout: 10m
  # The most errors to keep, and the most characters of each.
  max_errors: 10
  max_error_length: 1500

schema:
  vars: { verdict: CheckVerdict, errors: list<string>, tags: list<string> }
  outputs: { slot: string, verdict: CheckVerdict, errors: list<string>, tags: list<string> }

vars:
  verdict: not_run
  errors: []
  tags: []
  is_second_try: false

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

start: choose_runner
states:
  choose_runner:
    next:
      tests: { when: inputs.slot == 'tests', to: run_tests }
      other: { to: run_command }

  run_tests:
    do: test.run
    with:
      command: ${{ inputs.test_selection.?command.orValue(inputs.command) }}
      pattern: ${{ inputs.test_selection.?pattern }}
      timeout: ${{ policy.timeout }}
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
        to: done

  could_not_run:
    set:
      errors: ["${{ inputs.slot }}: ${{ error.message }}"]
      tags: ["${{ inputs.slot }}", not_run]
    next: done

  done:
    outcome: done
    outputs:
      slot: ${{ inputs.slot }}
      verdict: ${{ vars.verdict }}
      errors: ${{ vars.errors }}
      tags: ${{ vars.tags }}

invariants:
  a-pass-was-measured:
    { before: done, assert: "vars.verdict != 'passed' || has(steps.run_tests) || has(steps.run_command)" }
