# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: verify-landing
format: 1
internal: true
description: Checks that a batch's newest result, and every one before it, holds on the result branch.

inputs:
  landed: list<LandedRun>! # The inputs and outputs of each result, the newest last.
  policy: { type: map<any>, default: {}, description: The policy of the playbook that made them. }
  command: { type: string, default: "", description: "A shell command that decides, in place of all else." }

policy:
  # The time allowed to the command, or to the project's tests.
  timeout: 10m

vars:
  problem: ""

# A playbook is known by its policy and outputs, so that a variant under another name is verified like its original.
conditions:
  resolves_findings: has(inputs.policy.slices_file) && inputs.landed.all(one, has(one.outputs.files_changed))
  fixes_errors: inputs.landed.all(one, has(one.outputs.remaining) && has(one.outputs.blockers))
  fixes_bugs: inputs.landed.all(one, has(one.outputs.verification))

  # If none did, an error that is in an ignored path now is new.
  left_ignored_errors: inputs.landed.exists(one, one.outputs.?ignored.orValue(0) > 0)

templates:
  last_lines: { params: [text], text: "${{ trim(text).split('\\n').slice(-6).join('\\n') }}" }
  failures: { params: [calls, field], text: "${{ calls.map(call, call.outcome == 'failed', call.outputs[field]).flatten() }}" }

start: choose
states:
  choose:
    next:
      command_given: { when: inputs.command != '', to: run_command }
      findings: { when: conditions.resolves_findings, to: read_slices }
      errors: { when: conditions.fixes_errors, to: run_checks }
      bugs: { when: conditions.fixes_bugs, to: run_verifications }
      anything_else: { to: find_tests }

  run_command:
    do: shell.run
    with:
      argv: [sh, -c, "${{ inputs.command }}"]
      timeout: ${{ policy.timeout }}
      writes: []
    next:
      succeeded: { when: result.ok, to: passed }
      did_not:
        set:
          problem: |-
            `${{ inputs.command }}` ${{ if result.timed_out }}timed out${{ else }}failed${{ end }}.
            ${{ templates.last_lines(result.stdout + result.stderr) }}
        to: failed

  read_slices:
    do: findings.slices
    with:
      file: ${{ inputs.policy.slices_file }}
    next: run_slices

  run_slices:
    call: run-slice-tests
    with:
      changed: ${{ inputs.landed.map(one, one.outputs.files_changed).flatten().distinct() }}
      slices: ${{ steps.read_slices.slices }}
    next:
      green: { when: result.outcome == 'passed', to: passed }
      not_green:
        set:
          problem: ${{ result.outputs.details }}
        to: failed

  # Results that asked for the same kind of thing share one run of the checks.
  run_checks:
    each: ${{ values(inputs.landed.map(one, one.inputs).groupBy(given, hash([has(given.only), given.?scope, given.?since]))) }}
    call: recheck-errors
    with:
      requests: ${{ item }}
      ignore:
        paths: "${{ conditions.left_ignored_errors ? inputs.policy.?ignore_paths.orValue([]) : [] }}"
        single_file_tools: ${{ inputs.policy.?single_file_tools.orValue([]) }}
    next:
      clean: { when: "result.all(call, call.outcome == 'passed')", to: passed }
      errors_are_back:
        set:
          problem: ${{ templates.failures(result, 'errors').slice(0, 7).join('\n') }}
        to: failed

  run_verifications:
    each: ${{ inputs.landed.map(one, one.outputs.verification).distinct() }}
    call: run-verification
    with:
      verification: ${{ item }}
    next:
      all_passed: { when: "result.all(call, call.outcome == 'passed')", to: passed }
      some_failed:
        set:
          problem: ${{ templates.failures(result, 'errors').slice(0, 7).join('\n') }}
        to: failed

  find_tests:
    do: test.command
    next:
      none: { when: result.command == null, to: not_checked }
      found: { to: run_tests }

  run_tests:
    do: test.run
    with:
      timeout: ${{ policy.timeout }}
    next:
      green: { when: result.passed, to: passed }
      none_ran: { when: "!result.ran", set: { problem: "${{ result.reason }}" }, to: not_run }
      not_green:
        set:
          problem: ${{ templates.last_lines(result.output) }}
        to: failed

  passed: { outcome: passed }
  not_checked: { outcome: not_checked }
  not_run: { outcome: not_run, exit: 1, say: "${{ vars.problem }}" }
  failed: { outcome: failed, exit: 1, say: "${{ vars.problem }}" }

invariants:
  a-pass-is-measured:
    before: passed
    require: [run_command.succeeded, run_slices.green, run_checks.clean, run_verifications.all_passed, run_tests.green]
