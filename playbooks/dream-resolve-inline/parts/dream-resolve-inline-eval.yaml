# yaml-language-server: $schema=../../../schemas/playbook.schema.json
playbook: dream-resolve-inline-eval
format: 1
internal: true
description: Runs a conflict's eval, and picks out the lines that report a failure.

inputs:
  command: string! # The shell command.
  timeout: { type: [string, number], required: true, description: How long it may take. }
  failure_line: string! # A regular expression for a line that reports a failure.

policy:
  # How many characters of its output, from the end, the agent is shown.
  max_output: 6000

templates:
  # Both streams, without their colours.
  output: ${{ trim(steps.run_command.stdout + '\n' + steps.run_command.stderr).replaceMatches('\\x1b\\[[\\d;]*m', '') }}
  failure_lines: ${{ templates.output.split('\n').filter(line, line.matches(inputs.failure_line)) }}
  report:
    value:
      output: ${{ templates.output.tail(policy.max_output) }}
      failures: ${{ templates.failure_lines.map(line, trim(line).truncate(300)) }}
      ending: ${{ if steps.run_command.timed_out }}timed out${{ else }}exited with ${{ steps.run_command.exit_code }}${{ end }}

start: run_command
states:
  run_command:
    do: shell.run
    with:
      argv: [sh, -c, "${{ inputs.command }}"]
      timeout: ${{ inputs.timeout }}
      writes: []
    next:
      passed: { when: result.ok, to: passed }
      failed: { to: failed }

  passed:
    outcome: passed
    outputs: ${{ templates.report }}

  failed:
    outcome: failed
    exit: 1
    outputs: ${{ templates.report }}
