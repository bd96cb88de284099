# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-observe
format: 1
internal: true
description: Runs a service's `observe`, and reads the payload that it prints.

inputs:
  observer: PayloadObserver! # The service and its command.
  timeout: { type: [string, number], required: true, description: How long it may take. }

policy:
  # How many characters of its output, from the end, are quoted when it gives no payload.
  max_output: 600

vars:
  fault: ""

templates:
  printed: ${{ trim(steps.run_command.stdout + '\n' + steps.run_command.stderr).tail(policy.max_output) }}

start: run_command
states:
  run_command:
    do: shell.run
    with:
      argv: [sh, -c, "${{ inputs.observer.command }}"]
      timeout: ${{ inputs.timeout }}
      writes: []
      read_only: ${{ inputs.observer.read_only }}
    next:
      succeeded: { when: result.ok, to: read_payload }
      timed_out: { when: result.timed_out, set: { fault: timed out }, to: unobserved }
      failed:
        set:
          fault: exited with ${{ result.exit_code }}
        to: unobserved

  read_payload:
    do: brain.payload
    with:
      output: ${{ steps.run_command.stdout }}
    next:
      one: { when: size(result.documents) == 1, to: observed }
      none: { when: size(result.documents) == 0, set: { fault: printed no JSON }, to: unobserved }
      # One may be a log line, and to guess would be to judge the wrong one.
      several:
        set:
          fault: printed ${{ size(result.documents) }} JSON values, and only the payload may go to stdout
        to: unobserved

  observed:
    outcome: observed
    outputs:
      payload:
        name: ${{ inputs.observer.name }}
        observed: ${{ steps.read_payload.documents[0] }}

  unobserved:
    outcome: unobserved
    exit: 1
    outputs:
      reason: |-
        The `observe` of ${{ inputs.observer.name }} (${{ inputs.observer.command }}) ${{ vars.fault }}.
        ${{ if templates.printed != '' }}
        ${{ templates.printed }}
        ${{ end }}
